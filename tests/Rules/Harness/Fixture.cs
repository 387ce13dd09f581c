using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Harness;

/// <summary>
/// A small project to try a rule on. Every public static method of a class named <c>Fixture</c> is run before and
/// after the fix, on generated arguments.
/// </summary>
/// <param name="Source">
/// Members, which go into that class; types, that class among them, which get the common usings; or a whole file,
/// which starts with a using or a namespace.
/// </param>
public sealed partial record Fixture(string Source)
{
    private const string Usings = """
        using System;
        using System.Collections.Generic;
        using System.Linq;
        using System.Text;
        using System.Threading.Tasks;


        """;

    /// <summary>More whole files of the same project.</summary>
    public string[] OtherFiles { get; init; } = [];

    /// <summary>Any of <c>net10.0</c>, <c>net8.0</c> and <c>netstandard2.0</c>. The code runs for each.</summary>
    public string[] Frameworks { get; init; } = ["net10.0"];

    /// <summary>Null for each framework's default.</summary>
    public LanguageVersion? Language { get; init; }

    /// <summary>Preprocessor symbols besides those of the framework.</summary>
    public string[] Symbols { get; init; } = [];

    public bool Nullable { get; init; }

    public bool Checked { get; init; }

    /// <summary>Lines of a global config, such as <c>build_property.HeadroomMode = all</c>.</summary>
    public string[] Settings { get; init; } = [];

    /// <summary>Whether generated grids include ones whose indexes do not start at zero.</summary>
    public bool LowerBounds { get; init; } = true;

    /// <summary>Leaves out the runs in which the original throws, for a setting that assumes there are none.</summary>
    public bool ValidInputsOnly { get; init; }

    /// <summary>Whether to run the regular expression generator, which is slow.</summary>
    public bool GeneratesRegexes { get; init; }

    /// <summary>Whether the source is a whole file whatever it looks like.</summary>
    public bool IsWholeFile { get; init; }

    /// <summary>Whether a generator made it, so that all of its methods may throw for every input.</summary>
    public bool IsGenerated { get; init; }

    /// <summary>Whether a call may loop for ever, and is then to be cut short and not compared.</summary>
    public bool MayNotEnd { get; init; }

    public string Text => IsWholeFile || WholeFile().IsMatch(Source) ? Source : $"{Usings}{Types}\n";

    private string Types => Source.Contains("class Fixture")
        ? Source
        : $"public static class Fixture\n{{\n{LineStart().Replace(Source, "    ")}\n}}";

    public static implicit operator Fixture(string source) => new(source);

    [GeneratedRegex(@"\A(#.*\n|//.*\n|\n)*(using |namespace )")]
    private static partial Regex WholeFile();

    [GeneratedRegex(@"^(?=[^\n#])", RegexOptions.Multiline)]
    private static partial Regex LineStart();
}
