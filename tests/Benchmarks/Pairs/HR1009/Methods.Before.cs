namespace Pairs.HR1009.Methods.Before;

[Pair("A `HashSet` of four strings, 100 times", Example = true, Target = 2.8)]
internal sealed class Workload
{
    private readonly string[] requests =
        Inputs.Many(100, random => new string("GET POST HEAD PUT TRACE DELETE".Split()[random.Next(6)]));

    public int Run() => Requests.CountSafe(requests);
}

internal static class Requests
{
    private static readonly HashSet<string> SafeMethods = ["GET", "HEAD", "OPTIONS", "TRACE"];

    public static int CountSafe(string[] methods)
    {
        int safe = 0;
        foreach (string method in methods)
        {
            safe += SafeMethods.Contains(method) ? 1 : 0;
        }

        return safe;
    }
}
