using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>The pattern of a <c>Split</c> that only says which characters part the pieces.</summary>
/// <param name="Characters">Those characters. Empty for white space, as <c>string.Split</c> has it.</param>
internal sealed record Separators(string Characters)
{
    /// <summary>The options that mean nothing to one character or a run of them.</summary>
    private const RegexOptions Understood = RegexOptions.Compiled | RegexOptions.CultureInvariant
        | RegexOptions.Singleline | RegexOptions.Multiline | RegexOptions.ExplicitCapture;

    private const string Escaped = @"\\[ -/:-@\[-^`{-~tnrfv]";

    /// <summary><c>\s</c>, a character, or a class that lists a few, alone or with a <c>+</c>.</summary>
    private static readonly Regex Shape = new(
        $@"\A(?:\\s|\[\\s\]|(?<one>{Escaped}|[ ,;:/_=-])|\[(?<one>{Escaped}|[^\\^\[\]-]){{1,8}}\])(?<run>\+)?\z");

    /// <summary>The filter of empty pieces that goes, with a <c>ToArray</c> after it. Null if none does.</summary>
    public SyntaxNode? DroppedFilter { get; init; }

    /// <summary>Null unless <c>string.Split</c> gives the same pieces, but for empty ones that nothing sees.</summary>
    public static Separators? Of(SingleSearch search, RuleContext context)
    {
        if (Parse(search.Definition) is not var (characters, takesRuns))
        {
            return null;
        }

        var pieces = search.Call.Operation;
        if (takesRuns && !EmptyPieces.AreSkipped(pieces))
        {
            return null;
        }

        // The overloads with options take white space or one character without a new array.
        bool takesOptions = characters.Length == 0
            || (characters.Length == 1 && context.Supports(Capability.PlainTextSearch, pieces.Syntax));
        return new(characters)
        {
            DroppedFilter = takesOptions ? EmptyPieces.DroppableFilter(pieces, characters.Length == 0, context) : null,
        };
    }

    private static (string Characters, bool TakesRuns)? Parse(RegexCall definition)
    {
        if (definition is not { Pattern: { } argument, Timeout: null, FixedOptions: { } options }
            || (options & ~Understood) != 0)
        {
            return null;
        }

        if (FixedValues.Of(argument) is not string pattern || FixedValues.NamesConstant(argument))
        {
            return null;
        }

        var shape = Shape.Match(pattern);
        var characters = shape.Groups["one"].Captures.Cast<Capture>().Select(one => Regex.Unescape(one.Value));
        return shape.Success ? (string.Concat(characters.Distinct()), shape.Groups["run"].Success) : null;
    }
}
