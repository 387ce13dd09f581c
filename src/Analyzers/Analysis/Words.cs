using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Reads source as plain text, which needs no parser and is far faster than walking syntax.</summary>
internal static class Words
{
    [ThreadStatic]
    private static char[]? _buffer;

    /// <summary>A text is copied here a piece at a time, so that a large file costs no memory.</summary>
    private static char[] Buffer => _buffer ??= new char[8192];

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

    /// <summary>Where a piece of text occurs, comments and literals included.</summary>
    public static List<int> Positions(string piece, string text)
    {
        var positions = new List<int>();
        for (int at = 0; (at = text.IndexOf(piece, at, StringComparison.Ordinal)) >= 0; at += piece.Length)
        {
            positions.Add(at);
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
    public static bool Occurs(string word, SyntaxTree tree)
    {
        var (text, buffer) = (tree.GetText(), Buffer);
        for (int start = 0; start < text.Length; start += Math.Max(1, buffer.Length - word.Length))
        {
            int count = Math.Min(buffer.Length, text.Length - start);
            text.CopyTo(start, buffer, 0, count);
            if (word.Length > buffer.Length / 2 || buffer.AsSpan(0, count).IndexOf(word.AsSpan()) >= 0)
            {
                return true;
            }
        }

        return false;
    }
}
