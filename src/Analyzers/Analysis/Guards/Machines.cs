using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>A set of the processors of a <see cref="MachineModel"/>, one bit for each. Most code passes one set on unchanged, which costs nothing.</summary>
internal sealed record Machines
{
    /// <summary>The last one is never zero.</summary>
    private readonly ulong[] _words;

    private Machines(ulong[] words)
    {
        int length = words.Length;
        while (length > 0 && words[length - 1] == 0)
        {
            length--;
        }

        Array.Resize(ref words, length);
        _words = words;
    }

    public static Machines None { get; } = new(new ulong[1]);

    public bool IsEmpty => _words.Length == 0;

    public static Machines operator &(Machines left, Machines right) => left.IsWithin(right) ? left : right.IsWithin(left) ? right : Combine(left, right, static (a, b) => a & b);

    public static Machines operator |(Machines left, Machines right) => left.IsWithin(right) ? right : right.IsWithin(left) ? left : Combine(left, right, static (a, b) => a | b);

    public static Machines operator -(Machines left, Machines right) => left.IsWithin(right) ? None : !left.Overlaps(right) ? left : Combine(left, right, static (a, b) => a & ~b);

    /// <param name="bits">In rising order, and at least one.</param>
    public static Machines Of(List<int> bits)
    {
        var words = new ulong[(bits[bits.Count - 1] / 64) + 1];
        foreach (int bit in bits)
        {
            words[bit / 64] |= 1UL << (bit % 64);
        }

        return new(words);
    }

    [MethodImpl(Operations.Hot)]
    public bool Overlaps(Machines other)
    {
        for (int i = 0; i < _words.Length && i < other._words.Length; i++)
        {
            if ((_words[i] & other._words[i]) != 0)
            {
                return true;
            }
        }

        return false;
    }

    [MethodImpl(Operations.Hot)]
    public bool IsWithin(Machines other)
    {
        for (int i = 0; _words != other._words && i < _words.Length; i++)
        {
            if (i == other._words.Length || (_words[i] & ~other._words[i]) != 0)
            {
                return false;
            }
        }

        return true;
    }

    public bool Equals(Machines? other) => other is not null && IsWithin(other) && other.IsWithin(this);

    public override int GetHashCode() => _words.Length;

    [MethodImpl(Operations.Hot)]
    private static Machines Combine(Machines left, Machines right, Func<ulong, ulong, ulong> combine)
    {
        var words = new ulong[Math.Max(left._words.Length, right._words.Length)];
        for (int i = 0; i < words.Length; i++)
        {
            words[i] = combine(i < left._words.Length ? left._words[i] : 0, i < right._words.Length ? right._words[i] : 0);
        }

        return new(words);
    }
}

/// <summary>The machines on which a condition may be true, and those on which it may be false.</summary>
internal sealed record Outcome(Machines WhenTrue, Machines WhenFalse)
{
    /// <summary>Whether the machine alone decides the result.</summary>
    public bool IsDecided => !WhenTrue.Overlaps(WhenFalse);

    /// <summary>Whether some machine can only get one of the results.</summary>
    public bool DependsOnMachine => WhenTrue != WhenFalse && !WhenTrue.IsEmpty && !WhenFalse.IsEmpty;

    public static Outcome operator !(Outcome test) => new(test.WhenFalse, test.WhenTrue);

    public Outcome And(Outcome right) => new(WhenTrue & right.WhenTrue, WhenFalse | (WhenTrue & right.WhenFalse));

    public Outcome Or(Outcome right) => !(!this).And(!right);

    /// <summary>The outcome of a variable that holds either value.</summary>
    public Outcome Either(Outcome other) => new(WhenTrue | other.WhenTrue, WhenFalse | other.WhenFalse);
}
