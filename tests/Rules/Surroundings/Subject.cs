using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Surroundings;

/// <summary>A rule's fixture, cut down to one member with a proven finding and what that needs.</summary>
/// <param name="Site">The finding's place in <paramref name="Member"/>.</param>
internal sealed record Subject(
    string Id, Fixture Fixture, SemanticModel Model, MemberDeclarationSyntax Member, TextSpan Site)
{
    public string Text => Fixture.Text;

    /// <summary>The body of the method that holds the finding, or null.</summary>
    public BlockSyntax? Body => (Member as MethodDeclarationSyntax)?.Body;

    /// <summary>
    /// Whether other values in the code could corrupt memory, overflow the stack, or make a vector path disagree with
    /// its scalar twin, which the SIMD rules may assume that it does not.
    /// </summary>
    public bool IsFragile => Id.StartsWith("HR5") || Model.SyntaxTree.GetRoot().DescendantNodes().Any(IsFragileCode);

    private static bool IsFragileCode(SyntaxNode node) => node switch
    {
        PointerTypeSyntax or StackAllocArrayCreationExpressionSyntax => true,
        SimpleNameSyntax { Identifier.Text: var name } =>
            name.Contains("Unsafe") || name is "Marshal" or "MemoryMarshal",
        MethodDeclarationSyntax method => Names.In(method)[method.Identifier.Text].Any(IsCalled),
        LocalFunctionStatementSyntax function => Names.In(function)[function.Identifier.Text].Any(IsCalled),
        _ => false,
    };

    /// <summary>For each entry point with a proven finding, the fixture without the others.</summary>
    public static async Task<Fixture[]> CutAsync(string id, Fixture fixture)
    {
        fixture = fixture with { Frameworks = [fixture.Frameworks[0]], IsGenerated = true, MayNotEnd = true };
        var texts = (await FindAsync(id, fixture)).Select(subject => subject.WithOnlyItsOwnEntry());
        return [.. texts.Distinct().Where(StaysOnItsThread).Select(text => fixture with { Source = text })];
    }

    public Fixture With(params IEnumerable<TextChange> changes) =>
        Fixture with { Source = SourceText.From(Text).WithChanges(changes.OrderBy(change => change.Span)).ToString() };

    /// <summary>The statements in a member's body, other than blocks, nearest to the finding first.</summary>
    public List<StatementSyntax> StatementsIn(MemberDeclarationSyntax member) =>
    [
        .. member.DescendantNodes().OfType<StatementSyntax>()
            .Where(statement => statement is not BlockSyntax && statement.Parent is not LabeledStatementSyntax)
            .OrderBy(statement => Math.Abs(statement.SpanStart - Site.End)),
    ];

    /// <summary>The reads of a variable in the member.</summary>
    public IEnumerable<SimpleNameSyntax> UsesOf(ISymbol variable) =>
        Names.In(Member)[variable.Name].Where(name => variable.IsSameAs(Model.GetSymbolInfo(name).Symbol));

    /// <summary>The parameters that the member reads and does not pass by reference.</summary>
    public List<IParameterSymbol> Parameters() =>
        Model.GetDeclaredSymbol(Member) is IMethodSymbol method
            ? [.. method.Parameters.Where(parameter => parameter.RefKind == RefKind.None && UsesOf(parameter).Any())]
            : [];

    /// <summary>One subject for each member of the first file that has a proven finding.</summary>
    public static async Task<List<Subject>> FindAsync(string id, Fixture fixture)
    {
        var solution = Workspaces.Load(fixture);
        var model = (await solution.Projects.Single().Documents.First().GetSemanticModelAsync())!;
        return
        [
            .. from finding in await Product.AnalyzeAsync(solution, id)
               where finding.IsProven() && finding.Location.SourceTree == model.SyntaxTree
               let site = finding.Location.SourceSpan
               let member = model.SyntaxTree.GetRoot().FindNode(site).FirstAncestorOrSelf<MemberDeclarationSyntax>()!
               group new Subject(id, fixture, model, member, site) by member into sites
               select sites.First(),
        ];
    }

    /// <summary>The file without the other entry points.</summary>
    private string WithOnlyItsOwnEntry()
    {
        var root = Model.SyntaxTree.GetRoot();
        if (!IsEntry(Member))
        {
            return Text;
        }

        var others = root.DescendantNodes().OfType<MethodDeclarationSyntax>()
            .Where(method => method != Member && IsEntry(method) && !method.ContainsDirectives)
            .Where(method => Names.In(root)[method.Identifier.Text].Length == 0);
        return With(others.Select(method => new TextChange(method.FullSpan, ""))).Text;
    }

    /// <summary>Varied code may throw, and on a thread of the pool that would end the test process.</summary>
    private static bool StaysOnItsThread(string text) => !text.Contains(nameof(ThreadPool.QueueUserWorkItem));

    private static bool IsCalled(SimpleNameSyntax name) => name.Parent is InvocationExpressionSyntax;

    private static bool IsEntry(MemberDeclarationSyntax member) =>
        member is MethodDeclarationSyntax { Parent: ClassDeclarationSyntax { Identifier.Text: "Fixture" } }
        && member.Modifiers.Any(SyntaxKind.PublicKeyword);
}
