namespace Pairs.HR4005.FillInts.ByHand;

internal sealed class Workload(int size)
{
    private readonly int[] slots = new int[size];

    public void Run() => slots.AsSpan().Fill(-1);

    public int[] Result() => slots;
}
