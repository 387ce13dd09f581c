namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// The classes that the code of other configurations may use. That code cannot be bound, and it need not name a class
/// to get hold of one, so each name in it is followed to the types of all that is declared under that name.
/// </summary>
internal sealed class ClassesInHiddenCode
{
    /// <summary>The members that loops, awaits, patterns and calls use without naming them.</summary>
    private static readonly string[] PatternMembers =
    [
        "GetEnumerator", "GetAsyncEnumerator", "Current", "GetAwaiter", "GetResult", "Deconstruct", "Invoke", "Slice",
    ];

    private readonly HashSet<ISymbol> _reached = new(SymbolEqualityComparer.Default);

    private ClassesInHiddenCode(ProjectContext project)
    {
        var nearby = new HashSet<string>(project.Compilation.SyntaxTrees.SelectMany(NamesNearHiddenCode));
        var named = Declared(project.Compilation.Assembly.GlobalNamespace).Where(symbol =>
            project.HiddenCode.Mentions(symbol.Name)
            || nearby.Contains(symbol.Name)
            || (symbol.IsStatic && PatternMembers.Contains(symbol.Name)));
        for (var pending = new Stack<ISymbol>(named); pending.Count > 0;)
        {
            var symbol = pending.Pop();
            if (symbol.ContainingAssembly.IsSameAs(project.Compilation.Assembly) && _reached.Add(symbol))
            {
                LeadsTo(symbol).ToList().ForEach(pending.Push);
            }
        }
    }

    public static bool Include(INamedTypeSymbol type, RuleContext context) =>
        context.Project.HiddenCode.MayExist
        && context.Project.Shared(static project => new ClassesInHiddenCode(project))._reached.Contains(type);

    private static IEnumerable<ISymbol> Declared(INamespaceSymbol root)
    {
        for (var pending = new Stack<ISymbol>([root]); pending.Count > 0;)
        {
            var symbol = pending.Pop();
            yield return symbol;
            foreach (var member in (symbol as INamespaceOrTypeSymbol)?.GetMembers().AsEnumerable() ?? [])
            {
                pending.Push(member);
            }
        }
    }

    /// <summary>
    /// Hidden code inside a member can use its locals and parameters, whose types come from any name in the member.
    /// Inside a type it can use <c>this</c>.
    /// </summary>
    private static IEnumerable<string> NamesNearHiddenCode(SyntaxTree file) =>
        file.GetRoot().DescendantTrivia(node => node.ContainsDirectives)
            .Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia))
            .SelectMany(trivia =>
                trivia.Token.Parent!.AncestorsAndSelf().Where(node => node.Span.Contains(trivia.Span)))
            .Distinct()
            .SelectMany(NamesInScope);

    private static IEnumerable<string> NamesInScope(SyntaxNode container)
    {
        IEnumerable<SyntaxNode> code = container switch
        {
            CompilationUnitSyntax file => file.Members.OfType<GlobalStatementSyntax>(),
            TypeDeclarationSyntax type => type.ChildNodes().OfType<ParameterListSyntax>(),
            MemberDeclarationSyntax and not BaseNamespaceDeclarationSyntax => [container],
            _ => [],
        };
        var names = code.SelectMany(part => part.DescendantTokens());
        return names.Concat(UsesThis(container) ? [((TypeDeclarationSyntax)container).Identifier] : [])
            .Select(token => token.ValueText);
    }

    private static bool UsesThis(SyntaxNode container) =>
        container is TypeDeclarationSyntax
        && (Directives.DisabledTextMentions(container, "this") || HasThisBesideHiddenCode(container));

    private static bool HasThisBesideHiddenCode(SyntaxNode type) =>
        type.ChildNodes().Where(member => Directives.HideCode(member, member.Span))
            .Any(member => member.DescendantNodes().Any(node => node is ThisExpressionSyntax));

    /// <summary>What code that has a symbol can get with no further name.</summary>
    private static IEnumerable<ISymbol> LeadsTo(ISymbol symbol)
    {
        IEnumerable<ITypeSymbol?> types = symbol switch
        {
            IFieldSymbol field => [field.Type],
            IEventSymbol handlers => [handlers.Type],
            IPropertySymbol property => [property.Type],
            IMethodSymbol method => [method.ReturnType, .. method.Parameters.Select(parameter => parameter.Type)],
            INamedTypeSymbol type => [type.BaseType, .. type.Interfaces],
            _ => [],
        };
        var unnamed = (symbol as INamedTypeSymbol)?.GetMembers().Where(IsUsedWithoutName) ?? [];
        return types.OfType<ITypeSymbol>().SelectMany(TypeParts.WithComponents)
            .Select(type => type.OriginalDefinition)
            .Concat(unnamed);
    }

    private static bool IsUsedWithoutName(ISymbol member) =>
        member is IPropertySymbol { IsIndexer: true }
            or IMethodSymbol { MethodKind: MethodKind.UserDefinedOperator or MethodKind.Conversion }
        || PatternMembers.Contains(member.Name);
}
