using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>A fix that adds, removes or moves a member must not do so in a project that lists members.</summary>
internal static class ListedMembers
{
    private const string Lister = """
        using System.Reflection;

        static class Lister
        {
            public static object List(System.Type type)
            {
                return type.GetMembers(
                    BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance);
            }
        }
        """;

    public static async Task CheckAsync(string id, Fixture fixture, FixOutcome outcome)
    {
        if (!outcome.IsRewritten || (await MembersAsync(outcome.Before)).SetEquals(await MembersAsync(outcome.After)))
        {
            return;
        }

        var before = Workspaces.Load(fixture with { OtherFiles = [.. fixture.OtherFiles, Lister] });
        var changed = await MembersAsync(before);
        changed.SymmetricExceptWith(await MembersAsync(await Product.FixAllAsync(before, id)));
        Assert.True(changed.Count == 0, $"Reflection would see a change in {string.Join(", ", changed)}");
    }

    private static async Task<HashSet<string>> MembersAsync(Solution solution) =>
    [
        .. from member in (await solution.Projects.First().GetCompilationAsync())!.GetSymbolsWithName(_ => true)
           where member.ContainingType is not null
           select $"{(member.IsStatic ? "static " : "")}{member.ToDisplayString()}",
    ];
}
