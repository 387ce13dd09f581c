using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Workloads;

/// <summary>What a run wrote to one stream, which may be far too much to keep.</summary>
/// <param name="Hash">The same for the same text from any copy of the tree.</param>
/// <param name="Excerpt">The first line that speaks of an error, or else the last line.</param>
internal sealed partial record Printed(string Hash, string? Excerpt)
{
    private const int LongestExcerpt = 200;

    /// <summary>Reads to the end of the stream, or until it is told to stop.</summary>
    public static async Task<Printed> ReadAsync(Stream stream, Scratch scratch, CancellationToken stop)
    {
        var copyName = new Regex($@"{Regex.Escape(Path.GetFileName(scratch.Folder))}[\\/]+\w+\.\w+");
        using var hash = IncrementalHash.CreateHash(HashAlgorithmName.SHA256);

        // Each byte is one character, so that binary output is told apart too.
        using var reader = new StreamReader(stream, Encoding.Latin1, detectEncodingFromByteOrderMarks: false);
        string? error = null, last = null;
        try
        {
            while (await reader.ReadLineAsync(stop) is { } line)
            {
                hash.AppendData(Encoding.Latin1.GetBytes($"{copyName.Replace(line, "")}\n"));
                error ??= Error().IsMatch(line) ? line : null;
                last = string.IsNullOrWhiteSpace(line) ? last : line;
            }
        }
        catch (OperationCanceledException)
        {
            // A process in the background keeps the stream open.
        }

        return new(Convert.ToHexString(hash.GetHashAndReset()), (error ?? last) is { } shown ? Shorten(shown) : null);
    }

    private static string Shorten(string line) =>
        Encoding.UTF8.GetString(Encoding.Latin1.GetBytes(line[..Math.Min(line.Length, LongestExcerpt)])).Trim();

    [GeneratedRegex("error|exception|fail", RegexOptions.IgnoreCase)]
    private static partial Regex Error();
}
