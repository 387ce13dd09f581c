using System.Text;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>What the source generator rejects, cannot turn into code, or treats otherwise than <c>Regex</c>.</summary>
internal static class GeneratorLimits
{
    private const RegexOptions NonBacktracking = (RegexOptions)0x400;

    /// <summary>The only letters whose other case depends on the culture.</summary>
    private const string DottedAndDotlessI = "iI\u0130\u0131";

    /// <summary>The generator gives up on a tree that is 40 nodes deep, and a group may add four.</summary>
    private const int MaxGroupDepth = 9;

    /// <summary>A longer pattern gives a method too large for the JIT to optimise.</summary>
    private const int MaxPatternLength = 5000;

    /// <summary>The pattern's tree, or null if the generator would reject it or only wrap the interpreter.</summary>
    public static PatternNode? Parse(string pattern, RegexOptions options)
    {
        if (pattern.Length > MaxPatternLength || options.HasFlag(NonBacktracking) || BreaksGeneratedComment(pattern))
        {
            return null;
        }

        var tree = PatternParser.Parse(pattern, options, MaxGroupDepth);
        return tree is null || tree.Has(IsBackreferenceIgnoringCase) ? null : tree;
    }

    /// <summary>Whether the interpreter consults the current culture. Generated code never does.</summary>
    public static bool DependsOnCulture(PatternNode pattern) => pattern.Has(node =>
        node.Kind == PatternKind.Character
        && node.Options.HasFlag(RegexOptions.IgnoreCase)
        && !node.Options.HasFlag(RegexOptions.CultureInvariant)
        && DottedAndDotlessI.Select(node.Matches).Distinct().Count() > 1);

    /// <summary>The generator's part is in another file, and repeats the header's type parameters as written.</summary>
    public static bool CanExtend(TypeDeclarationSyntax type) =>
        !type.Modifiers.Any(SyntaxKind.FileKeyword)
        && !Directives.TriviaNearDirectives(type, TextSpan.FromBounds(type.FullSpan.Start, type.Keyword.SpanStart))
            .Any(trivia => Directives.LastHiddenToken(trivia).Text == "file")
        && type.TypeParameterList?.Parameters.Any(parameter => parameter.AttributeLists.Any()) != true
        && type.TypeParameterList?.ContainsDirectives != true;

    private static bool IsBackreferenceIgnoringCase(PatternNode node) =>
        node.Kind == PatternKind.Backreference && node.Options.HasFlag(RegexOptions.IgnoreCase);

    /// <summary>The generator copies the pattern into a documentation comment.</summary>
    private static bool BreaksGeneratedComment(string pattern)
    {
        bool endsLine = pattern.Any(character => character is '\u0085' or '\u2028' or '\u2029');
        bool isNotXml = pattern.Any(character => character is '\uFFFE' or '\uFFFF');
        bool hasHalfOfPair = Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(pattern)) != pattern;
        return endsLine || isNotXml || hasHalfOfPair;
    }
}
