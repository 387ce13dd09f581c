namespace Pairs.HR3007.Digits.After;

[Pair("A buffer of 16 characters, passed on as a span", Target = 2.4, Example = true)]
internal sealed class Workload
{
    private readonly int number = Inputs.Ints(1)[0];

    public int Run() => Numbers.Width(number);
}

internal static class Numbers
{
    public static int Width(int number)
    {
        Span<char> digits = stackalloc char[16];
        return number.TryFormat(digits, out int width) ? width : 0;
    }
}
