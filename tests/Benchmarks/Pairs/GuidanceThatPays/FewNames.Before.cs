namespace Pairs.GuidanceThatPays.FewNames.Before;

[Pair("A pattern for a `HashSet` of four constant strings, 100 times")]
internal sealed class Workload
{
    private static readonly HashSet<string> SafeMethods = ["GET", "HEAD", "OPTIONS", "TRACE"];
    private readonly string[] requests = Inputs.Many(100, random => new string("GET POST HEAD PUT TRACE DELETE".Split()[random.Next(6)]));

    public int Run()
    {
        int safe = 0;
        foreach (string method in requests)
        {
            if (SafeMethods.Contains(method))
                safe++;
        }

        return safe;
    }
}
