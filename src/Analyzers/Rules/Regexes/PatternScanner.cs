using System.Text;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>Reads from a valid pattern the few traits that decide whether it can be generated. Where it cannot tell, it says that the trait is there.</summary>
internal sealed class PatternScanner
{
    /// <summary>The only letters whose other case depends on the culture.</summary>
    private const string DottedAndDotless = "iI\u0130\u0131";

    /// <summary>The generator gives up on a tree that is 40 nodes deep, and a group may add four.</summary>
    private const int DeepestGroup = 9;

    /// <summary>A longer pattern gives a method too large for the JIT to optimise.</summary>
    private const int LongestPattern = 5000;

    private readonly string _pattern;
    private int _position, _deepest;
    private bool _ignoresCase, _ignoresSpace, _hasBackreference, _mayMatchI;

    private PatternScanner(string pattern, RegexOptions options)
    {
        _pattern = pattern;
        _ignoresCase = options.HasFlag(RegexOptions.IgnoreCase);
        _ignoresSpace = options.HasFlag(RegexOptions.IgnorePatternWhitespace);
        Scan();

        // A bracket in a comment throws the scan off.
        bool hasComments = _ignoresSpace && pattern.Contains('#');
        _ignoresCase |= hasComments && pattern.Split(["(?"], StringSplitOptions.None).Skip(1).Any(group => group.TakeWhile(IsOption).Any(option => option is 'i' or 'I'));
        DependsOnCulture = _ignoresCase && (_mayMatchI || hasComments) && !options.HasFlag(RegexOptions.CultureInvariant);
    }

    public bool DependsOnCulture { get; }

    /// <summary>The traits of a pattern that the generator turns into code, or null if it would reject it or only wrap the interpreter.</summary>
    public static PatternScanner? ForGenerator(string pattern, RegexOptions options)
    {
        const RegexOptions NonBacktracking = (RegexOptions)0x400;
        if (pattern.Length > LongestPattern || options.HasFlag(NonBacktracking) || BreaksGeneratedComment(pattern) || !IsValid(pattern, options))
        {
            return null;
        }

        var traits = new PatternScanner(pattern, options);
        return traits._deepest > DeepestGroup || (traits._ignoresCase && traits._hasBackreference) ? null : traits;
    }

    /// <summary>The text that a pattern matches, if it has nothing but plain and escaped characters.</summary>
    public static string? PlainText(string pattern)
    {
        const string Letters = "tnrfvae", Controls = "\t\n\r\f\v\a\u001b";
        var text = new StringBuilder();
        for (int i = 0; i < pattern.Length; i++)
        {
            char next = i + 1 < pattern.Length ? pattern[i + 1] : 'Q';
            if (pattern[i] == '[' && i + 2 < pattern.Length && pattern[i + 2] == ']' && next is not ('^' or '\\' or ']' or '['))
            {
                text.Append(next);
                i += 2;
            }
            else if (pattern[i] != '\\')
            {
                if (".$^{[(|)*+?".Contains(pattern[i]))
                {
                    return null;
                }

                text.Append(pattern[i]);
            }
            else if (Letters.Contains(next) || (next < 128 && !char.IsLetterOrDigit(next) && next is not ('_' or '<' or '\'')))
            {
                text.Append(Letters.IndexOf(next) is var index and >= 0 ? Controls[index] : next);
                i++;
            }
            else if (Hexadecimal(pattern, i + 1) is var (character, length))
            {
                text.Append(character);
                i += length;
            }
            else
            {
                return null;
            }
        }

        return text.Length > 0 ? text.ToString() : null;
    }

    /// <summary>Reads <c>x41</c> or <c>u0041</c>.</summary>
    private static (char Character, int Length)? Hexadecimal(string pattern, int start)
    {
        int digits = start >= pattern.Length ? 0 : pattern[start] == 'x' ? 2 : pattern[start] == 'u' ? 4 : 0;
        return digits > 0 && start + digits < pattern.Length && pattern.Substring(start + 1, digits) is var number && number.All(Uri.IsHexDigit)
            ? ((char)Convert.ToInt32(number, 16), digits + 1)
            : null;
    }

