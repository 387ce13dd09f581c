namespace Headroom.Analyzers.Syntax;

/// <summary>Finds the declarations that only some configurations compile.</summary>
internal static class ConditionalDeclarations
{
    /// <summary>A file that needs more parses than this is read as plain words.</summary>
    private const int MostParses = 32;

    /// <summary>
    /// Those under an <c>#if</c>. The file is parsed again with symbols that take each hidden branch.
    /// </summary>
    public static IEnumerable<ConditionalDeclaration> InBranches(FileBranches file)
    {
        var options = ((CSharpParseOptions)file.Tree.Options).WithDocumentationMode(DocumentationMode.None);
        var read = new HashSet<int>();
        var found = file.All.Count == 0 ? [] : ReadTakenBranches(file.Tree, file.Tree, read);
        int parses = 0;
        foreach (var branch in file.All)
        {
            int start = branch.Directive.SpanStart;
            if (read.Contains(start)
                || BuildCondition.Of(branch).Solve(options.PreprocessorSymbolNames) is not { } symbols)
            {
                continue;
            }

            if (++parses <= MostParses)
            {
                var other = CSharpSyntaxTree.ParseText(file.Tree.GetText(), options.WithPreprocessorSymbols(symbols));
                found.AddRange(ReadTakenBranches(other, file.Tree, read));
            }

            // The file's own #define or #undef may overrule the symbols.
            if (!read.Contains(start))
            {
                return found.Concat(AnyWordOf(file));
            }
        }

        return found;
    }

    /// <summary>All of those in a file that this build leaves out.</summary>
    public static IEnumerable<ConditionalDeclaration> InLeftOutFile(SyntaxTree tree) =>
        tree.GetRoot().DescendantNodes()
            .Select(node => Describe(node, tree))
            .OfType<ConditionalDeclaration>()
            .Concat(FileBranches.Of(tree).Declarations)
            .Select(declaration => declaration with { Condition = null, IsHidden = true });

    private static IEnumerable<ConditionalDeclaration> AnyWordOf(FileBranches file) =>
        file.HiddenWords.Select(
            word => new ConditionalDeclaration(word, DeclarationKind.Unknown, null, IsHidden: true));

    /// <param name="read">The starts of the branches that earlier parses took. It gains those of this one.</param>
    private static List<ConditionalDeclaration> ReadTakenBranches(SyntaxTree parse, SyntaxTree file, HashSet<int> read)
    {
        var branches = FileBranches.Of(parse);
        var fresh = new HashSet<Branch>(
            branches.All.Where(branch => branch.Directive.BranchTaken && read.Add(branch.Directive.SpanStart)));
        return
        [
            .. from node in parse.GetRoot().DescendantNodes(node => node.ContainsDirectives || IsInFreshBranch(node))
               where !NameOf(node).IsKind(SyntaxKind.None)
               let branch = branches.OpenAt(NameOf(node).SpanStart)
               where branch is not null && fresh.Contains(branch)
               let declaration = Describe(node, file)
               where declaration is not null
               select declaration with { Condition = BuildCondition.Of(branch), IsHidden = parse != file },
        ];

        bool IsInFreshBranch(SyntaxNode node) => branches.OpenAt(node.SpanStart) is { } open && fresh.Contains(open);
    }

    private static ConditionalDeclaration? Describe(SyntaxNode node, SyntaxTree file)
    {
        var name = NameOf(node);
        if (name.IsKind(SyntaxKind.None) || IsPolyfill(node) || IsPlainPart(node))
        {
            return null;
        }

        var declaration = new ConditionalDeclaration(name.ValueText, KindOf(node), null, IsHidden: false)
        {
            Namespace = NamespaceOf(node),
        };
        string? typeName = TypeAround(node)?.Identifier.ValueText;
        return declaration.Kind switch
        {
            DeclarationKind.Local => declaration with { File = file, Scope = ScopeOfLocal(node) },
            DeclarationKind.Member => declaration with { TypeName = typeName, Arguments = ArgumentsOf(node) },
            DeclarationKind.Extension => declaration with { TypeName = ClassOf(node) },
            DeclarationKind.Type when !IsType(node) =>
                declaration with { Name = typeName ?? "", IsUnnamedMember = true },
            DeclarationKind.Type => declaration with { TypeName = typeName },
            _ when node is UsingDirectiveSyntax { GlobalKeyword.RawKind: 0 } =>
                declaration with { File = file, Scope = new TextSpan(0, file.Length) },
            _ => declaration,
        };
    }

    private static string? ClassOf(SyntaxNode extension) =>
        extension.FirstAncestorOrSelf<ClassDeclarationSyntax>()?.Identifier.ValueText;

    private static string NamespaceOf(SyntaxNode node) => string.Join(
        ".",
        node.Ancestors().OfType<BaseNamespaceDeclarationSyntax>().Reverse()
            .SelectMany(space => space.Name.DescendantTokens())
            .Where(token => token.IsKind(SyntaxKind.IdentifierToken))
            .Select(token => token.ValueText));

