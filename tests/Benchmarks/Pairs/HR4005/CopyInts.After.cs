namespace Pairs.HR4005.CopyInts.After;

[Pair("Copy ints at offsets, assuming valid indexes", Sizes = [4, 30, 1000],
    Setting = "headroom_assume_valid_indexes = true")]
internal sealed class Workload(int size)
{
    private readonly int[] source = Inputs.Ints(size + 4), target = new int[size + 8];

    public void Run() => Samples.Copy(source, 4, target, 8, size);

    public int[] Result() => target;
}

internal static class Samples
{
    public static void Copy(int[] source, int from, int[] target, int to, int count)
    {
        if (count >= 16 && source != target)
        {
            Array.Copy(source, from, target, to, count);
        }
        else
        {
            for (int i = 0; i < count; i++)
            {
                target[to + i] = source[from + i];
            }
        }
    }
}
