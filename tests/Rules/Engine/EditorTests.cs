using Headroom.Analyzers.Rules.Types;
using Headroom.CodeFixes.Rules.Types;
using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CSharp.Testing;
using Microsoft.CodeAnalysis.Testing;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Engine;

/// <summary>What an editor does: fixes one by one and in each scope, and analyses again after an edit.</summary>
public sealed class EditorTests
{
    [Fact]
    public Task Lightbulbs_and_every_Fix_All_scope_give_the_same_result()
    {
        var test = new CSharpCodeFixTest<UnsealedClassAnalyzer, UnsealedClassRewriter, DefaultVerifier>
        {
            ReferenceAssemblies = new ReferenceAssemblies("net10.0"),
            TestState =
            {
                Sources = { "class [|One|] { }\nclass [|Two|] : Root { }", "class Root { class [|Three|] { } }" },
            },
            FixedState =
            {
                Sources =
                {
                    "sealed class One { }\nsealed class Two : Root { }",
                    "class Root { sealed class Three { } }",
                },
            },
            NumberOfFixAllInDocumentIterations = 2,
        };
        test.TestState.AnalyzerConfigFiles.Add(
            ("/.globalconfig", "is_global = true\nbuild_property.HeadroomTargetFrameworks = net10.0"));
        test.TestState.AdditionalReferences.AddRange(Workspaces.ReferencesOf("net10.0"));
        return test.RunAsync();
    }

    [Fact]
    public async Task The_preview_of_a_refused_fix_says_why()
    {
        var solution = TwoAssemblies.Load("class Needed { }", "sealed class Sub : Needed { }");
        var action = await Product.LightbulbAsync(solution, (await Product.AnalyzeAsync(solution, "HR2001")).Single());
        var changed = await action!.ApplyAsync(solution);
        var root = await changed.Projects.First().Documents.Single().GetSyntaxRootAsync();
        var warning = root!.GetAnnotatedTokens(WarningAnnotation.Kind).Single().GetAnnotations(WarningAnnotation.Kind);
        Assert.StartsWith("Not fixed: it would add CS0509", WarningAnnotation.GetDescription(warning.Single()));
        Assert.DoesNotContain("sealed", root.ToString());
    }

    [Fact]
    public async Task A_squiggle_follows_an_edit_in_another_file()
    {
        var solution = Workspaces.Load(
            new("class Shape { }") { IsWholeFile = true, OtherFiles = ["sealed class Square { }"] });
        Assert.Single(await Product.AnalyzeAsync(solution, "HR2001", byDocument: true));

        var edited = solution.WithDocumentText(
            solution.Projects.Single().DocumentIds[1], SourceText.From("sealed class Square : Shape { }"));
        Assert.Empty(await Product.AnalyzeAsync(edited, "HR2001", byDocument: true));
    }
}
