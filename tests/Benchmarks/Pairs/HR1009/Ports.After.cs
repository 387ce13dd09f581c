namespace Pairs.HR1009.Ports.After;

[Pair("An array of eight `int`s, 100 times")]
internal sealed class Workload
{
    private readonly int[] ports = Inputs.Ints(100, max: 500);

    public int Run()
    {
        int count = 0;
        foreach (int port in ports)
        {
            count += port is 20 or 22 or 25 or 53 or 80 or 110 or 143 or 443 ? 1 : 0;
        }

        return count;
    }
}
