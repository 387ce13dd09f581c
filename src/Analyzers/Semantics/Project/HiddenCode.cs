namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The project's code that this build does not compile: hidden <c>#if</c> branches and left-out files.
/// </summary>
/// <param name="leftOutFiles">Source files that only other configurations compile.</param>
internal sealed class HiddenCode(Compilation compilation, IReadOnlyList<SyntaxTree> leftOutFiles)
{
    /// <summary>False if every configuration compiles the same code.</summary>
    public bool MayExist => leftOutFiles.Count > 0 || FilesWithBranches.Count > 0;

    /// <summary>Whether any <c>using</c> is there in only some configurations.</summary>
    public bool HasImports => Imports.Count > 0;

    public IReadOnlyList<ConditionalDeclaration> Imports => field ??=
    [
        .. Declarations.SelectMany(namesakes => namesakes)
            .Where(declaration => declaration.Kind is DeclarationKind.Import or DeclarationKind.Unknown),
    ];

    private List<FileBranches> FilesWithBranches => field ??=
    [
        .. compilation.SyntaxTrees
            .Where(tree => tree.GetRoot().ContainsDirectives)
            .Select(FileBranches.Of)
            .Where(file => file.All.Count > 0),
    ];

    private HashSet<string> Words => field ??=
    [
        .. FilesWithBranches.SelectMany(file => file.HiddenWords),
        .. leftOutFiles.SelectMany(file => Directives.WordsIn(file.ToString())),
        .. leftOutFiles.SelectMany(file => FileBranches.Of(file).HiddenWords),
    ];

    private ILookup<string, ConditionalDeclaration> Declarations => field ??=
        FilesWithBranches.SelectMany(file => file.Declarations)
            .Concat(leftOutFiles.SelectMany(ConditionalDeclarations.InLeftOutFile))
            .ToLookup(declaration => declaration.Name);

    /// <summary>Whether hidden code has the name as a word.</summary>
    public bool Mentions(string name) => Words.Contains(name);

    /// <summary>Whether hidden code names a type outside the lists of base types and of constraints.</summary>
    public bool UsesOutsideHeaders(string type) => Mentions(type)
        && compilation.SyntaxTrees.Concat(leftOutFiles)
            .SelectMany(file => Directives.DisabledSpans(file.GetRoot()).Select(file.GetText().ToString))
            .Concat(leftOutFiles.Select(file => file.ToString()))
            .Any(code => NamesOutsideHeaders(code, type));

    /// <summary>Whether hidden code declares a type, member or alias of that name.</summary>
    public bool Declares(string name) => Mentions(name) && Declarations[name].Any(declaration =>
        declaration is { IsHidden: true, Kind: not (DeclarationKind.Local or DeclarationKind.Import) });

    /// <summary>Whether hidden code may add a part to a type.</summary>
    public bool MayHavePartOf(INamedTypeSymbol type) =>
        Mentions("partial") && Mentions(type.Name) && type.DeclaringSyntaxReferences.Any(IsPartial);

    /// <summary>Whether another configuration may give a symbol other modifiers, or let more code see it.</summary>
    public bool MayChangeModifiersOf(ISymbol symbol)
    {
        for (var level = symbol; MayExist && level is not null; level = level.ContainingType)
        {
            if (ConditionalModifiers.AreOn(level) || (level is INamedTypeSymbol type && MayHavePartOf(type)))
            {
                return true;
            }

            if (level.DeclaredAccessibility == Accessibility.Private)
            {
                break;
            }
        }

        return false;
    }

    /// <summary>The declarations of a name that only some configurations compile, this one among them or not.</summary>
    public IEnumerable<ConditionalDeclaration> ConditionalDeclarationsOf(string name) => Declarations[name];

    /// <summary>A branch need not parse by itself, so each word counts unless the parser puts it in a header.</summary>
    private static bool NamesOutsideHeaders(string code, string type) =>
        Directives.WordsIn(code).Count(word => word == type) is > 0 and var mentions
        && mentions > Names.In(SyntaxFactory.ParseCompilationUnit(code))[type].Count(IsInHeader);

    private static bool IsInHeader(SimpleNameSyntax name) =>
        name.Ancestors().First(outer => outer is not NameSyntax) is BaseTypeSyntax or TypeConstraintSyntax;

    private static bool IsPartial(SyntaxReference part) =>
        part.GetSyntax() is not TypeDeclarationSyntax declaration
        || declaration.Modifiers.Any(SyntaxKind.PartialKeyword);
}
