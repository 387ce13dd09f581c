namespace Pairs.HR9004.Digits.Before;

[Pair("A list of six digits for each number", Sizes = [1, 100], Target = 4)]
internal sealed class Workload(int size)
{
    private readonly int[] numbers = Inputs.Ints(size, min: 100_000);

    public int Run() => Numbers.SumOfMiddleDigits(numbers);
}

internal static class Numbers
{
    public static int SumOfMiddleDigits(int[] numbers)
    {
        int sum = 0;
        foreach (int number in numbers)
        {
            var digits = new List<int>();
            for (int rest = number; rest > 0; rest /= 10)
            {
                digits.Add(rest % 10);
            }

            sum += digits[digits.Count / 2];
        }

        return sum;
    }
}
