using System.Globalization;
using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>Writes the sums, values and spans of one loop's rewrite in the author's words.</summary>
internal sealed partial class LoopText(Edit edit, Loop loop)
{
    private readonly Dictionary<IOperation, string> _names = [];

    /// <summary>Where a local that is declared in the loop's place will be visible.</summary>
    public SyntaxNode Scope => loop.Syntax.IsEmbedded()
        ? loop.Syntax
        : loop.Syntax.Ancestors().First(outer =>
            outer is BlockSyntax or SwitchStatementSyntax or CompilationUnitSyntax);

    public static LoopText For(Edit edit, UnitStrideLoop loop)
    {
        var text = new LoopText(edit, loop.Loop);
        if (loop.LesserBound is { } lesser)
        {
            string bounds = string.Join(", ", loop.Limits.Select(limit => text.Sum(limit.Bound)));
            text.Name(lesser, $"{text.Type("System.Math")}.Min({bounds})");
        }

        return text;
    }

    public static string Operator(BinaryOperatorKind kind) => kind switch
    {
        BinaryOperatorKind.LessThan => "<",
        BinaryOperatorKind.LessThanOrEqual => "<=",
        BinaryOperatorKind.GreaterThan => ">",
        BinaryOperatorKind.GreaterThanOrEqual => ">=",
        BinaryOperatorKind.Equals => "==",
        BinaryOperatorKind.NotEquals => "!=",
        BinaryOperatorKind.Add => "+",
        BinaryOperatorKind.Subtract => "-",
        BinaryOperatorKind.Multiply => "*",
        BinaryOperatorKind.Divide => "/",
        BinaryOperatorKind.And => "&",
        BinaryOperatorKind.Or => "|",
        BinaryOperatorKind.ExclusiveOr => "^",
        BinaryOperatorKind.LeftShift => "<<",
        BinaryOperatorKind.RightShift => ">>",
        _ => throw new ArgumentOutOfRangeException(nameof(kind)),
    };

    public static string Digits(decimal number) => number.ToString(CultureInfo.InvariantCulture);

    /// <summary>Has a term written as <paramref name="name"/> from now on.</summary>
    public void Name(SymbolicValue term, string name) => _names[term.Operation] = name;

    public string Type(string metadataName) => edit.Type(metadataName, loop.Syntax);

    public string Type(ITypeSymbol type) => edit.Type(type, loop.Syntax);

    /// <summary>An expression as it is written, with the <c>!</c> or <c>unchecked</c> that it stands in.</summary>
    public string Of(IOperation expression)
    {
        var syntax = expression.Syntax;
        while (syntax.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression)
            || syntax.Parent is CheckedExpressionSyntax)
        {
            syntax = syntax.Parent!;
        }

