using System.Numerics;

namespace Pairs.HR4007.SetBits.ByHand;

internal sealed class Workload(int size)
{
    private readonly ulong[] masks = Inputs.Many(64, random => ((1UL << size) - 1) << random.Next(32));

    public int Run()
    {
        int total = 0;
        foreach (ulong mask in masks)
        {
            total += BitOperations.PopCount(mask);
        }

        return total;
    }
}
