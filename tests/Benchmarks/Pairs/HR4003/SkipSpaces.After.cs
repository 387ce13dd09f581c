namespace Pairs.HR4003.SkipSpaces.After;

[Pair("Skip leading spaces", Sizes = [4, 30, 1000])]
internal sealed class Workload(int size)
{
    private readonly string line = new string(' ', size) + "x";

    public int Run() => Lexer.SkipSpaces(line, 0);
}

internal static class Lexer
{
    public static int SkipSpaces(string line, int position)
    {
        if (position < line.Length && position >= 0)
        {
            int offset = line.AsSpan(position).IndexOfAnyExcept(' ');
            position = offset >= 0 ? position + offset : line.Length;
        }
        else
        {
            while (position < line.Length && line[position] == ' ')
            {
                position++;
            }
        }

        return position;
    }
}
