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

    private readonly ProjectContext _project;

    private ClassesInHiddenCode(ProjectContext project) => _project = project;

    private HashSet<ISymbol> FromHiddenCode =>
        field ??= Reached(Directives.DisabledSpans, _project.HiddenCode.Mentions);

    private HashSet<ISymbol> FromPartlyHiddenCode => field ??= ReachedFrom(_project.PartlyHiddenCode);

    public static bool Include(INamedTypeSymbol type, SyntaxNode declaration, RuleContext context)
    {
        if (!context.Project.HiddenCode.MayExist)
        {
            return false;
        }

        // A class that only some targets have is most likely used in branches that all of those compile.
        var known = context.Project.Shared(static project => new ClassesInHiddenCode(project));
        bool isInEveryTarget = Branch.At(declaration.SyntaxTree, declaration.SpanStart) is null;
        return known.FromHiddenCode.Contains(type) || (isInEveryTarget && known.FromPartlyHiddenCode.Contains(type));
    }

    private HashSet<ISymbol> ReachedFrom(PartlyHiddenCode code)
    {
        var words = code.Words;
        return words.Count == 0 ? new(SymbolEqualityComparer.Default) : Reached(file => code.In(file), words.Contains);
    }

    private HashSet<ISymbol> Reached(Func<SyntaxNode, IEnumerable<TextSpan>> hiddenIn, Func<string, bool> isMentioned)
    {
        var assembly = _project.Compilation.Assembly;
        var files = _project.Compilation.SyntaxTrees.Select(file => file.GetRoot());
        HashSet<string> nearby = [.. files.SelectMany(file => NamesNear([.. hiddenIn(file)], file))];
        var named = Declared(assembly.GlobalNamespace).Where(symbol =>
            isMentioned(symbol.Name)
            || nearby.Contains(symbol.Name)
            || (symbol.IsStatic && PatternMembers.Contains(symbol.Name)));
        var reached = new HashSet<ISymbol>(SymbolEqualityComparer.Default);
        for (var pending = new Stack<ISymbol>(named); pending.Count > 0;)
        {
            var symbol = pending.Pop();
            if (symbol.ContainingAssembly.IsSameAs(assembly) && reached.Add(symbol))
            {
                LeadsTo(symbol).ToList().ForEach(pending.Push);
            }
        }

        return reached;
    }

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
    private static IEnumerable<string> NamesNear(List<TextSpan> hidden, SyntaxNode file) =>
        hidden
            .SelectMany(code => file.FindToken(code.Start).Parent!.AncestorsAndSelf()
                .Where(node => node.Span.Contains(code)))
            .Distinct()
            .SelectMany(container => NamesInScope(container, hidden));

    private static IEnumerable<string> NamesInScope(SyntaxNode container, List<TextSpan> hidden)
    {
        IEnumerable<SyntaxNode> code = container switch
        {
            CompilationUnitSyntax file => file.Members.OfType<GlobalStatementSyntax>(),
            TypeDeclarationSyntax type => type.ChildNodes().OfType<ParameterListSyntax>(),
            MemberDeclarationSyntax and not BaseNamespaceDeclarationSyntax => [container],
            _ => [],
        };
        var names = code.SelectMany(part => part.DescendantTokens());
        return names.Concat(container is TypeDeclarationSyntax own && UsesThis(own, hidden) ? [own.Identifier] : [])
            .Select(token => token.ValueText);
    }

    /// <summary>Whether it stands in hidden code, or in a member that has some.</summary>
    private static bool UsesThis(TypeDeclarationSyntax type, List<TextSpan> hidden) =>
        Directives.DisabledTextMentions(type, "this")
        || type.ChildNodes()
            .Where(member => hidden.Exists(member.Span.OverlapsWith))
            .Any(member => member.DescendantTokens().Any(token => token.IsKind(SyntaxKind.ThisKeyword)));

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
