using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Simd;

/// <summary>The base of the SIMD rules' tests, whose fixes add code that this machine would not run.</summary>
public abstract partial class SimdTests(string id) : RuleTests(id)
{
    protected const string Usings = """
        using System;
        using System.Diagnostics;
        using System.Numerics;
        using System.Runtime.CompilerServices;
        using System.Runtime.InteropServices;
        using System.Runtime.Intrinsics;
        using System.Runtime.Intrinsics.Arm;
        using System.Runtime.Intrinsics.X86;


        """;

    private readonly string _id = id;

    /// <summary>Members of <c>Fixture</c>.</summary>
    protected static Fixture Members(string code, string types = "") =>
        $"{Usings}public static unsafe class Fixture\n{{\n{LineStart().Replace(code, "    ")}\n}}\n{types}";

    /// <summary>
    /// Fix All rewrites the fixture, and the result also does the same when every x86 guard fails, as on Arm64.
    /// </summary>
    protected async Task<string> Ports(Fixture fixture, params string[] expected)
    {
        string text = await Fixes(fixture, expected);
        var before = Workspaces.Load(fixture);
        var after = await Product.FixAllAsync(before, _id);
        foreach (var document in after.Projects.SelectMany(project => project.Documents).ToList())
        {
            // An intrinsic that is still reached has to show, and here it would simply work.
            string code = X86Guard().Replace((await document.GetTextAsync()).ToString(), "false");
            after = after.WithDocumentText(document.Id, SourceText.From(code));
        }

        Assert.Empty(await Product.AnalyzeAsync(after, "HR5003"));
        await Behaviour.AssertSameAsync(fixture, before, after);
        return text;
    }

    /// <summary>Nothing is fixed, and the findings, in source order, say these things.</summary>
    protected async Task Reports(Fixture fixture, params string[] messages)
    {
        var outcome = await Contract.CheckAsync(_id, fixture, thorough: false);
        Assert.False(outcome.IsRewritten, outcome.Text);
        AssertMessages(outcome, messages);
    }

    protected static void AssertMessages(FixOutcome outcome, params string[] messages)
    {
        var found = outcome.Findings.OrderBy(finding => finding.Location.SourceSpan.Start).ToList();
        Assert.True(found.Count == messages.Length, string.Join("\n", found));
        Assert.All(found.Zip(messages), pair => Assert.Contains(pair.Second, pair.First.GetMessage()));
    }

    [GeneratedRegex(
        @"\b((Sse|Ssse|Avx|Fma|Bmi|Popcnt|Lzcnt)\w*(\.X64)?\.IsSupported|Vector(256|512)\.IsHardwareAccelerated)")]
    private static partial Regex X86Guard();

    [GeneratedRegex(@"^(?=[^\n#])", RegexOptions.Multiline)]
    private static partial Regex LineStart();
}
