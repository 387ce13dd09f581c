using Headroom.Probe;

/// <summary>The runtime calls this before <c>Main</c>, by its name, in every .NET process of a workload.</summary>
internal static class StartupHook
{
    public static void Initialize() => Meter.Install();
}
