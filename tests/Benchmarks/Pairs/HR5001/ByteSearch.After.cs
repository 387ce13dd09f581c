using System.Numerics;
using System.Runtime.Intrinsics;

namespace Pairs.HR5001.ByteSearch.After;

[Pair("Find a byte", Sizes = [30, 1000], Target = 1.0, Example = true)]
internal sealed class Workload(int size)
{
    private readonly byte[] line = [.. Inputs.Bytes(size - 1, min: 32), (byte)'\n'];

    public int Run() => Bytes.Find(line, (byte)'\n');
}

internal static class Bytes
{
    public static unsafe int Find(ReadOnlySpan<byte> data, byte value)
    {
        int i = 0;
        fixed (byte* start = data)
        {
            if (Vector128.IsHardwareAccelerated)
            {
                var wanted = Vector128.Create(value);
                for (; i <= data.Length - 16; i += 16)
                {
                    int hits = (int)Vector128.Equals(Vector128.Load(start + i), wanted).ExtractMostSignificantBits();
                    if (hits != 0)
                    {
                        return i + BitOperations.TrailingZeroCount(hits);
                    }
                }
            }

            while (i < data.Length && start[i] != value)
            {
                i++;
            }
        }

        return i < data.Length ? i : -1;
    }
}
