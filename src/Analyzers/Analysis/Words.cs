using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Reads source as plain text, which needs no parser and is far faster than walking syntax.</summary>
internal static class Words
{
    [ThreadStatic]
    private static char[]? _buffer;

    /// <summary>A text is copied here a piece at a time, so that a large file costs no memory.</summary>
    public static char[] Buffer => _buffer ??= new char[8192];

    /// <summary>The identifiers and keywords in a text.</summary>
    public static IEnumerable<string> In(string text)
    {
        for (int start = 0, end = 0; end <= text.Length; end++)
        {
            if (end == text.Length || !SyntaxFacts.IsIdentifierPartCharacter(text[end]))
            {
                if (end > start)
                {
                    yield return text.Substring(start, end - start);
                }

                start = end + 1;
            }
        }
    }

    /// <summary>Where a short piece of text occurs, comments and literals included.</summary>
    public static List<int> Positions(string piece, SourceText text, int most = int.MaxValue)
    {
        var (positions, buffer) = (new List<int>(), Buffer);

        // The pieces overlap by one character too few to hold a whole match.
        for (int start = 0; start < text.Length && positions.Count < most; start += buffer.Length - piece.Length + 1)
        {
            int count = Math.Min(buffer.Length, text.Length - start);
            text.CopyTo(start, buffer, 0, count);
            for (int at = 0; positions.Count < most && buffer.AsSpan(at, count - at).IndexOf(piece.AsSpan()) is >= 0 and var gap; at++)
            {
                at += gap;
                positions.Add(start + at);
            }
        }

        return positions;
    }

    /// <summary>Whether the code may have a comma between square brackets. A literal, comment or directive there may hide one, so it counts too.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool HasCommaInBrackets(SyntaxNode node)
    {
        var (text, buffer, span, depth) = (node.SyntaxTree.GetText(), Buffer, node.Span, 0);
        for (int start = span.Start; start < span.End; start += buffer.Length)
        {
            int count = Math.Min(buffer.Length, span.End - start);
            text.CopyTo(start, buffer, 0, count);
            for (int i = 0; i < count; i++)
            {
                char character = buffer[i];
                depth += character == '[' ? 1 : character == ']' && depth > 0 ? -1 : 0;
                if (depth > 0 && character is ',' or '"' or '\'' or '/' or '#')
                {
                    return true;
                }
            }
        }

        return false;
    }

    /// <summary>Whether the word occurs anywhere, comments included.</summary>
    public static bool Occurs(string word, SyntaxTree tree) => word.Length > Buffer.Length / 2 || Positions(word, tree.GetText(), most: 1).Count > 0;
}
