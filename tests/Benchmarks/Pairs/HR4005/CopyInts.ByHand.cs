namespace Pairs.HR4005.CopyInts.ByHand;

internal sealed class Workload(int size)
{
    private readonly int[] source = Inputs.Ints(size + 4), target = new int[size + 8];

    public void Run() => Array.Copy(source, 4, target, 8, size);

    public int[] Result() => target;
}
