using System.Globalization;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Where each word of a text starts: a list of hashes that holds no strings, filled in one pass.</summary>
internal sealed class WordIndex
{
    /// <summary>Stands for every word with a <c>\u</c> escape, which may spell anything.</summary>
    public const int Escaped = 0;

    /// <summary>Each word has two numbers: its hash and its start.</summary>
    private const int Stride = 2;

    /// <summary>Up to so many words are searched one by one. More get a hash table, once a word is sought.</summary>
    private const int MostScanned = 256;

    /// <summary>Takes a small text's entries until their number is known.</summary>
    [ThreadStatic]
    private static int[]? _scratch;

    private readonly int[] _entries;
    private readonly int _end;

    [MethodImpl(Operations.Hot)]
    public WordIndex(SourceText text, TextSpan span)
    {
        var (entries, next) = (_scratch ??= new int[Stride * 4096], 0);
        var (buffer, hash, start, before) = (Words.Buffer, 0, -1, ' ');
        for (int offset = span.Start; offset <= span.End; offset += buffer.Length)
        {
            int count = Math.Min(buffer.Length, span.End - offset);
            text.CopyTo(offset, buffer, 0, count);
            if (count < buffer.Length)
            {
                // This ends the last word.
                buffer[count++] = ' ';
            }

            for (int i = 0; i < count; i++)
            {
                char character = buffer[i];
                if (IsWordPart(character))
                {
                    start = start < 0 ? offset + i : start;
                    hash = Add(hash, character);
                    continue;
                }

                if (start >= 0)
                {
                    if (next == entries.Length)
                    {
                        // The rest of the text is taken to be a little denser.
                        Array.Resize(ref entries, Stride * (int)((long)next / Stride * span.Length / (offset + i - span.Start) * 9 / 8));
                    }

                    (entries[next], entries[next + 1]) = (before == '\\' && text[start] is 'u' or 'U' ? Escaped : hash, start);
                    (next, hash, start) = (next + Stride, 0, -1);
                }

                before = character;
            }
        }

        (_entries, _end) = (entries == _scratch ? entries.AsSpan(0, next).ToArray() : entries, next);
    }

    /// <summary>The hash table: for each word the one before it in its bucket, and then each bucket's last word. Words count from 1.</summary>
    private int[] Links => field ??= Link();

    private int Count => _end / Stride;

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
    /// <param name="sieve">True at the low bits of each wanted hash, which spares most words the lookup. Its length is a power of two.</param>
    [MethodImpl(Operations.Hot)]
    public void AddTo(Dictionary<int, List<Names>> wanted, bool[] sieve, Names owner)
    {
        for (int entry = 0; entry < _end; entry += Stride)
        {
            if (sieve[_entries[entry] & (sieve.Length - 1)] && wanted.TryGetValue(_entries[entry], out var owners)
                && (owners.Count == 0 || owners[owners.Count - 1] != owner))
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

    private int BucketOf(int hash) => Count + (int)((uint)hash % (uint)(Count / 4));

    [MethodImpl(Operations.Hot)]
    private int[] Link()
    {
        var links = new int[Count + (Count / 4)];
        for (int word = 0; word < Count; word++)
        {
            ref int last = ref links[BucketOf(_entries[word * Stride])];
            (links[word], last) = (last, word + 1);
        }

        return links;
    }

    [MethodImpl(Operations.Hot)]
    private void Collect(int hash, ref List<int>? starts)
    {
        var links = Count > MostScanned ? Links : null;
        for (int word = (links?[BucketOf(hash)] ?? Count) - 1; word >= 0; word = (links?[word] ?? word) - 1)
        {
            if (_entries[word * Stride] == hash)
            {
                (starts ??= []).Add(_entries[(word * Stride) + 1]);
            }
        }
    }
}
