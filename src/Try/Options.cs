using System.IO.Enumeration;

namespace Headroom.Try;

/// <summary>A problem that the user can mend, reported without a stack trace.</summary>
internal sealed class TryException(string message) : Exception(message);

internal sealed record Options(string? Path = null, bool Fix = false, bool Check = false, bool Generated = false, bool Help = false, string Rules = "*")
{
    public const string Usage = """
        Usage: dotnet run try.cs -- [project, solution or folder] [--fix] [--rules HR1001,HR4*] [--generated] [--check]

        Builds the target with Headroom's analyzers and lists the findings. No project file is edited.
        With no path, it fixes a copy of tests/Sample and shows the diff.

          --fix        Apply every proven fix, then rebuild. If the rebuild fails, the files are put back.
          --rules      Only these rules.
          --generated  Treat generated files that are kept with the source as ordinary code.
          --check      Exit with 2 if a Headroom warning is left.
        """;

    public static Options Parse(IEnumerable<string> arguments)
    {
        var options = new Options();
        for (var rest = new Queue<string>(arguments); rest.TryDequeue(out string? argument);)
        {
            options = argument switch
            {
                "--fix" => options with { Fix = true },
                "--check" => options with { Check = true },
                "--generated" => options with { Generated = true },
                "--help" or "-h" => options with { Help = true },
                "--rules" => options with
                {
                    Rules = rest.TryDequeue(out string? rules) && rules.Split(',').All(rule => rule.AsSpan(0, rule.Length).Trim().StartsWith("HR", StringComparison.OrdinalIgnoreCase))
                        ? rules
                        : throw new TryException("--rules takes rule ids or patterns, such as HR1001,HR4*."),
                },
                _ when argument.StartsWith('-') => throw new TryException($"There is no option {argument}.\n\n{Usage}"),
                _ when options.Path is null => options with { Path = argument },
                _ => throw new TryException($"Give one path, not both '{options.Path}' and '{argument}'. Put quotes around a path with spaces."),
            };
        }

        return options;
    }

    public bool Includes(string rule) => Rules.Split(',').Any(pattern => FileSystemName.MatchesSimpleExpression(pattern.AsSpan(0, pattern.Length).Trim(), rule));
}
