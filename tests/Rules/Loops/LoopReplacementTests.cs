using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Loops;

/// <summary>
/// The base of the tests of the rules that replace a whole loop. Compiling is what costs, so a test holds a table of
/// methods, each written without modifiers and named <c>F</c>.
/// </summary>
public abstract class LoopReplacementTests : RuleTests
{
    protected static readonly Fixture Assuming =
        new("") { Settings = ["headroom_assume_valid_indexes = true"], ValidInputsOnly = true };

    protected static readonly Fixture OldFramework = new("") { Frameworks = ["netstandard2.0"] };

    private readonly string _id;

    protected LoopReplacementTests(string id)
        : base(id) => _id = id;

    protected static Fixture Combine(Fixture template, params string[] methods)
    {
        var numbered = methods.Select((method, number) => "public static " + method.Replace(" F(", $" F{number}("));
        return template with { Source = string.Join("\n\n", numbered.Append(template.Source)).TrimEnd() };
    }

    /// <summary>After the fix, each method contains the text of its own row, whatever its line breaks.</summary>
    protected Task FixesEach(params (string Method, string Expected)[] rows) => FixesEach(new Fixture(""), rows);

    protected async Task FixesEach(Fixture template, params (string Method, string Expected)[] rows)
    {
        string text = await Fixes(Combine(template, [.. rows.Select(row => row.Method)]));
        var methods = SyntaxFactory.ParseCompilationUnit(text).DescendantNodes().OfType<MethodDeclarationSyntax>();
        Assert.All(rows, (row, number) =>
        {
            string method = methods.First(candidate => candidate.Identifier.Text == $"F{number}").ToString();
            Assert.True(OneLine(method).Contains(OneLine(row.Expected)), $"Expected\n{row.Expected}\nin\n{method}");
        });
    }

    protected Task IgnoresEach(params string[] methods) => Ignores(Combine(new(""), methods));

    /// <summary>Each method has one proven finding with that payoff, and only a clear one warns.</summary>
    private protected async Task Pays(Payoff payoff, params string[] methods)
    {
        var findings = await Product.AnalyzeAsync(Workspaces.Load(Combine(new(""), methods)), _id);
        Assert.Equal(methods.Length, findings.Count);
        Assert.All(findings, finding =>
        {
            Assert.True(finding.IsProven());
            Assert.Equal(payoff.ToString(), finding.Properties[nameof(Payoff)]);
            Assert.Equal(payoff == Payoff.Clear, finding.Severity == DiagnosticSeverity.Warning);
            Assert.Equal(payoff == Payoff.CanLose, finding.GetMessage().Contains("pays from about"));
        });
    }

    private static string OneLine(string code) =>
        string.Join(' ', code.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries));
}
