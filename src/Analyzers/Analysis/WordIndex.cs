using System.Globalization;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Where each word of a text starts: a hash table that holds no strings, filled in one pass.</summary>
internal sealed class WordIndex
{
    /// <summary>Stands for every word with a <c>\u</c> escape, which may spell anything.</summary>
    public const int Escaped = 0;

    /// <summary>Each word has three numbers: its hash, its start, and the entry before it in its bucket.</summary>
    private const int Stride = 3;

    private readonly int[] _buckets;
    private readonly int[] _entries;
    private readonly int _end;

    [MethodImpl(Operations.Hot)]
    public WordIndex(string text, int offset)
    {
        var (buckets, entries, next) = (new int[(text.Length / 16) + 1], new int[Stride * ((text.Length / 8) + 2)], Stride);
        for (int end = 0; end < text.Length; end++)
        {
            int start = end, hash = 0;
            for (; end < text.Length && IsWordPart(text[end]); end++)
            {
                hash = Add(hash, text[end]);
            }

            if (end > start)
            {
                if (next == entries.Length)
                {
                    Array.Resize(ref entries, 2 * next);
                }

                hash = text[start] is 'u' or 'U' && start > 0 && text[start - 1] == '\\' ? Escaped : hash;
                ref int latest = ref buckets[(uint)hash % (uint)buckets.Length];
                (entries[next], entries[next + 1], entries[next + 2], latest) = (hash, offset + start, latest, next);
                next += Stride;
            }
        }

        (_buckets, _entries, _end) = (buckets, entries, next);
    }

    public static int HashOf(string word)
    {
        int hash = 0;
        foreach (char character in word)
        {
            hash = Add(hash, character);
        }

        return hash;
    }

    /// <summary>A position in each word that may be this one, in order. The caller has to check them.</summary>
    public int[] Candidates(string word)
    {
        List<int>? starts = null;
        Collect(HashOf(word), ref starts);
        Collect(Escaped, ref starts);
        starts?.Sort();
        return starts?.ToArray() ?? [];
    }

    /// <summary>Adds <paramref name="owner"/> to the list of each hash that the text may have a word for.</summary>
    [MethodImpl(Operations.Hot)]
    public void AddTo(Dictionary<int, List<Names>> wanted, Names owner)
    {
        for (int entry = Stride; entry < _end; entry += Stride)
        {
            if (wanted.TryGetValue(_entries[entry], out var owners) && (owners.Count == 0 || owners[owners.Count - 1] != owner))
            {
                owners.Add(owner);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsWordPart(char character) =>
        character < 0x80 ? character is (>= 'a' and <= 'z') or (>= 'A' and <= 'Z') or (>= '0' and <= '9') or '_' : SyntaxFacts.IsIdentifierPartCharacter(character);

    /// <summary>The language leaves formatting characters out of a name.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Add(int hash, char character) =>
        character >= 0x80 && CharUnicodeInfo.GetUnicodeCategory(character) == UnicodeCategory.Format ? hash : unchecked((hash * 31) + character);

    private void Collect(int hash, ref List<int>? starts)
    {
        for (int entry = _buckets[(uint)hash % (uint)_buckets.Length]; entry != 0; entry = _entries[entry + 2])
        {
            if (_entries[entry] == hash)
            {
                (starts ??= []).Add(_entries[entry + 1]);
            }
        }
    }
}
