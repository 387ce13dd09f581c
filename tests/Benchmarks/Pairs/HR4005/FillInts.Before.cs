namespace Pairs.HR4005.FillInts.Before;

[Pair("Fill an `int[]`", Sizes = [4, 30, 1000], Example = true)]
internal sealed class Workload(int size)
{
    private readonly int[] slots = new int[size];

    public void Run() => Slots.Reset(slots, -1);

    public int[] Result() => slots;
}

internal static class Slots
{
    public static void Reset(int[] slots, int marker)
    {
        for (int i = 0; i < slots.Length; i++)
        {
            slots[i] = marker;
        }
    }
}
