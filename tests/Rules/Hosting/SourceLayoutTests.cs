using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Hosting;

/// <summary>Holds the source against the layout in CONTRIBUTING.md.</summary>
public sealed class SourceLayoutTests
{
    private const int MostBooleanOperators = 5;

    private static readonly string[] Layers = ["Core", "Syntax", "Semantics", "Hosting", "Rules"];
    private static readonly string Source = Path.Combine(Folders.Repository, "src");

    private static readonly List<(string[] Path, CompilationUnitSyntax Root)> Files =
    [
        .. from file in Directory.GetFiles(Source, "*.cs", SearchOption.AllDirectories)
           let path = Path.GetRelativePath(Source, file).Split(Path.DirectorySeparatorChar)
           where !path.Contains("obj") && !path.Contains("bin")
           select (path, CSharpSyntaxTree.ParseText(File.ReadAllText(file), path: file).GetCompilationUnitRoot()),
    ];

    [Fact]
    public void Each_layer_and_family_has_one_namespace() => Assert.All(
        Files.Where(file => file.Path is ["Analyzers" or "CodeFixes", _, .., not "CompilerSupport.cs"]),
        file => Assert.Equal(
            "Headroom." + string.Join('.', file.Path[..^1].Take(file.Path[1] == "Rules" ? 3 : 2)),
            file.Root.Members.OfType<BaseNamespaceDeclarationSyntax>().Single().Name.ToString()));

    [Fact]
    public void No_family_names_another() => Assert.Empty(
        from file in Files
        where file.Path is [_, "Rules", _, _, ..]
        from name in file.Root.DescendantNodes().OfType<QualifiedNameSyntax>()
        where name.Left.ToString().EndsWith("Rules") && name.Right.Identifier.Text != file.Path[2]
        select $"{file.Path[^1]}: {name}");

    [Fact]
    public void Each_layer_uses_only_those_before_it()
    {
        var files = Files.FindAll(file => file.Path[0] == "Analyzers");
        var compilation = CSharpCompilation.Create(
            "Layers",
            [.. files.Select(file => file.Root.SyntaxTree), GlobalUsings()],
            [.. Workspaces.ReferencesOf("net10.0"), Reference<Compilation>(), Reference<CSharpCompilation>()]);
        var uses =
            (from file in files
             let model = compilation.GetSemanticModel(file.Root.SyntaxTree)
             where file.Path[1] != "Rules"
             from name in file.Root.DescendantNodes().OfType<SimpleNameSyntax>()
             let used = LayerOf(model.GetSymbolInfo(name).Symbol)
             select (Place: $"{file.Path[^1]}: {name}", Used: used, Own: Array.IndexOf(Layers, file.Path[1])))
            .ToList();

        Assert.Contains(uses, use => use.Used >= 0 && use.Used < use.Own);
        Assert.Empty(uses.Where(use => use.Used > use.Own).Select(use => use.Place).Distinct());
    }

    [Fact]
    public void Each_rule_is_found_by_its_id() => Assert.All(Product.Analyzers.OfType<RuleAnalyzer>(), analyzer =>
    {
        var homes = Files.Where(file => file.Path.Any(part => part.StartsWith(analyzer.Rule.Id + ".")));
        Assert.Equal(["Analyzers", "CodeFixes"], homes.Select(file => file.Path[0]).Distinct().Order());
    });

    [Fact]
    public void No_statement_hides_a_proof_in_a_chain_of_conditions() => Assert.Empty(
        from file in Files
        from node in file.Root.DescendantNodes()
        where node.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression
        let owner = node.Ancestors().First(outer => outer is StatementSyntax or MemberDeclarationSyntax)
        group node by owner into statement
        where statement.Count() > MostBooleanOperators
        let place = statement.Key.GetLocation().GetLineSpan()
        select $"{Path.GetFileName(place.Path)}:{place.StartLinePosition.Line + 1}");

    private static MetadataReference Reference<T>() => MetadataReference.CreateFromFile(typeof(T).Assembly.Location);

    private static int LayerOf(ISymbol? symbol) =>
        symbol?.ContainingNamespace?.ToDisplayString().Split('.') is ["Headroom", "Analyzers", var layer, ..]
            ? Array.IndexOf(Layers, layer)
            : -1;

    private static SyntaxTree GlobalUsings()
    {
        string obj = Path.Combine(Source, "Analyzers", "obj");
        var generated = Directory.GetFiles(obj, "*.GlobalUsings.g.cs", SearchOption.AllDirectories);
        return CSharpSyntaxTree.ParseText(File.ReadAllText(generated.MaxBy(File.GetLastWriteTimeUtc)!));
    }
}
