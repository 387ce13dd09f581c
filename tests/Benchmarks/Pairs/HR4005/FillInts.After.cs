namespace Pairs.HR4005.FillInts.After;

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
        Array.Fill(slots, marker, 0, slots.Length);
    }
}
