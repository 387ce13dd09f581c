namespace Pairs.GuidanceThatPays.FewNames.After;

internal sealed class Workload
{
    private readonly string[] requests = Inputs.Many(100, random => new string("GET POST HEAD PUT TRACE DELETE".Split()[random.Next(6)]));

    public int Run()
    {
        int safe = 0;
        foreach (string method in requests)
        {
            if (method is "GET" or "HEAD" or "OPTIONS" or "TRACE")
                safe++;
        }

        return safe;
    }
}
