namespace Pairs.HR3010.Robots.Before;

[Pair("The same, ignoring case", Sizes = [12, 40, 1000], Target = 1.5)]
internal sealed class Workload(int size)
{
    private readonly string agent = Inputs.Text(size);

    public bool Run() => Agents.IsRobot(agent);
}

internal static class Agents
{
    public static bool IsRobot(string agent) =>
        agent.Contains("robot", StringComparison.OrdinalIgnoreCase)
        || agent.Contains("spider", StringComparison.OrdinalIgnoreCase)
        || agent.Contains("crawl", StringComparison.OrdinalIgnoreCase)
        || agent.Contains("slurp", StringComparison.OrdinalIgnoreCase);
}
