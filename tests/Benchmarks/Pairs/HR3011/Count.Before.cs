namespace Pairs.HR3011.Count.Before;

[Pair("A name and a number", Target = 1.3)]
internal sealed class Workload
{
    private readonly string name = Inputs.Text(8);

    public string Run() => Carts.Describe(name, name.Length);
}

internal static class Carts
{
    public static string Describe(string name, int count) => string.Format("{0} has {1} items", name, count);
}
