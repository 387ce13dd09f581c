namespace Headroom.CodeFixes.Editing;

/// <summary>Works out how to name a framework type in one file, and where a <c>using</c> for it belongs.</summary>
internal sealed class Imports(SemanticModel model, bool mayImport)
{
    /// <summary>Orders <c>using</c> lines alphabetically, with <c>System</c> first and a blank line last.</summary>
    public static readonly IComparer<string> Order = Comparer<string>.Create((a, b) => string.Compare(SortKey(a), SortKey(b), StringComparison.OrdinalIgnoreCase));

    private static readonly string[] LeadingDirectives = ["#define", "#undef", "#!", "#:"];

    public List<Change> Changes { get; } = [];

    public string Name(string metadataName, int position)
    {
        string fullName = metadataName.Split('`')[0];
        int dot = fullName.LastIndexOf('.');
        var (space, name) = (fullName.Substring(0, dot), fullName.Substring(dot + 1));
        int arity = fullName.Length < metadataName.Length ? metadataName[metadataName.Length - 1] - '0' : 0;
        var visible = model.LookupSymbols(position, name: name).Where(symbol => ((symbol as INamedTypeSymbol)?.Arity ?? 0) == arity).ToList();
        if (visible.Count == 1 && (visible[0] as ITypeSymbol).Is(metadataName))
        {
            return name;
        }

        if (visible.Count == 0 && mayImport)
        {
            Add(space, position);
            return name;
        }

        bool isRootVisible = model.LookupSymbols(position, name: space.Split('.')[0]).All(symbol => symbol is INamespaceSymbol { ContainingNamespace.IsGlobalNamespace: true });
        return isRootVisible ? fullName : "global::" + fullName;
    }

    public void Add(string space, int position)
    {
        if (!model.GetImportScopes(position).SelectMany(scope => scope.Imports).Any(import => import.NamespaceOrType.ToDisplayString() == space))
        {
            Changes.AddRange(Place($"using {space};", position).Except(Changes).ToList());
        }
    }

    private static string SortKey(string line) =>
        line.Replace("using ", "").Trim().TrimEnd(';') is var name && (name == "System" || name.StartsWith("System.", StringComparison.Ordinal)) ? " " + name
            : name.Length == 0 ? "~" : name;

    private Change[] Place(string line, int position)
    {
        var layout = Layout.Of(model.SyntaxTree);
        var root = (CompilationUnitSyntax)model.SyntaxTree.GetRoot();
        var plain = root.FindToken(position).Parent!.AncestorsAndSelf().OfType<BaseNamespaceDeclarationSyntax>()
            .Select(space => space.Usings).Append(root.Usings)
            .Select(usings => usings.Where(directive => directive is { Alias: null, StaticKeyword.RawKind: 0, GlobalKeyword.RawKind: 0 }).ToList())
            .FirstOrDefault(usings => usings.Count > 0) ?? [];

        // A namespace that only some targets have goes under the same #if as its child, such as Intrinsics with Intrinsics.X86.
        var child = plain.Find(directive => directive.ToString().StartsWith(line.Replace(';', '.'), StringComparison.Ordinal));
        var open = Branch.Around(model.SyntaxTree, position);
        var shared = plain.FindAll(directive => Branch.At(model.SyntaxTree, directive.SpanStart) is not { } branch || open.Contains(branch));

        // In a list that is out of order, the line goes among the other System namespaces.
        shared = shared.FindAll(directive => SortKey(directive.ToString())[0] == ' ') is { Count: > 0 } system ? system : shared;
        var next = child is not null && line != "using System;" && !shared.Contains(child) ? child : shared.Find(directive => Order.Compare(directive.ToString(), line) > 0);
        if (next is not null)
        {
            return [At(next.SpanStart, line + "\n")];
        }

        if (shared.LastOrDefault() is { } last)
        {
            return [At(StatementEdits.EndOfComments(last), "\n" + line)];
        }

        int top = Top(root);
        return root.Usings.Any(directive => directive.GlobalKeyword.RawKind == 0) ? [At(top, line + "\n", "")] : [At(top, line + "\n", ""), At(top, "\n", "")];

        Change At(int place, string code, string? indent = null) => new(new TextSpan(place, 0), layout.Write(code, place, indent), IsShared: true);
    }

    /// <summary>Below the file's header and global usings, and above any <c>#if</c> and the comments of the first declaration.</summary>
    private static int Top(CompilationUnitSyntax root)
    {
        var first = root.ChildNodes().First(node => node is not (ExternAliasDirectiveSyntax or UsingDirectiveSyntax { GlobalKeyword.RawKind: not 0 }));
        int top = first.FullSpan.Start;
        bool isLineEmpty = true;
        foreach (var trivia in first.GetLeadingTrivia().TakeWhile(trivia => !trivia.IsKind(SyntaxKind.IfDirectiveTrivia)))
        {
            bool endsLine = trivia.IsKind(SyntaxKind.EndOfLineTrivia);
            bool mustPrecede = trivia.IsDirective && Array.Exists(LeadingDirectives, start => trivia.ToString().StartsWith(start, StringComparison.Ordinal));
            top = (endsLine && isLineEmpty) || mustPrecede ? trivia.FullSpan.End : top;
            isLineEmpty = endsLine || trivia.IsDirective || (isLineEmpty && trivia.IsKind(SyntaxKind.WhitespaceTrivia));
        }

        return top;
    }
}
