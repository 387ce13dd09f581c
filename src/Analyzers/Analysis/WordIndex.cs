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
    public WordIndex(SourceText text, TextSpan span)
    {
        var (buckets, entries, next) = (new int[(span.Length / 32) + 1], new int[Stride * ((span.Length / 9) + 2)], Stride);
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
                        Array.Resize(ref entries, Stride * (next / 2));
                    }

                    hash = before == '\\' && text[start] is 'u' or 'U' ? Escaped : hash;
                    ref int latest = ref buckets[(uint)hash % (uint)buckets.Length];
                    (entries[next], entries[next + 1], entries[next + 2], latest) = (hash, start, latest, next);
                    (next, hash, start) = (next + Stride, 0, -1);
                }

                before = character;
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
    /// <param name="sieve">True at the low bits of each wanted hash, which spares most words the lookup. Its length is a power of two.</param>
    [MethodImpl(Operations.Hot)]
    public void AddTo(Dictionary<int, List<Names>> wanted, bool[] sieve, Names owner)
    {
        for (int entry = Stride; entry < _end; entry += Stride)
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
