namespace Headroom.Analyzers.Rules.Queries;

/// <summary>Each lambda had a scope of its own, and in a loop they share one with the code around them.</summary>
internal static class ChainNames
{
    /// <summary>Whether every name in the chain can keep its meaning.</summary>
    public static bool AreFree(ChainLoop chain)
    {
        // The source moves into the loop's header, and would take its variables along.
        if (Declared(chain.Query.Source.Syntax).Any())
        {
            return false;
        }

        // The filters of a foreach move into the scope of its own and its body's variables.
        if (chain.Outcome == Outcome.Enumerated && ShadowsFilters((ForEachStatementSyntax)chain.Place.Syntax, chain))
        {
            return false;
        }

        return chain.Stages.All(stage => Declared(stage.Value.Syntax).All(name =>
            !IsVariable(name, chain)
            && Mentions(chain.Place.Syntax, name).All(token => stage.Value.Syntax.Span.Contains(token.Span))));
    }

    /// <summary>Whether a variable of the loop may be named like a lambda's parameter.</summary>
    public static bool CanKeep(string name, ChainLoop chain) =>
        name != "_"
        && !IsVariable(name, chain)
        && MentionsOnlyItems(chain.Stages.Select(stage => stage.Value).Append(chain.Query.Source), name, chain);

    private static bool ShadowsFilters(ForEachStatementSyntax loop, ChainLoop chain) =>
        loop.Statement.DescendantNodes()
            .SelectMany(node => node switch
            {
                VariableDeclaratorSyntax variable => [variable.Identifier.ValueText],
                SingleVariableDesignationSyntax variable => [variable.Identifier.ValueText],
                LocalFunctionStatementSyntax function => [function.Identifier.ValueText],
                _ => Array.Empty<string>(),
            })
            .Append(loop.Identifier.ValueText)
            .Any(name => !MentionsOnlyItems(chain.Stages.Select(stage => stage.Value), name, chain));

    private static bool MentionsOnlyItems(IEnumerable<IOperation> code, string name, ChainLoop chain)
    {
        var items = chain.Stages.SelectMany(stage => stage.Lambda.ItemUses).Select(use => use.Syntax).ToList();
        return code.SelectMany(part => Mentions(part.Syntax, name))
            .All(token => items.Contains(token.Parent!) || IsMemberName(token));
    }

    private static bool IsMemberName(SyntaxToken token) =>
        token.Parent is SimpleNameSyntax name && name.WithQualifier() != name;

    private static IEnumerable<SyntaxToken> Mentions(SyntaxNode code, string name) =>
        code.DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken) && token.ValueText == name);

    private static IEnumerable<string> Declared(SyntaxNode code) =>
        code.DescendantNodes().OfType<SingleVariableDesignationSyntax>().Select(name => name.Identifier.ValueText);

    private static bool IsVariable(string name, ChainLoop chain) =>
        chain.Query.Source.SemanticModel!.LookupSymbols(chain.Query.Source.Syntax.SpanStart, name: name).Any(symbol =>
            symbol is ILocalSymbol or IParameterSymbol or IRangeVariableSymbol
                or IMethodSymbol { MethodKind: MethodKind.LocalFunction })
        || Directives.DisabledTextMentions(chain.Query.Source.Root().Syntax, name);
}
