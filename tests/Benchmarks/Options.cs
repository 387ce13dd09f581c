namespace Headroom.Benchmarks;

/// <summary>The arguments that follow a command.</summary>
internal sealed class Options
{
    public const string Quick = "--quick";
    public const string Rough = "--rough";
    public const string Record = "--record";
    public const string Net8 = "--net8";

    private readonly HashSet<string> flags = [];
    private readonly string? net8Root;

    public Options(string[] arguments, params string[] allowed)
    {
        var filters = new List<string>();
        for (int i = 0; i < arguments.Length; i++)
        {
            string argument = arguments[i];
            if (!argument.StartsWith('-'))
            {
                filters.Add(argument);
            }
            else if (!allowed.Contains(argument))
            {
                string choices = string.Join(", ", allowed);
                throw new BenchmarkException($"'{argument}' is not an option of this command. It takes: {choices}.");
            }
            else if (argument == Net8)
            {
                net8Root = ++i < arguments.Length
                    ? arguments[i]
                    : throw new BenchmarkException($"{Net8} needs the folder that holds .NET 8's dotnet.");
            }
            else
            {
                flags.Add(argument);
            }
        }

        Pairs = Pair.Select(filters);
    }

    public List<Pair> Pairs { get; }

    public bool Has(string flag) => flags.Contains(flag);

    /// <summary>This runtime, and .NET 8 if it is installed. A rough run takes .NET 8 only when asked to.</summary>
    public List<Host> FindHosts()
    {
        bool wantsNet8 = net8Root is not null || !Has(Rough);
        return wantsNet8 && Host.FindNet8(net8Root) is { } net8 ? [Host.Current, net8] : [Host.Current];
    }
}
