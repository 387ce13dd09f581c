using System.Reflection;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Xunit.Sdk;

namespace Headroom.Tests.Harness;

/// <summary>
/// Compares each fixture's findings and whole fixed text with <c>Snapshots/&lt;rule&gt;/&lt;test&gt;.txt</c>.
/// With <c>HEADROOM_UPDATE_SNAPSHOTS=1</c> it writes those files instead.
/// </summary>
public static class Snapshot
{
    private const string FixtureHeading = "==== Fixture";
    private const string PartHeading = "---- ";

    public static readonly string Folder = Path.Combine(Folders.Repository, "tests", "Rules", "Snapshots");

    public static readonly bool IsUpdating = Environment.GetEnvironmentVariable("HEADROOM_UPDATE_SNAPSHOTS") == "1";
    private static readonly AsyncLocal<string> TestName = new();
    private static readonly Dictionary<string, SortedSet<string>> Written = [];

    /// <param name="fixedText">The files after Fix All or a lightbulb, or null if the test applied neither.</param>
    public static void Check(string id, Fixture fixture, List<Diagnostic> findings, string? fixedText)
    {
        string path = Path.Combine(Folder, id, TestName.Value + ".txt");
        string entry = Entry(fixture, findings, fixedText);
        if (IsUpdating)
        {
            Write(path, entry);
            return;
        }

        Assert.True(
            File.Exists(path) && Entries(path).Contains(entry),
            $"{path} lacks this. If it is right, run the test with HEADROOM_UPDATE_SNAPSHOTS=1.\n{entry}");
    }

    /// <summary>The stored fixtures that the rule's fix changes, in a fixed order.</summary>
    public static IEnumerable<Fixture> FixedFixtures(string id) =>
        Directory.GetFiles(Path.Combine(Folder, id))
            .Order(StringComparer.Ordinal)
            .SelectMany(Entries)
            .Where(entry => entry.Contains($"\n{PartHeading}Fixed\n"))
            .Select(FixtureOf);

    private static Fixture FixtureOf(string entry)
    {
        string[] parts = entry.Replace('\u240d', '\r').Split($"\n{PartHeading}");
        string[] options = parts[0][FixtureHeading.Length..].Split("; ", StringSplitOptions.TrimEntries);
        string[] files =
            [.. parts.Where(part => part.StartsWith("File")).Select(part => part[(part.IndexOf('\n') + 1)..] + "\n")];
        return new(files[0])
        {
            IsWholeFile = true,
            OtherFiles = files[1..],
            Frameworks = [.. options.Where(option => option.StartsWith("net"))],
            Language = options.FirstOrDefault(option => option.StartsWith("CSharp")) is { } language
                ? Enum.Parse<LanguageVersion>(language)
                : null,
            Nullable = options.Contains(nameof(Fixture.Nullable)),
            Checked = options.Contains(nameof(Fixture.Checked)),
            LowerBounds = !options.Contains("ZeroBased"),
            ValidInputsOnly = options.Contains(nameof(Fixture.ValidInputsOnly)),
            GeneratesRegexes = options.Contains(nameof(Fixture.GeneratesRegexes)),
            Settings = [.. options.Where(option => option.Contains('='))],
        };
    }

    /// <summary>A file has one entry for each fixture of its test.</summary>
    private static IEnumerable<string> Entries(string path) =>
        File.ReadAllText(path).Split(FixtureHeading).Skip(1).Select(entry => FixtureHeading + entry);

    private static string Entry(Fixture fixture, List<Diagnostic> findings, string? fixedText)
    {
        var entry = new StringBuilder($"{FixtureHeading} {Options(fixture)}".TrimEnd() + "\n");
        foreach (var (number, file) in fixture.OtherFiles.Prepend(fixture.Text).Index())
        {
            AddPart($"File{number}.cs", file);
        }

        AddPart("Findings", string.Join("\n", findings.Select(Describe).Distinct()));
        if (fixedText is not null)
        {
            AddPart("Fixed", fixedText);
        }

        return entry.Append('\n').ToString();

        // A fixture may hold half a surrogate pair, which a UTF-8 file cannot.
        void AddPart(string name, string text) =>
            entry.Append($"{PartHeading}{name}\n")
                .Append(Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text)).Replace("\r", "\u240d").TrimEnd('\n'))
                .Append('\n');
    }

    private static string Options(Fixture fixture)
    {
        string?[] options =
        [
            .. fixture.Frameworks,
            fixture.Language?.ToString(),
            fixture.Nullable ? nameof(fixture.Nullable) : null,
            fixture.Checked ? nameof(fixture.Checked) : null,
            fixture.LowerBounds ? null : "ZeroBased",
            fixture.ValidInputsOnly ? nameof(fixture.ValidInputsOnly) : null,
            fixture.GeneratesRegexes ? nameof(fixture.GeneratesRegexes) : null,
            .. fixture.Settings,
        ];
        return string.Join("; ", options.OfType<string>());
    }

    private static string Describe(Diagnostic finding)
    {
        var place = finding.Location.GetLineSpan();
        var start = place.StartLinePosition;
        return $"{Path.GetFileName(place.Path)}({start.Line + 1},{start.Character + 1}): "
            + $"{finding.Severity}: {finding.GetMessage()}";
    }

    private static void Write(string path, string entry)
    {
        lock (Written)
        {
            Written.TryAdd(path, new(StringComparer.Ordinal));
            Written[path].Add(entry);
            Directory.CreateDirectory(Path.GetDirectoryName(path)!);
            File.WriteAllText(path, string.Concat(Written[path]));
        }
    }

    /// <summary>Tells <see cref="Check"/> which test is running.</summary>
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class NamedAfterTestAttribute : BeforeAfterTestAttribute
    {
        public override void Before(MethodInfo methodUnderTest) => TestName.Value = methodUnderTest.Name;
    }
}
