using System.Globalization;
using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>Writes the sums, tests, values and spans of one loop's rewrite in the author's words.</summary>
internal sealed class LoopText(Edit edit, Loop loop)
{
    private readonly Dictionary<IOperation, string> _names = [];

    /// <summary>Where a local that is declared in the loop's place will be visible.</summary>
    public SyntaxNode Scope => loop.Syntax.IsEmbedded() ? loop.Syntax : loop.Syntax.Ancestors().First(outer => outer is BlockSyntax or SwitchStatementSyntax or CompilationUnitSyntax || outer.Parent is StatementSyntax and not BlockSyntax and not SwitchStatementSyntax and not LabeledStatementSyntax);

    /// <summary>How to write the number of lanes.</summary>
    public string? LaneCount { get; set; }

    public static LoopText For(Edit edit, Sweep sweep)
    {
        var text = new LoopText(edit, sweep.Loop);
        if (sweep.LesserBound is { } lesser)
        {
            text.Name(lesser, $"{text.Type("System.Math")}.Min({text.Sum(sweep.Limits[0].Bound)}, {text.Sum(sweep.Limits[1].Bound)})");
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

    /// <summary>Has a quantity written as <paramref name="name"/> from now on.</summary>
    public void Name(Quantity quantity, string name) => _names[quantity.Operation] = name;

    public string Type(string metadataName) => edit.Type(metadataName, loop.Syntax);

    public string Type(ITypeSymbol type) => edit.Type(type, loop.Syntax);

    /// <summary>An expression as it is written, with the <c>!</c> or <c>unchecked</c> that it stands in.</summary>
    public string Of(IOperation expression)
    {
        var syntax = expression.Syntax;
        while (syntax.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression) || syntax.Parent is CheckedExpressionSyntax)
        {
            syntax = syntax.Parent!;
        }

        return edit.Text(syntax);
    }

    public string Receiver(IOperation expression) => Code.Receiver(Of(expression));

    /// <summary>A conversion that drops high bits silently, whatever the context.</summary>
    public string Cast(string type, string value, bool mayOverflow = true) =>
        mayOverflow && loop.Operation.IsInCheckedContext() ? $"unchecked(({type}){Code.Operand(value, Precedence.Unary)})" : $"({type}){Code.Operand(value, Precedence.Unary)}";

    /// <summary>A value from which a generic method infers <paramref name="type"/>.</summary>
    public string Typed(IOperation value, ITypeSymbol type)
    {
        var written = value;
        while (written is IConversionOperation { IsImplicit: true } conversion)
        {
            written = conversion.Operand;
        }

        return written.Type is null || edit.Model.Compilation.ClassifyCommonConversion(written.Type, type).IsImplicit ? Of(value) : Cast(Type(type), Of(value), mayOverflow: false);
    }

    public string Needle(Needle needle, ITypeSymbol type) =>
        needle.Source is { } source ? Typed(source, type)
        : type.SpecialType == SpecialType.System_Boolean ? "false"
        : needle.Number == type.Limits().Most ? $"{Type(type)}.MaxValue"
        : needle.Number == type.Limits().Least ? $"{Type(type)}.MinValue"
        : type.SpecialType == SpecialType.System_Char ? SymbolDisplay.FormatLiteral((char)needle.Number!.Value, quote: true)
        : type.SpecialType is SpecialType.System_Int32 or SpecialType.System_Int64 ? Digits(needle.Number!.Value)
        : Cast(Type(type), Digits(needle.Number!.Value), mayOverflow: false);

    public string Sum(Linear sum)
    {
        sum = sum.Opened();
        var parts = sum.Terms.Select(term => (term.Factor, Text: Term(term.Quantity, Math.Abs(term.Factor), isAlone: sum.IsSingle())))
            .Concat(sum.Constant == 0 && sum.Terms.Length > 0 ? [] : [(sum.Constant, Digits(Math.Abs(sum.Constant)))]).ToList();
        parts = [.. parts.Where(part => part.Item1 >= 0).Take(1).Concat(parts).Distinct()];
        return string.Concat(parts.Select((part, i) => (i > 0 ? part.Item1 < 0 ? " - " : " + " : part.Item1 < 0 ? "-" : "") + part.Item2));
    }

    /// <summary>A statement that gives a cursor a value, or nothing if it has that value.</summary>
    public string? Assign(Cursor cursor, Linear value) =>
        (value - Linear.Of(cursor.Self)).Opened() is var change && change.Mentions(cursor.Self) ? $"{Of(cursor.Reference)} = {Sum(value)};"
        : change.Value == 0 ? null
        : change.Terms.All(term => term.Factor < 0) && change.Constant <= 0 ? $"{Of(cursor.Reference)} -= {Sum(change * -1)};"
        : $"{Of(cursor.Reference)} += {Sum(change)};";

    public string All(IEnumerable<Precondition> tests) => string.Join(" && ", tests.Select(test => Code.Operand(Test(test), Precedence.And)));

    public string All(CallGuard guard) => All(guard.FallsBack ? PlainTests.Of([.. guard.Entry, .. guard.Checks]) : [.. guard.Entry, .. guard.Checks]);

    /// <summary>The opposite of <see cref="All(IEnumerable{Precondition})"/>, for tests that a loop has rounds.</summary>
    public string NotAll(IEnumerable<Precondition> tests) => string.Join(" || ", tests.Cast<SumTest>().Select(test =>
        Test(test with { Kind = test is { Kind: BinaryOperatorKind.GreaterThan, Right.Value: 0 } && test.Left.IsSingle() && test.Left.Terms[0].Quantity.Dimension is not null ? BinaryOperatorKind.Equals : test.Kind.Opposite() })));

    /// <summary>The stretch as a span.</summary>
    /// <param name="isOpenEnded">Whether it may run on to the end of the buffer.</param>
    public string Span(Stretch stretch, Extent extent, bool isOpenEnded = false)
    {
        edit.Import("System", loop.Syntax);
        bool isSpan = stretch.Buffer.Type.IsSpan(), isToEnd = (extent.ReachesEnd || isOpenEnded) && !extent.MayBeNull;
        string arguments = !isToEnd ? $"{Sum(stretch.Low)}, {Sum(extent.ReachesEnd || isOpenEnded ? stretch.Length - stretch.Low : stretch.Count)}" : extent.StartsAtZero ? "" : Sum(stretch.Low);
        return isSpan && arguments == "" ? Receiver(stretch.Buffer) : $"{Receiver(stretch.Buffer)}.{(isSpan ? "Slice" : "AsSpan")}({arguments})";
    }

    private string Test(Precondition test) => test switch
    {
        SumTest turned when turned.Left.Folded().Value is not null && turned.Right.Folded().Value is null => Test(new SumTest(turned.Right, turned.Kind.Mirrored(), turned.Left)),
        SumTest sums => $"{Code.Operand(Sum(sums.Left), Precedence.Shift)} {Operator(sums.Kind)} {Code.Operand(Sum(sums.Right), Precedence.Shift)}",
        OwnTest own => Of(own.Test),
        InOrder range => $"{Code.Operand(Of(range.Low), Precedence.Shift)} <= {Code.Operand(Of(range.High), Precedence.Shift)}",
        Disjoint { First.Type: IArrayTypeSymbol, Second.Type: IArrayTypeSymbol } arrays => $"{Receiver(arrays.First)} != {Receiver(arrays.Second)}",
        Disjoint { First.Type: IArrayTypeSymbol } mixed => Test(new Disjoint(mixed.Second, mixed.First)),
        Disjoint spans => Overlap(spans),
        SameArrayType arrays => $"{Receiver(arrays.First)}.GetType() == {Receiver(arrays.Second)}.GetType()",
        FillsVector fills => $"{Code.Operand(Sum(fills.Sum), Precedence.Shift)} >= {LaneCount}",
        EitherOf either => $"{Test(either.First)} || {Test(either.Second)}",
        _ => throw new ArgumentOutOfRangeException(nameof(test)),
    };

    private string Overlap(Disjoint spans)
    {
        edit.Import("System", loop.Syntax);
        return $"!{Receiver(spans.First)}.Overlaps({Of(spans.Second)})";
    }

    private string Term(Quantity quantity, long factor, bool isAlone)
    {
        string text = quantity.Dimension is { } dimension
            ? Receiver(quantity.Operation) + (quantity.Operation.Type is IArrayTypeSymbol { Rank: > 1 } ? $".GetLength({dimension})" : ".Length")
            : _names.TryGetValue(quantity.Operation, out string? name) ? name : Of(quantity.Operation);
        return factor != 1 ? $"{factor} * {Code.Operand(text, Precedence.Unary)}" : isAlone ? text : Code.Operand(text, Precedence.Multiplicative);
    }
}
