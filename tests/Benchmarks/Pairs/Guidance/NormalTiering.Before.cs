using System.Runtime.CompilerServices;

namespace Pairs.Guidance.NormalTiering.Before;

[Pair("Remove `AggressiveOptimization` from a loop that a profile cannot help")]
internal sealed class Workload
{
    private readonly byte[] data = Inputs.Bytes(1000);

    public uint Run() => Hash(data);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static uint Hash(byte[] data)
    {
        uint hash = 17;
        foreach (byte next in data)
            hash = (hash * 31) + next;
        return hash;
    }
}
