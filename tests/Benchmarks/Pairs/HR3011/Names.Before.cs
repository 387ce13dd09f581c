namespace Pairs.HR3011.Names.Before;

[Pair("Two strings", Target = 2)]
internal sealed class Workload
{
    private readonly string name = Inputs.Text(8);

    public string Run() => Keys.Join(name, name);
}

internal static class Keys
{
    public static string Join(string section, string key) => string.Format("{0}:{1}", section, key);
}
