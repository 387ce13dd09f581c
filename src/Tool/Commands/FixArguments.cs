using System.CommandLine;
using System.IO.Enumeration;
using System.Text.RegularExpressions;
using Headroom.Tool.Workspace;
using Microsoft.Extensions.FileSystemGlobbing;

namespace Headroom.Tool.Commands;

/// <summary>The main command's arguments, and what they ask for.</summary>
internal static partial class FixArguments
{
    public static Argument<string?> Location { get; } = new("path")
    {
        Description = "A project, solution or folder. The default is the current folder",
        Arity = ArgumentArity.ZeroOrOne,
    };

    public static Option<bool> Fix { get; } = Flag("--fix", "Apply the proven fixes of the warnings");

    public static Option<bool> Diff { get; } = Flag("--diff", "Print the fixes as a patch, and change no source");

    public static Option<bool> Check { get; } = Flag("--check", "Exit with 2 if a warning is left");

    public static Option<bool> Generated { get; } = Flag("--generated", "Include generated files kept with the source");

    public static Option<string> Rules { get; } = Value<string>("--rules", "ids", "Only these rules: HR1001,HR4*");

    public static Option<Level?> Severity { get; } = Choice<Level?>(
        "--severity", "warn|info", "warn lists only warnings. info fixes and checks the proven suggestions too");

    public static Option<string[]> Include { get; } =
        Value<string[]>("--include", "glob", "Only the files that match. It may be repeated");

    public static Option<string> Since { get; } =
        Value<string>("--since", "git-ref", "Only the lines changed since the branch left this ref");

    public static Option<string> Framework { get; } =
        Value<string>("--framework", "tfm", "Restore and load only this target. The fixes still suit the others");

    public static Option<Format> Format { get; } =
        Choice<Format>("--format", "text|json|sarif|markdown", "The form of the report");

    public static Option[] Options => [Fix, Diff, Check, Severity, Rules, Include, Since, Framework, Generated, Format];

    /// <param name="root">The folder that paths in the output start from.</param>
    public static FixRequest Request(ParseResult parsed, Target target, string root)
    {
        return new(target)
        {
            Fixes = parsed.GetValue(Fix) || parsed.GetValue(Diff),
            Writes = parsed.GetValue(Fix) && !parsed.GetValue(Diff),
            Generated = parsed.GetValue(Generated),
            Rules = parsed.GetValue(Rules)?.Split(',').SelectMany(RulesLike).Distinct().ToArray(),
            Severity = parsed.GetValue(Severity),
            Includes = FilesLike(parsed.GetValue(Include) ?? [], [root, target.Folder]),
            Since = parsed.GetValue(Since),
            Framework = FrameworkIn(parsed),
        };
    }

    public static string? FrameworkIn(ParseResult parsed)
    {
        string? framework = parsed.GetValue(Framework);
        return framework is null || FrameworkName().IsMatch(framework)
            ? framework
            : throw new UserException($"'{framework}' is not the name of a target framework, such as net10.0.");
    }

    public static Option<bool> Flag(string name, string description) =>
        new(name) { Description = description, Arity = ArgumentArity.Zero };

    public static Option<T> Value<T>(string name, string values, string description) =>
        new(name) { Description = description, HelpName = values };

    private static Option<T> Choice<T>(string name, string values, string description) =>
        Value<T>(name, values, description).AcceptOnlyFromAmong(values.Split('|'));

    private static string[] RulesLike(string pattern)
    {
        string trimmed = pattern.Trim();
        var all = FixSession.Rules.Select(rule => rule.Id);
        string[] ids = [.. all.Where(id => FileSystemName.MatchesSimpleExpression(trimmed, id))];
        return ids.Length > 0 ? ids : throw new UserException($"There is no rule '{trimmed}'.");
    }

    private static Func<string, bool> FilesLike(string[] globs, string[] folders)
    {
        var matcher = new Matcher();
        try
        {
            matcher.AddIncludePatterns(globs.Select(glob =>
                Path.IsPathRooted(glob) ? Path.GetRelativePath(folders[0], glob) : glob));
        }
        catch (ArgumentException problem)
        {
            throw new UserException($"--include has a wrong pattern: {problem.Message}");
        }

        return file => globs is [] || folders.Any(folder => matcher.Match(folder, file).HasMatches);
    }

    [GeneratedRegex(@"^[\w.-]+$")]
    private static partial Regex FrameworkName();
}