        return edit.Text(syntax);
    }

    public string Receiver(IOperation expression) => Code.Receiver(Of(expression));

    /// <summary>A conversion of a value that is known to fit.</summary>
    public string Cast(ITypeSymbol type, string value) => $"({Type(type)}){Code.Operand(value, Precedence.Unary)}";

    /// <summary>A conversion that drops high bits silently, whatever the context.</summary>
    public string Truncate(ITypeSymbol type, string value) =>
        loop.Operation.IsInCheckedContext() ? $"unchecked({Cast(type, value)})" : Cast(type, value);

    /// <summary>A value from which, with the buffer, a generic method infers <paramref name="type"/>.</summary>
    public string Typed(IOperation value, ITypeSymbol type)
    {
        var written = value;
        while (written is IConversionOperation { IsImplicit: true } conversion)
        {
            written = conversion.Operand;
        }

        if (written.Type is null || edit.Model.Compilation.ClassifyCommonConversion(written.Type, type).IsImplicit)
        {
            return Of(value);
        }

        return Sums.Literal(written) is { } number ? Number(number, type) : Cast(type, Of(value));
    }

    public string Needle(Needle needle, ITypeSymbol type)
    {
        if (needle.Source is not { } source)
        {
            return Constant(needle.Number!.Value, type);
        }

        if (needle.IsWrittenOut)
        {
            return Typed(source, type);
        }

        string next = $"{Code.Operand(Of(source), Precedence.Additive)} {(needle.Offset > 0 ? "+" : "-")} 1";
        return type.SpecialType == SpecialType.System_Int32 && source.Type.IsSameAs(type) ? next : Cast(type, next);
    }

    public string Sum(AffineExpression sum)
    {
        sum = sum.Expanded();
        if (sum.IsSingle())
        {
            return Term(sum.Terms[0].SymbolicValue);
        }

        var parts = sum.Terms.Select(term => (IsNegative: term.Factor < 0, Text: Multiple(term))).ToList();
        if (sum.Constant != 0 || parts.Count == 0)
        {
            parts.Add((sum.Constant < 0, Digits(Math.Abs(sum.Constant))));
        }

        // n - i reads better than -i + n.
        int lead = Math.Max(0, parts.FindIndex(part => !part.IsNegative));
        string first = (parts[lead].IsNegative ? "-" : "") + parts[lead].Text;
        parts.RemoveAt(lead);
        return first + string.Concat(parts.Select(part => (part.IsNegative ? " - " : " + ") + part.Text));
    }

    /// <summary>A statement that gives an induction variable a value, or nothing if it has that value.</summary>
    public string? Assign(InductionVariable variable, AffineExpression value)
    {
        string name = Of(variable.Reference);
        var change = (value - variable.Value()).Expanded();
        if (change.Mentions(variable.Self))
        {
            return $"{name} = {Sum(value)};";
        }

        if (change.Value == 0)
        {
            return null;
        }

        bool falls = change.Terms.All(term => term.Factor < 0) && change.Constant <= 0;
        return falls ? $"{name} -= {Sum(change * -1)};" : $"{name} += {Sum(change)};";
    }

    public string Span(ElementRange range, Extent extent)
    {
        edit.Import("System", loop.Syntax);
        string arguments = extent switch
        {
            { IsWhole: true, MayBeNull: false } => "",
            { ReachesEnd: true, MayBeNull: false } => Sum(range.Low),
            _ => $"{Sum(range.Low)}, {Sum(extent.CountOf(range))}",
        };
        if (!range.IsSpan)
        {
            return $"{Receiver(range.Buffer)}.AsSpan({arguments})";
        }

        return arguments == "" ? Receiver(range.Buffer) : $"{Receiver(range.Buffer)}.Slice({arguments})";
    }

    private string Constant(decimal value, ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Boolean => "false",
        _ when value == type.Limits().Most => $"{Type(type)}.MaxValue",
        _ when value == type.Limits().Least => $"{Type(type)}.MinValue",
        SpecialType.System_Char => Literals.Of((char)value, loop.Syntax),
        _ => Number(value, type),
    };

    private string Number(decimal value, ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Int32 or SpecialType.System_Int64 => Digits(value),
        SpecialType.System_UInt32 => Digits(value) + "U",
        SpecialType.System_UInt64 => Digits(value) + "UL",
        _ => Cast(type, Digits(value)),
    };

    private string Multiple(Term term) => Math.Abs(term.Factor) == 1
        ? Code.Operand(Term(term.SymbolicValue), Precedence.Multiplicative)
        : $"{Math.Abs(term.Factor)} * {Code.Operand(Term(term.SymbolicValue), Precedence.Unary)}";

    private string Term(SymbolicValue term)
    {
        if (term.Dimension is not { } dimension)
        {
            return _names.TryGetValue(term.Operation, out string? name) ? name : Of(term.Operation);
        }

        bool isGrid = term.Operation.Type is IArrayTypeSymbol { Rank: > 1 };
        return Receiver(term.Operation) + (isGrid ? $".GetLength({dimension})" : ".Length");
    }
}
