using System.Numerics;

namespace Pairs.HR4007.SetBits.After;

[Pair("Count the set bits of 64 masks, by bits set in each", Sizes = [1, 8, 32], Target = 3.0)]
internal sealed class Workload(int size)
{
    private readonly ulong[] masks = Inputs.Many(64, random => ((1UL << size) - 1) << random.Next(32));

    public int Run()
    {
        int total = 0;
        foreach (ulong mask in masks)
        {
            total += Masks.CountOnes(mask);
        }

        return total;
    }
}

internal static class Masks
{
    public static int CountOnes(ulong mask)
    {
        int count = BitOperations.PopCount(mask);

        return count;
    }
}
