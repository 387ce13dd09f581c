using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Simd;

/// <summary>Writes the user's code with a list of swaps made in it. Each method takes the <c>place</c> where the text will stand.</summary>
internal sealed class Renderer(IEnumerable<Swap> swaps, Edit origin)
{
    private readonly Dictionary<SyntaxTree, List<Swap>> _swaps = swaps.GroupBy(swap => swap.Tree)
        .ToDictionary(file => file.Key, file => file.OrderBy(swap => swap.Span.Start).ThenByDescending(swap => swap.Span.Length).ToList());

    private readonly Dictionary<ISymbol, string> _names = new(SymbolEqualityComparer.Default);
    private readonly FormMethods _methods = new(origin);

    public IEnumerable<Swap> Outermost() => _swaps.Keys.SelectMany(tree => Outermost(tree, new TextSpan(0, tree.Length)));

    /// <param name="skipped">A part of the node to leave out.</param>
    public string Text(SyntaxNode node, SyntaxNode place, TextSpan? skipped = null)
    {
        Operations.GuardStack();
        var changes = Outermost(node.SyntaxTree, node.Span).Where(swap => skipped?.Contains(swap.Span) != true).Select(swap => (swap.Span, Render(swap, place)));
        return origin.In(node).Text(node, skipped is { } gap ? changes.Append((gap, "")) : changes);
    }

    public string Render(Swap swap, SyntaxNode place) => swap switch
    {
        TextSwap { IsVerbatim: true } name => name.Text,
        TextSwap { Expression: { } expression } text => Code.Operand(Templates.Qualify(text.Text, origin.In(place), place), Code.RequiredAt(expression)),
        TextSwap text => Templates.Qualify(text.Text, origin.In(place), place),
        HelperSwap { Helper: var helper } => Named(helper.Method, () => helper.Declaration is LocalFunctionStatementSyntax
            ? origin.In(helper.After).LocalName(helper.Declaration.Parent!, helper.Name)
            : origin.MemberName(helper.Method.ContainingType, $"copy of {helper.Method} after {helper.After.SpanStart}", helper.Name)),
        LocalSwap { Local: var local } => Named(local, () => origin.LocalName(place.Parent!, local.Name + "128")),
        _ => Port((PortSwap)swap, place),
    };

    private string Named(ISymbol symbol, Func<string> allocate) => _names.TryGetValue(symbol, out string? name) ? name : _names[symbol] = allocate();

    private IEnumerable<Swap> Outermost(SyntaxTree tree, TextSpan span)
    {
        var all = _swaps.TryGetValue(tree, out var list) ? list : [];
        int end = span.Start;
        for (int i = ~all.BinarySearch(null!, Comparer<Swap>.Create((swap, _) => swap.Span.Start < span.Start ? -1 : 1)); i < all.Count && all[i].Span.Start < span.End; i++)
        {
            if (all[i].Span.Start >= end && all[i].Span.End <= span.End)
            {
                end = all[i].Span.End;
                yield return all[i];
            }
        }
    }

    private string Port(PortSwap port, SyntaxNode place)
    {
        var call = (InvocationExpressionSyntax)port.Call.Syntax;
        var layout = Layout.Of(call.SyntaxTree);
        var operands = call.ArgumentList.Arguments.Select(argument => Text(argument.Expression, place)).ToList();
        if (port.NeedsMethod)
        {
            // A method for a copy goes with the copy, and any other beside the member that calls it.
            return _methods.Call(port, operands, place.SyntaxTree == call.SyntaxTree ? call : place);
        }

        // The intrinsic's parameter converted its argument, and the form may be generic or overloaded.
        for (int i = 0; i < operands.Count; i++)
        {
            bool needsNoCast = port.Instruction.IsControl(i) || (i == 0 && port.Instruction.Name == "Crc32");
            if (port.Call.Arguments[i].Value is IConversionOperation { IsImplicit: true, Type: { SpecialType: not SpecialType.None } type } && !needsNoCast)
            {
                operands[i] = $"({type}){Code.Operand(operands[i], Precedence.Unary)}";
            }
        }

        string text = Templates.Fill(Templates.Qualify(port.Form.Template, origin.In(place), place), operands, i => i > 0 && layout.StartsLine(call.ArgumentList.Arguments[i].SpanStart));
        return Templates.Placed(text, port.Replaced);
    }
}
