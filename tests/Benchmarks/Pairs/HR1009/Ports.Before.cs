namespace Pairs.HR1009.Ports.Before;

[Pair("An array of eight `int`s, 100 times")]
internal sealed class Workload
{
    private static readonly int[] Reserved = [20, 22, 25, 53, 80, 110, 143, 443];
    private readonly int[] ports = Inputs.Ints(100, max: 500);

    public int Run()
    {
        int count = 0;
        foreach (int port in ports)
        {
            count += Reserved.Contains(port) ? 1 : 0;
        }

        return count;
    }
}
