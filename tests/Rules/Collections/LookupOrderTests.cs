using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Collections;

/// <summary>
/// <c>dotnet format</c> makes one pass for each rule, in no fixed order, and the three rules for lookups overlap.
/// </summary>
public sealed partial class LookupOrderTests
{
    /// <summary>Each body, and how many lookups it should have left after each of the <see cref="Sets"/>.</summary>
    private static readonly (string Body, int[] Fewest)[] Sites =
    [
        ("if (d.ContainsKey(k)) d[k]++; else d.Add(k, 1);", [3, 1, 1, 1]),
        ("if (!d.ContainsKey(k)) d.Add(k, 0); d[k] += n;", [2, 1, 1, 1]),
        ("if (!d.ContainsKey(k)) d[k] = 100; d[k] = d[k] - n;", [2, 1, 1, 1]),
        ("if (!d.ContainsKey(k)) d.Add(k, n); n = d[k];", [2, 1, 1, 1]),
        ("d[k] = d.ContainsKey(k) ? d[k] * 2 : n;", [2, 1, 1, 1]),
        ("if (!d.ContainsKey(k) || d[k] < n) d[k] = n;", [2, 1, 1, 1]),
        ("if (!d.ContainsKey(k)) d.Add(k, n);", [1, 2, 1, 1]),
        ("if (d.ContainsKey(k)) { int old = d[k]; d.Remove(k); n += old; }", [1, 2, 3, 1]),
        ("if (d.ContainsKey(k)) d[k] = n; else d.Add(k, n);", [1, 3, 1, 1]),
    ];

    /// <summary>The rules that are turned on, by the last digits of their ids.</summary>
    private static readonly string[] Sets = ["12", "13", "23", "123"];

    [Theory]
    [InlineData("12", "21")]
    [InlineData("13", "31")]
    [InlineData("23", "32")]
    [InlineData("123", "132", "213", "231", "312", "321")]
    public async Task Every_order_ends_with_the_fewest_lookups(params string[] orders)
    {
        var fixture = new Fixture(EntryUpdateTests.Methods(Sites.Select(site => site.Body)))
        {
            Settings = [.. "123".Except(orders[0]).Select(rule => $"dotnet_diagnostic.HR100{rule}.severity = none")],
        };
        var before = Workspaces.Load(fixture);
        foreach (string order in orders)
        {
            var after = before;
            foreach (char rule in order)
            {
                after = await Product.FixAllAsync(after, $"HR100{rule}");
            }

            string text = string.Concat(await after.TextsAsync());
            var methods = text.Split("public static int").Skip(1);
            Assert.Equal(
                Sites.Select(site => (order, site.Body, site.Fewest[Array.IndexOf(Sets, orders[0])])),
                Sites.Zip(methods, (site, method) => (order, site.Body, LookupsIn(method))));
            var compilation = await after.Projects.Single().GetCompilationAsync();
            Assert.DoesNotContain(compilation!.GetDiagnostics(), found => found.Severity >= DiagnosticSeverity.Warning);
            await Behaviour.AssertSameAsync(fixture, before, after);
        }
    }

    private static int LookupsIn(string method) => Lookup().Count(method[method.IndexOf('{')..]);

    [GeneratedRegex(@"\bd[.\[,]")]
    private static partial Regex Lookup();
}
