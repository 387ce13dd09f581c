namespace Pairs.Guidance.SliceToEnd.After;

internal sealed class Workload
{
    private readonly byte[] records = Inputs.Bytes(400);

    public int Run()
    {
        int total = 0;
        for (ReadOnlySpan<byte> rest = records; rest.Length >= 4; rest = rest.Slice(4))
            total += rest[0];
        return total;
    }
}
