using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Harness;

/// <summary>
/// A small project to try a rule on. The source is either members, which go into <c>public static class Fixture</c> with the
/// common usings, or a whole file, if it starts with a using or a namespace. Types, <c>class Fixture</c> among them, get only the usings.
/// Every public static method of a class named <c>Fixture</c> is run before and after the fix, on generated arguments.
/// </summary>
public sealed partial record Fixture(string Source)
{
    private const string Usings = "using System;\nusing System.Collections.Generic;\nusing System.Linq;\nusing System.Text;\nusing System.Threading.Tasks;\n\n";

    /// <summary>More whole files of the same project.</summary>
    public string[] OtherFiles { get; init; } = [];

    /// <summary>Any of <c>net10.0</c>, <c>net8.0</c> and <c>netstandard2.0</c>. The code runs as compiled for each.</summary>
    public string[] Frameworks { get; init; } = ["net10.0"];

    /// <summary>Null for each framework's default.</summary>
    public LanguageVersion? Language { get; init; }

    public bool Nullable { get; init; }

    public bool Checked { get; init; }

    /// <summary>Lines such as <c>headroom_assume_valid_indexes = true</c> or <c>build_property.HeadroomMode = all</c>.</summary>
    public string[] Settings { get; init; } = [];

    /// <summary>Whether generated grids include ones whose indexes do not start at zero.</summary>
    public bool LowerBounds { get; init; } = true;

    /// <summary>Leaves out the runs in which the original throws, for a setting that assumes there are none.</summary>
    public bool ValidInputsOnly { get; init; }

    /// <summary>Whether to run the regular expression generator, which is slow.</summary>
    public bool GeneratesRegexes { get; init; }

    /// <summary>Whether the source is a whole file whatever it looks like.</summary>
    public bool IsWholeFile { get; init; }

    public string Text => IsWholeFile || WholeFile().IsMatch(Source)
        ? Source
        : Source.Contains("class Fixture")
            ? $"{Usings}{Source}\n"
            : $"{Usings}public static class Fixture\n{{\n{LineStart().Replace(Source, "    ")}\n}}\n";

    public static implicit operator Fixture(string source) => new(source);

    [GeneratedRegex(@"\A(#.*\n|//.*\n|\n)*(using |namespace )")]
    private static partial Regex WholeFile();

    [GeneratedRegex(@"^(?=[^\n#])", RegexOptions.Multiline)]
    private static partial Regex LineStart();
}
