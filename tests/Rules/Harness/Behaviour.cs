using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>Runs a fixture before and after a fix, and compares results, exception types and arguments.</summary>
public static class Behaviour
{
    public static async Task AssertSameAsync(Fixture fixture, Solution before, Solution after)
    {
        bool ranChangedCode = false;
        foreach (var original in before.Projects)
        {
            var rewritten = after.GetProject(original.Id)!;
            var expected = await Runner.RunAsync(fixture, original);
            var actual = await Runner.RunAsync(fixture, rewritten);
            Assert.True(actual.Count >= expected.Count, $"The fix no longer ends in\n{await TextAsync(after)}");

            var entries = await ChangedCode.MethodsThatReachAsync(original, rewritten);
            foreach (var (was, now) in expected.Zip(actual))
            {
                ranChangedCode |= now.Exception is null && entries.Contains(now.Method);
                if (was != now && !MayDiffer(fixture, was))
                {
                    Assert.Fail(
                        $"{was.Call}\nbefore: {was.Result}\nafter:  {now.Result}\nin\n{await TextAsync(after)}");
                }
            }
        }

        Assert.True(
            ranChangedCode || fixture.IsGenerated,
            "No public static method of Fixture that reaches the changed code ran to its end, so it was not compared.");
    }

    private static bool MayDiffer(Fixture fixture, Run before) =>
        before.Exception == typeof(PlatformNotSupportedException).FullName
        || (before.Exception is not null && fixture.ValidInputsOnly);

    private static async Task<string> TextAsync(Solution solution) => string.Concat(await solution.TextsAsync());
}
