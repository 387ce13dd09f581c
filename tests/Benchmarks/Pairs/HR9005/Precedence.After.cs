namespace Pairs.HR9005.Precedence.After;

[Pair("A new object with a dictionary of five items, for one lookup", Target = 18)]
internal sealed class Workload
{
    private readonly char sign = '*';

    public int Run() => new Parser().PrecedenceOf(sign);
}

internal sealed class Parser
{
    private static readonly Dictionary<char, int> levels = new() { ['+'] = 1, ['-'] = 1, ['*'] = 2, ['/'] = 2, ['^'] = 3 };

    public int PrecedenceOf(char sign) => levels[sign];
}
