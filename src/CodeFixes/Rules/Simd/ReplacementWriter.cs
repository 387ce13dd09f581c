using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>Writes the user's code with a list of replacements made in it.</summary>
/// <remarks>Each method takes the <c>place</c> where the text will stand, which decides how types are named.</remarks>
internal sealed class ReplacementWriter(IEnumerable<Replacement> replacements, Edit origin)
{
    private static readonly Comparer<Replacement> OuterFirst = Comparer<Replacement>.Create(
        (left, right) => (left.Span.Start, right.Span.End).CompareTo((right.Span.Start, left.Span.End)));

    private readonly Dictionary<SyntaxTree, List<Replacement>> _byFile = replacements
        .GroupBy(replacement => replacement.Tree)
        .ToDictionary(file => file.Key, file => file.OrderBy(replacement => replacement, OuterFirst).ToList());

    private readonly Dictionary<ISymbol, string> _newNames = new(SymbolEqualityComparer.Default);

    /// <summary>The replacements that lie in no other.</summary>
    public IEnumerable<Replacement> Outermost() => _byFile.Values.SelectMany(OutermostOf);

    /// <param name="omitted">A part of the node to leave out.</param>
    public string Text(SyntaxNode node, SyntaxNode place, TextSpan? omitted = null)
    {
        Operations.GuardStack();
        var changes = OutermostOf(Within(node))
            .Where(replacement => omitted?.Contains(replacement.Span) != true)
            .Select(replacement => (replacement.Span, Text(replacement, place)));
        return origin.In(node).Text(node, omitted is { } gap ? changes.Append((gap, "")) : changes);
    }

    public string Text(Replacement replacement, SyntaxNode place) => replacement switch
    {
        TextReplacement plain => plain.Text,
        ExpressionReplacement value => InPlaceOf(value.Expression, Qualify(value.Text, place)),
        PartReplacement part => InPlaceOf(part.Whole, Text(part.Part, place)),
        HelperRename rename => NewName(rename.Copy.Method, () => NameFor(rename.Copy)),
        LocalRename rename => NewName(rename.Local, () => origin.LocalName(place.Parent!, rename.Local.Name + "128")),
        _ => Port((IntrinsicReplacement)replacement, place),
    };

    private static IEnumerable<Replacement> OutermostOf(IEnumerable<Replacement> sorted)
    {
        int end = 0;
        foreach (var replacement in sorted)
        {
            if (replacement.Span.Start >= end)
            {
                end = replacement.Span.End;
                yield return replacement;
            }
        }
    }

    /// <summary><c>&amp;&amp;</c> is associative, so one on the right of another needs no parentheses.</summary>
    private static string InPlaceOf(SyntaxNode original, string expression) => Code.Operand(
        expression,
        original.Parent.IsKind(SyntaxKind.LogicalAndExpression) ? Precedence.And : Code.RequiredAt(original));

    /// <summary>
    /// The intrinsic's parameter converted its argument, and the equivalent may be generic or overloaded.
    /// </summary>
    private static string WithConversion(string operand, int index, IntrinsicReplacement port)
    {
        bool keepsItsType = port.Instruction.IsControl(index) || (index == 0 && port.Instruction.Name == "Crc32");
        return !keepsItsType && port.Call.Arguments.For(index) is IConversionOperation
        {
            IsImplicit: true,
            Type: { SpecialType: not SpecialType.None } type,
        }
            ? $"({type}){Code.Operand(operand, Precedence.Unary)}"
            : operand;
    }

    private IEnumerable<Replacement> Within(SyntaxNode node)
    {
        if (!_byFile.TryGetValue(node.SyntaxTree, out var sorted))
        {
            yield break;
        }

        int found = sorted.BinarySearch(new TextReplacement(node.SyntaxTree, node.Span, ""), OuterFirst);
        for (int i = found < 0 ? ~found : found; i < sorted.Count && sorted[i].Span.Start < node.Span.End; i++)
        {
            if (sorted[i].IsWithin(node))
            {
                yield return sorted[i];
            }
        }
    }

    private string Qualify(string template, SyntaxNode place) =>
        TemplateWriter.Qualify(template, origin.In(place), place);

    private string NewName(ISymbol symbol, Func<string> allocate) =>
        _newNames.TryGetValue(symbol, out string? name) ? name : _newNames[symbol] = allocate();

    private string NameFor(HelperCopy copy) =>
        copy.Declaration is LocalFunctionStatementSyntax
            ? origin.In(copy.After).LocalName(copy.Declaration.Parent!, copy.Name)
            : origin.MemberName(
                copy.Method.ContainingType, $"copy of {copy.Method} after {copy.After.SpanStart}", copy.Name);

    private string Port(IntrinsicReplacement port, SyntaxNode place)
    {
        var call = port.Call.Syntax;
        var arguments = Enumerable.Range(0, port.Call.Arguments.Length).Select(port.Call.ArgumentFor).ToList();
        var operands = arguments.ConvertAll(argument => Text(argument.Expression, place));
        if (port.NeedsMethod)
        {
            // The method goes into the type of the call, unless that is being copied out of a generated file.
            var user = place.SyntaxTree == call.SyntaxTree ? call : place;
            return new EquivalentMethod(port, user, origin.In(user)).Call(operands);
        }

        var layout = origin.In(call).Layout;
        string text = TemplateWriter.Fill(
            Qualify(port.Equivalent.Text, place),
            [.. operands.Select((operand, index) => WithConversion(operand, index, port))],
            startsLine: index => index > 0 && layout.StartsLine(arguments[index].SpanStart));
        return TemplateWriter.Parenthesize(text, port.Replaced);
    }
}
