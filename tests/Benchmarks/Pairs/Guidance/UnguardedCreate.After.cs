namespace Pairs.Guidance.UnguardedCreate.After;

internal sealed class Workload
{
    private readonly string folder = Path.GetTempPath();

    public bool Result() => Directory.Exists(folder);

    public void Run() => Directory.CreateDirectory(folder);
}
