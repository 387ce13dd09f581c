using System.Collections.Concurrent;
using System.Text;

namespace Headroom.Analyzers.Semantics;

/// <summary>Tells the files that a host could not save again without changing text that no fix touched.</summary>
/// <remarks>
/// A file that is not valid UTF-8 reaches the compiler through a fallback code page, and <c>dotnet format</c> with
/// U+FFFD for each bad byte. Both must give the same answer, or the build would warn of what is never fixed.
/// </remarks>
internal sealed class Encodings
{
    /// <summary>The noncharacters that stand for line breaks and tabs while a fix is put together.</summary>
    public const string StandIns = "\uFDD0\uFDD1\uFDD2";

    private const char Replacement = '\uFFFD';

    private static readonly char[] Separators = ['/', '\\'];

    private readonly ConcurrentDictionary<SyntaxTree, string?> _problems = new();

    /// <summary>Why one of the files that a finding's fix edits must be left alone, or null.</summary>
    public static string? Problem(Finding finding, RuleContext context) =>
        finding.OtherEditedFiles.Prepend(finding.Location.SourceTree!)
            .Select(file => Problem(file, context))
            .FirstOrDefault(problem => problem is not null);

    public static string? Problem(SyntaxTree file, RuleContext context) =>
        context.Project.Shared(_ => new Encodings())._problems.GetOrAdd(file, _ => Examine(file, context));

    /// <summary>Whether saving a file would keep each character of some new text.</summary>
    public static bool CanHold(SourceText file, string text) =>
        file.Encoding is not { } encoding || text.All(IsAscii) || RoundTrips(text, encoding);

    private static string? Examine(SyntaxTree file, RuleContext context)
    {
        var text = file.GetText(context.Cancellation);
        string content = text.ToString();
        string name = file.FilePath.Substring(file.FilePath.LastIndexOfAny(Separators) + 1);
        if (content.IndexOf(Replacement) >= 0 || !IsDecodedAlikeByAllHosts(text, content, context.Settings))
        {
            return $"'{name}' is not valid UTF-8 or holds U+FFFD, so saving a fix could destroy its text";
        }

        return content.IndexOfAny([.. StandIns]) < 0 ? null : $"'{name}' holds Unicode noncharacters";
    }

    private static bool IsDecodedAlikeByAllHosts(SourceText text, string content, Settings settings)
    {
        if (text.Encoding is null or UTF8Encoding or UnicodeEncoding or UTF32Encoding)
        {
            return true;
        }

        // The checksum is that of the bytes that were read. A code page may lack some, or spell a character two ways.
        var saved = SourceText.From(content, text.Encoding, text.ChecksumAlgorithm);
        bool needsNoGuess = settings.NamesCodePage || content.All(IsAscii);
        return needsNoGuess && saved.GetChecksum().SequenceEqual(text.GetChecksum());
    }

    private static bool IsAscii(char character) => character < 128;

    private static bool RoundTrips(string text, Encoding encoding)
    {
        try
        {
            return encoding.GetString(encoding.GetBytes(text)) == text;
        }
        catch (EncoderFallbackException)
        {
            return false;
        }
    }
}
