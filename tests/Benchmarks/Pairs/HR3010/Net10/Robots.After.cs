using System.Buffers;

namespace Pairs.HR3010.Robots.After;

[Pair("The same, ignoring case", Sizes = [12, 40, 1000], Target = 1.5)]
internal sealed class Workload(int size)
{
    private readonly string agent = Inputs.Text(size);

    public bool Run() => Agents.IsRobot(agent);
}

internal static class Agents
{
    private static readonly SearchValues<string> AgentKeywords = SearchValues.Create(
        ["robot", "spider", "crawl", "slurp"],
        StringComparison.OrdinalIgnoreCase);

    public static bool IsRobot(string agent) =>
        agent.AsSpan(0, agent.Length).ContainsAny(AgentKeywords);
}