    /// <summary>The generator copies the pattern into a documentation comment, where some characters end the line, are not XML, or are half of a pair.</summary>
    private static bool BreaksGeneratedComment(string pattern) =>
        pattern.Any(character => character is '\u0085' or '\u2028' or '\u2029' or '\uFFFE' or '\uFFFF')
        || (pattern.Any(char.IsSurrogate) && Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(pattern)) != pattern);

    private static bool IsValid(string pattern, RegexOptions options)
    {
        try
        {
            _ = new Regex(pattern, options & ~RegexOptions.Compiled);
            return true;
        }
        catch (ArgumentException)
        {
            return false;
        }
    }

    private static bool IsOption(char character) => char.IsLetter(character) || character is '-' or '+';

    private char Peek(int ahead = 0) => _position + ahead < _pattern.Length ? _pattern[_position + ahead] : '\0';

    private void Scan()
    {
        for (int depth = 0; _position < _pattern.Length;)
        {
            switch (Peek())
            {
                case '(':
                    _deepest = Math.Max(_deepest, ++depth);
                    ScanGroupOpening();
                    break;
                case ')':
                    depth--;
                    _position++;
                    break;
                case '[':
                    ScanClass();
                    break;
                default:
                    _hasBackreference |= Peek() == '\\' && Peek(1) is (>= '1' and <= '9') or 'k' or '<' or '\'';
                    ScanCharacter();
                    break;
            }
        }
    }

    private void ScanGroupOpening()
    {
        _position++;
        if (Peek() != '?')
        {
            return;
        }

        _position++;
        if (Peek() == '#' || (Peek() is '<' or '\'' && Peek(1) is not ('=' or '!')))
        {
            int end = _pattern.IndexOf(Peek() == '#' ? ')' : Peek() == '<' ? '>' : '\'', _position + 1);
            _position = end < 0 ? _pattern.Length : end;
            return;
        }

        for (; IsOption(Peek()); _position++)
        {
            _ignoresCase |= Peek() is 'i' or 'I';
            _ignoresSpace |= Peek() is 'x' or 'X';
        }
    }

    private void ScanClass()
    {
        _position += Peek(1) == '^' ? 2 : 1;
        for (bool isFirst = true; _position < _pattern.Length && (isFirst || Peek() != ']'); isFirst = false)
        {
            char? low = ScanCharacter();
            if (low is not null && Peek() == '-' && Peek(1) != ']')
            {
                _position++;
                bool subtracts = Peek() == '[';
                char? high = ScanCharacter();
                _mayMatchI |= subtracts || high is null || DottedAndDotless.Any(letter => low <= letter && letter <= high);
            }
            else
            {
                _mayMatchI |= low == '[';
            }
        }

        _position++;
    }

    /// <summary>Passes one character or escape, and returns it unless it stands for a class or is not understood.</summary>
    private char? ScanCharacter()
    {
        char? character = Peek();
        _position++;
        if (character == '\\' && Hexadecimal(_pattern, _position) is var (coded, length))
        {
            character = coded;
            _position += length;
        }
        else if (character == '\\')
        {
            char kind = Peek();
            character = char.IsLetterOrDigit(kind) ? null : kind;

            // An octal or control code, a range from a control character, or a named block.
            _mayMatchI |= char.IsDigit(kind) || kind == 'c' || ("btnrfvae".Contains(kind) && Peek(1) == '-') || (kind is 'p' or 'P' && Peek(2) == 'I');
            _position = kind is 'p' or 'P' ? Math.Max(_position, _pattern.IndexOf('}', _position)) + 1 : _position + (kind == 'c' ? 2 : 1);
        }

        _mayMatchI |= character is { } literal && DottedAndDotless.Contains(literal);
        return character;
    }
}
