namespace Pairs.Guidance.UnguardedCreate.Before;

[Pair("Drop `Directory.Exists` before `CreateDirectory`, when it exists")]
internal sealed class Workload
{
    private readonly string folder = Path.GetTempPath();

    public bool Result() => Directory.Exists(folder);

    public void Run()
    {
        if (!Directory.Exists(folder))
            Directory.CreateDirectory(folder);
    }
}
