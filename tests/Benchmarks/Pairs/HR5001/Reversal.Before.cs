using System.Runtime.Intrinsics.X86;

namespace Pairs.HR5001.Reversal.Before;

[Pair("Reverse `int` values", Sizes = [30, 1000], Target = 1.0)]
internal sealed class Workload(int size)
{
    private readonly int[] values = Inputs.Ints(size);

    public void Run() => Order.Reverse(values);

    public int[] Result() => values;
}

internal static class Order
{
    public static unsafe void Reverse(Span<int> values)
    {
        fixed (int* start = values)
        {
            int* low = start, high = start + values.Length;
            if (Sse2.IsSupported)
            {
                for (; high - low >= 8; low += 4, high -= 4)
                {
                    var first = Sse2.LoadVector128(low);
                    var last = Sse2.LoadVector128(high - 4);
                    Sse2.Store(low, Sse2.Shuffle(last, 0b00_01_10_11));
                    Sse2.Store(high - 4, Sse2.Shuffle(first, 0b00_01_10_11));
                }
            }

            for (; low < --high; low++)
            {
                (*low, *high) = (*high, *low);
            }
        }
    }
}