    private static SyntaxToken NameOf(SyntaxNode node) => node switch
    {
        VariableDeclaratorSyntax variable => variable.Identifier,
        ParameterSyntax parameter => parameter.Identifier,
        SingleVariableDesignationSyntax variable => variable.Identifier,
        ForEachStatementSyntax loop => loop.Identifier,
        LocalFunctionStatementSyntax function => function.Identifier,
        MethodDeclarationSyntax method => method.Identifier,
        PropertyDeclarationSyntax property => property.Identifier,
        EventDeclarationSyntax @event => @event.Identifier,
        EnumMemberDeclarationSyntax member => member.Identifier,
        BaseTypeDeclarationSyntax type => type.Identifier,
        DelegateDeclarationSyntax type => type.Identifier,
        OperatorDeclarationSyntax @operator => @operator.OperatorKeyword,
        ConversionOperatorDeclarationSyntax conversion => conversion.OperatorKeyword,
        IndexerDeclarationSyntax indexer => indexer.ThisKeyword,
        ConstructorDeclarationSyntax constructor when RunsUnseen(constructor) => constructor.Identifier,
        UsingDirectiveSyntax { Alias: { } alias } => alias.Name.Identifier,
        UsingDirectiveSyntax import => LastPartOf(import.NamespaceOrType),
        _ => default,
    };

    /// <summary>Without it, the first use of a class or <c>new S()</c> of a struct runs no code.</summary>
    private static bool RunsUnseen(ConstructorDeclarationSyntax constructor) =>
        constructor.Modifiers.Any(SyntaxKind.StaticKeyword)
        || (constructor.ParameterList.Parameters.Count == 0
            && constructor.Parent?.Kind() is SyntaxKind.StructDeclaration or SyntaxKind.RecordStructDeclaration);

    private static SyntaxToken LastPartOf(TypeSyntax name) => name switch
    {
        QualifiedNameSyntax qualified => qualified.Right.Identifier,
        AliasQualifiedNameSyntax qualified => qualified.Name.Identifier,
        SimpleNameSyntax simple => simple.Identifier,
        _ => default,
    };

    private static DeclarationKind KindOf(SyntaxNode node) => node switch
    {
        UsingDirectiveSyntax import => import.Alias is null ? DeclarationKind.Import : DeclarationKind.Alias,
        MethodDeclarationSyntax or PropertyDeclarationSyntax when IsExtension(node) => DeclarationKind.Extension,
        MethodDeclarationSyntax or PropertyDeclarationSyntax or EventDeclarationSyntax => DeclarationKind.Member,
        EnumMemberDeclarationSyntax => DeclarationKind.Member,
        MemberDeclarationSyntax => DeclarationKind.Type,
        VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax } => DeclarationKind.Member,
        ParameterSyntax { Parent.Parent: TypeDeclarationSyntax } => DeclarationKind.Member,
        _ => DeclarationKind.Local,
    };

    private static bool IsType(SyntaxNode node) => node is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax;

    /// <summary>An extension block is a type declaration with no name.</summary>
    private static bool IsExtension(SyntaxNode member) =>
        member.Parent is TypeDeclarationSyntax { Identifier.RawKind: 0 }
        || (member is MethodDeclarationSyntax { ParameterList.Parameters: { Count: > 0 } parameters }
            && parameters[0].Modifiers.Any(SyntaxKind.ThisKeyword));

    /// <summary>A type in one of the framework's namespaces stands in for the framework's on an older target.</summary>
    private static bool IsPolyfill(SyntaxNode node) =>
        IsType(node)
        && node.Parent is BaseNamespaceDeclarationSyntax space
        && space.Name.GetFirstToken().Text == "System";

    /// <summary>Such a part adds only its members to the type, and those are listed on their own.</summary>
    private static bool IsPlainPart(SyntaxNode node) =>
        node is TypeDeclarationSyntax { BaseList: null, AttributeLists.Count: 0 } part
        && part.Modifiers.Any(SyntaxKind.PartialKeyword);

    private static BaseTypeDeclarationSyntax? TypeAround(SyntaxNode node) =>
        node.Ancestors().OfType<BaseTypeDeclarationSyntax>().FirstOrDefault();

    private static TextSpan ScopeOfLocal(SyntaxNode node)
    {
        var member = node.FirstAncestorOrSelf<MemberDeclarationSyntax>();
        return member is null or GlobalStatementSyntax ? node.SyntaxTree.GetRoot().FullSpan : member.Span;
    }

    private static (int Least, int Most) ArgumentsOf(SyntaxNode member)
    {
        if (member is not MethodDeclarationSyntax { ParameterList.Parameters: var parameters }
            || parameters.Any(parameter => parameter.Modifiers.Any(SyntaxKind.ParamsKeyword)))
        {
            return (0, int.MaxValue);
        }

        int required = parameters.Count(parameter => parameter is { Default: null, AttributeLists.Count: 0 });
        return (required, parameters.Count);
    }
}
