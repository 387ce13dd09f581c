using System.Runtime.Intrinsics;

namespace Pairs.HR5001.Reversal.After;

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
            if (Vector128.IsHardwareAccelerated)
            {
                for (; high - low >= 8; low += 4, high -= 4)
                {
                    var first = Vector128.Load(low);
                    var last = Vector128.Load(high - 4);
                    Vector128.Shuffle(last, Vector128.Create(3, 2, 1, 0)).Store(low);
                    Vector128.Shuffle(first, Vector128.Create(3, 2, 1, 0)).Store(high - 4);
                }
            }

            for (; low < --high; low++)
            {
                (*low, *high) = (*high, *low);
            }
        }
    }
}
