namespace Headroom.CodeFixes.Editing;

/// <summary>One site's edits while its rewriter is at work, in all the files that it touches.</summary>
/// <param name="layouts">Those of the files that the pass has edited so far.</param>
/// <param name="mayImport">False to write type names in full where they would need a new <c>using</c>.</param>
internal sealed class PatchBuilder(
    Location site, RuleContext context, NameAllocator names, Dictionary<SyntaxTree, Layout> layouts, bool mayImport)
{
    private readonly Dictionary<SyntaxTree, Edit> _edits = [];

    public Location Site => site;

    public RuleContext Context => context;

    public NameAllocator Names => names;

    public bool MayImport => mayImport;

    public bool ChangesDeclarations { get; set; }

    /// <summary>The user's methods that the fix means to call, though the code that it replaces does not.</summary>
    public List<IMethodSymbol> IntendedCalls { get; } = [];

    /// <summary>The methods that get other parameters.</summary>
    public List<IMethodSymbol> ChangedMethods { get; } = [];

    /// <summary>The types and methods whose names are meant to bind to what the fix declares.</summary>
    public List<ISymbol> Superseded { get; } = [];

    public IEnumerable<Edit> Edits => _edits.Values.Where(edit => !edit.IsEmpty);

    public Edit For(SyntaxTree tree) =>
        _edits.GetOrAdd(tree, () => new Edit(this, context.ModelOf(tree), LayoutOf(tree)));

    private Layout LayoutOf(SyntaxTree tree) => layouts.GetOrAdd(tree, () => new(tree, context.Settings.Of(tree)));
}
