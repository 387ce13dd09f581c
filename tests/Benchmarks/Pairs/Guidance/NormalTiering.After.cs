namespace Pairs.Guidance.NormalTiering.After;

internal sealed class Workload
{
    private readonly byte[] data = Inputs.Bytes(1000);

    public uint Run() => Hash(data);

    private static uint Hash(byte[] data)
    {
        uint hash = 17;
        foreach (byte next in data)
            hash = (hash * 31) + next;
        return hash;
    }
}
