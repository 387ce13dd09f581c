using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>
/// The base of a rule's tests. Each verdict below also holds the fixture against the whole <see cref="Contract"/>.
/// </summary>
[Snapshot.NamedAfterTest]
public abstract class RuleTests(string id)
{
    /// <summary>
    /// Fix All rewrites the fixture, and the result contains each of <paramref name="expected"/>, whatever its
    /// indentation.
    /// </summary>
    /// <returns>The rewritten files, joined.</returns>
    protected async Task<string> Fixes(Fixture fixture, params string[] expected)
    {
        var outcome = await Contract.CheckAsync(id, fixture);
        Assert.True(outcome.IsRewritten, $"Nothing was fixed. Findings: {Describe(outcome.Findings)}");
        AssertContains(outcome.Text, expected);
        Snapshot.Check(id, fixture, outcome.Findings, outcome.Text);
        return outcome.Text;
    }

    /// <summary>
    /// The fixture has a finding whose message contains <paramref name="reason"/>, and Fix All changes nothing.
    /// </summary>
    /// <param name="expected">What the lightbulb's result contains. With none, there need not be a lightbulb.</param>
    protected async Task Suggests(Fixture fixture, string reason, params string[] expected)
    {
        var outcome = await Contract.CheckAsync(id, fixture);
        Assert.False(outcome.IsRewritten, $"Fix All changed it to\n{outcome.Text}");
        var finding = outcome.Findings.Find(found => found.GetMessage().Contains(reason));
        Assert.True(finding is not null, $"No finding says \"{reason}\". Findings: {Describe(outcome.Findings)}");
        string? reviewed = null;
        if (expected.Length > 0)
        {
            var action = await Product.LightbulbAsync(outcome.Before, finding);
            Assert.True(action is not null, "There is no lightbulb.");
            reviewed = string.Concat(await (await action.ApplyAsync(outcome.Before)).TextsAsync());
            AssertContains(reviewed, expected);
        }

        Snapshot.Check(id, fixture, outcome.Findings, reviewed);
    }

    /// <summary>The fixture has no finding.</summary>
    protected async Task Ignores(Fixture fixture)
    {
        var outcome = await Contract.CheckAsync(id, fixture);
        Assert.True(outcome.Findings.Count == 0, $"Findings: {Describe(outcome.Findings)}");
    }

    /// <summary>Fix All changes nothing, whether or not there is a suggestion.</summary>
    protected async Task Leaves(Fixture fixture)
    {
        var outcome = await Contract.CheckAsync(id, fixture);
        Assert.False(outcome.IsRewritten, $"Fix All changed it to\n{outcome.Text}");
        Snapshot.Check(id, fixture, outcome.Findings, fixedText: null);
    }

    private static void AssertContains(string text, string[] expected)
    {
        static string Flat(string code) => string.Join("\n", code.Split('\n').Select(line => line.Trim()));
        Assert.All(expected, part => Assert.True(Flat(text).Contains(Flat(part)), $"Expected\n{part}\nin\n{text}"));
    }

    private static string Describe(List<Diagnostic> findings) =>
        findings.Count == 0 ? "none" : string.Join("\n", findings);
}
