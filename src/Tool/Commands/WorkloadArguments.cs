using System.CommandLine;
using System.CommandLine.Parsing;
using System.Globalization;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Commands;

/// <summary>The arguments that <c>profile</c> and <c>tune</c> share.</summary>
internal static class WorkloadArguments
{
    private const double LongestBudget = 7 * 24 * 60;

    private static readonly Argument<string[]> Words = new("project [-- arguments]")
    {
        Description = "The project or solution, by default the current folder's, and the workload's arguments",
        Arity = ArgumentArity.ZeroOrMore,
    };

    private static readonly Option<string> Run = FixArguments.Value<string>(
        "--run", "command", "The workload, if not the project itself. It runs in a copy of the tree, with no shell");

    private static readonly Option<string> Budget =
        FixArguments.Value<string>("--budget", "minutes", "The most time to take: 10 for tune, 3 for profile");

    public static Command Command(string name, string description, params Option[] options)
    {
        var command = new Command(name, description) { Words };
        Array.ForEach([Run, .. options, Budget, FixArguments.Framework], command.Options.Add);
        return command;
    }

    /// <summary>The path before <c>--</c>, if there is one.</summary>
    public static string? PathIn(ParseResult parsed)
    {
        string[] own = (parsed.GetValue(Words) ?? [])[..^ArgumentsIn(parsed).Length];
        if (own.FirstOrDefault(word => word.StartsWith('-')) is { } unknown)
        {
            throw new UserException($"There is no option {unknown}. The workload's arguments go after --.");
        }

        return own is [_, var second, ..]
            ? throw new UserException($"'{second}' is one path too many. The workload's arguments go after --.")
            : own.FirstOrDefault();
    }

    public static WorkloadRequest Request(ParseResult parsed, Terminal terminal) =>
        new(Target.Find(Path.GetFullPath(PathIn(parsed) ?? ".", terminal.Folder)), terminal.Folder)
        {
            Command = CommandIn(parsed, Run),
            Arguments = ArgumentsIn(parsed),
            Framework = FixArguments.FrameworkIn(parsed),
        };

    public static string[]? CommandIn(ParseResult parsed, Option<string> option) =>
        parsed.GetValue(option) is { } text ? CommandLine.Parse(text, option.Name) : null;

    public static TimeSpan BudgetIn(ParseResult parsed, double byDefault)
    {
        string text = parsed.GetValue(Budget) ?? byDefault.ToString(CultureInfo.InvariantCulture);
        return double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double minutes)
            && minutes is > 0 and <= LongestBudget
                ? TimeSpan.FromMinutes(minutes)
                : throw new UserException($"--budget takes a number of minutes, up to a week's, and not '{text}'.");
    }

    private static string[] ArgumentsIn(ParseResult parsed) =>
        [.. parsed.Tokens.SkipWhile(token => token.Type != TokenType.DoubleDash).Skip(1).Select(token => token.Value)];
}
