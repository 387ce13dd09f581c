namespace Pairs.HR1007.Squares.Before;

[Pair("A list with one item for each of an array's", Sizes = [2, 30, 1000], Target = 1.4)]
internal sealed class Workload(int size)
{
    private readonly int[] numbers = Inputs.Ints(size);

    public int Run() => Numbers.Squares(numbers).Count;
}

internal static class Numbers
{
    public static List<long> Squares(int[] numbers)
    {
        var squares = new List<long>();
        foreach (int number in numbers)
        {
            squares.Add((long)number * number);
        }

        return squares;
    }
}
