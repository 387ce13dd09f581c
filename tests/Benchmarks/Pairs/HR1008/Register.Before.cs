namespace Pairs.HR1008.Register.Before;

[Pair("Add a key that is there", Target = 400)]
internal sealed class Workload
{
    private readonly Registry registry = new();

    public bool Run() => registry.Register(7, "seven");
}

internal sealed class Registry
{
    private readonly Dictionary<int, string> names = new() { [7] = "seven" };

    public bool Register(int code, string name)
    {
        try
        {
            names.Add(code, name);
            return true;
        }
        catch (ArgumentException)
        {
            return false;
        }
    }
}
