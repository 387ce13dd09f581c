using Headroom.Analyzers.Rules.Types;
using Headroom.CodeFixes.Types;
using Microsoft.CodeAnalysis.CSharp.Testing;
using Microsoft.CodeAnalysis.Testing;

namespace Headroom.Tests.Hosting;

/// <summary>What an editor does: fixes one by one and in each Fix All scope, and analyses again after an edit.</summary>
public sealed class EditorTests
{
    [Fact]
    public Task Lightbulbs_and_every_Fix_All_scope_give_the_same_result()
    {
        var test = new CSharpCodeFixTest<UnsealedClassAnalyzer, UnsealedClassRewriter, DefaultVerifier>
        {
            ReferenceAssemblies = new ReferenceAssemblies("net10.0"),
            TestState = { Sources = { "class [|One|] { }\nclass [|Two|] : Root { }", "class Root { class [|Three|] { } }" } },
            FixedState = { Sources = { "sealed class One { }\nsealed class Two : Root { }", "class Root { sealed class Three { } }" } },
            NumberOfFixAllInDocumentIterations = 2,
        };
        test.TestState.AdditionalReferences.AddRange(Workspaces.ReferencesOf("net10.0"));
        return test.RunAsync();
    }

    [Fact]
    public async Task A_squiggle_follows_an_edit_in_another_file()
    {
        var solution = Workspaces.Load(new("class Shape { }") { IsWholeFile = true, OtherFiles = ["sealed class Square { }"] });
        Assert.Single(await Product.AnalyzeAsync(solution, "HR2001", byDocument: true));

        var edited = solution.WithDocumentText(solution.Projects.Single().DocumentIds[1], Microsoft.CodeAnalysis.Text.SourceText.From("sealed class Square : Shape { }"));
        Assert.Empty(await Product.AnalyzeAsync(edited, "HR2001", byDocument: true));
    }
}
