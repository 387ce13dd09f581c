namespace Pairs.HR4003.SkipSpaces.ByHand;

internal sealed class Workload(int size)
{
    private readonly string line = new string(' ', size) + "x";

    public int Run() => line.AsSpan().IndexOfAnyExcept(' ') is var at and >= 0 ? at : line.Length;
}
