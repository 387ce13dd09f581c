using System.Diagnostics;
using Microsoft.CodeAnalysis;
using Xunit.Abstractions;

namespace Headroom.Tests.Surroundings;

/// <summary>
/// Takes the stored fixtures of every rule, varies what surrounds their findings, and holds each result against the
/// contract in Debug, which is fixed, and in Release. A plain run is short and always the same.
/// CONTRIBUTING.md lists the variables that make it longer or repeat one seed.
/// </summary>
public sealed class SurroundingsTests(ITestOutputHelper output)
{
    private const int Seeds = 240;
    private const int MostFailuresShown = 25;

    private static readonly Func<Subject, Random, Variation>[] AllVariations =
    [
        (subject, random) => new CollectionCalls(subject, random),
        (subject, random) => new NullableSources(subject, random),
        (subject, random) => new DebugOnlyCode(subject, random),
        (subject, random) => new RivalExtensions(subject, random),
        (subject, random) => new CollectionCalls(subject, random),
        (subject, random) => new DebugOnlyCode(subject, random),
    ];

    private readonly Dictionary<string, Fixture[]> _fixtures = Product.Analyzers.OfType<RuleAnalyzer>()
        .Select(analyzer => analyzer.Rule)
        .Where(rule => rule.Level != RuleLevel.Review && rule.Id.StartsWith(Setting("RULES") ?? ""))
        .OrderBy(rule => rule.Id)
        .ToDictionary(rule => rule.Id, rule => Snapshot.FixedFixtures(rule.Id).ToArray());

    private readonly Dictionary<Fixture, Fixture[]> _cutFixtures = [];
    private readonly SortedDictionary<string, int> _counts = [];

    [Fact]
    public async Task No_surroundings_make_a_fix_break_the_contract()
    {
        var clock = Stopwatch.StartNew();
        int first = int.Parse(Setting("SEED") ?? "0"), seconds = int.Parse(Setting("SECONDS") ?? "0");
        int least = Setting("SEED") is null ? Seeds : 1;
        var failures = new Dictionary<string, string>();
        int seed = first;
        for (; seed < first + least || clock.Elapsed.TotalSeconds < seconds; seed++)
        {
            string id = _fixtures.Keys.ElementAt(seed % _fixtures.Count);
            var random = new Random(seed);
            if (await PickSubjectAsync(id, random) is not { } subject)
            {
                continue;
            }

            if (await VaryAsync(subject, random) is not ({ } variation, { } varied))
            {
                continue;
            }

            if (await Record.ExceptionAsync(() => TryAsync(subject, varied)) is { } failure)
            {
                string kind = $"{id} {variation}";
                string report = $"{kind}, HEADROOM_SURROUNDINGS_SEED={seed}\n{failure.Message}";
                failures.TryAdd(kind, report);
                Log(report);
                Count($"failed: {kind}");
            }
        }

        string summary =
            $"Seeds {first} to {seed - 1} in {clock.Elapsed.TotalSeconds:F0} s. {string.Join(" ", _counts)}";
        output.WriteLine(summary);
        Log(summary);
        Assert.True(failures.Count == 0, string.Join("\n\n", failures.Values.Take(MostFailuresShown).Prepend(summary)));
        Assert.True(_counts.GetValueOrDefault("fixed") >= least / 10, $"Too few programs were fixed. {summary}");
    }

    private static string? Setting(string name) => Environment.GetEnvironmentVariable($"HEADROOM_SURROUNDINGS_{name}");

    /// <summary>A test's own output shows only when it ends, which is late in a long run.</summary>
    private static void Log(string text)
    {
        if (Setting("LOG") is { } path)
        {
            File.AppendAllText(path, $"==== {text}\n");
        }
    }

    private static async Task<bool> CompilesAsync(Solution solution) =>
        !(await solution.Projects.Single().GetCompilationAsync())!.GetDiagnostics()
            .Any(found => found.Severity == DiagnosticSeverity.Error);

    /// <summary>The first variation, in a random order, that applies to the subject.</summary>
    private static async Task<(string Name, Fixture Result)?> VaryAsync(Subject subject, Random random)
    {
        var variations = AllVariations.OrderBy(_ => random.Next())
            .Select(create => create(subject, random))
            .Where(variation => variation.GetType().Name.StartsWith(Setting("VARIATION") ?? ""));
        foreach (var variation in variations)
        {
            if (await variation.ApplyAsync() is { } varied)
            {
                return (variation.GetType().Name, varied);
            }
        }

        return null;
    }

    private async Task<Subject?> PickSubjectAsync(string id, Random random)
    {
        var whole = _fixtures[id][random.Next(_fixtures[id].Length)];
        if (!_cutFixtures.TryGetValue(whole, out var cut))
        {
            _cutFixtures[whole] = cut = await Subject.CutAsync(id, whole);
        }

        var subjects = cut.Length == 0 ? [] : await Subject.FindAsync(id, cut[random.Next(cut.Length)]);
        return subjects.Count == 0 ? null : subjects[random.Next(subjects.Count)];
    }

    private async Task TryAsync(Subject subject, Fixture varied)
    {
        varied = varied with { Symbols = ["DEBUG"] };
        var before = Workspaces.Load(varied);
        bool differsInRelease = varied.OtherFiles.Append(varied.Text).Any(file => file.Contains("DEBUG\n"));
        if (!await CompilesAsync(before) || (differsInRelease && !await CompilesAsync(before.Without("DEBUG"))))
        {
            return;
        }

        Count("compiled");
        try
        {
            await CheckAsync(subject, varied, before, differsInRelease);
        }
        catch (Xunit.Sdk.XunitException failure)
        {
            Assert.Fail($"{failure.Message}\nfrom\n{string.Join("\n", await before.TextsAsync())}");
        }
    }

    private async Task CheckAsync(Subject subject, Fixture varied, Solution before, bool differsInRelease)
    {
        var outcome = await Contract.CheckFixAsync(subject.Id, varied, before);
        if (!outcome.IsRewritten)
        {
            return;
        }

        Count("fixed");
        if (!differsInRelease)
        {
            return;
        }

        var (releaseBefore, releaseAfter) = (before.Without("DEBUG"), outcome.After.Without("DEBUG"));
        await Contract.CompilesAndKeepsCommentsAsync(releaseBefore, releaseAfter);
        if (!subject.IsFragile)
        {
            await Behaviour.AssertSameAsync(varied, releaseBefore, releaseAfter);
        }
    }

    private void Count(string what) => _counts[what] = _counts.GetValueOrDefault(what) + 1;
}
