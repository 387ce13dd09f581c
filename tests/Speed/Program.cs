using Headroom.Speed;

var targets = new Targets();
switch (args)
{
    case ["build" or "default-build" or "jit-build", .. var project] when project.Length <= 1:
        BuildCost.MeasureTime(CompilerCall.For(project.FirstOrDefault()), withAllRules: args[0] != "default-build", isPrecompiled: args[0] != "jit-build", targets);
        break;
    case ["memory" or "peer-memory", .. var project] when project.Length <= 1:
        BuildCost.MeasureMemory(CompilerCall.For(project.FirstOrDefault()), withPeers: args[0] == "peer-memory", targets);
        break;
    case ["edit", .. var project] when project.Length <= 1:
        await EditCost.MeasureAsync(CompilerCall.For(project.FirstOrDefault()), targets);
        break;
    case ["scale"]:
        await Scaling.MeasureAsync(targets);
        break;
    default:
        Console.Error.WriteLine("""
            Usage: dotnet run --project tests/Speed -c Release -- build [project] | default-build [project] | jit-build [project] | memory [project] | peer-memory [project] | edit [project] | scale
            The project has one target framework. Without one, the code is the "before" of every benchmark, 20 times over.
            """);
        return 2;
}

return targets.AreMet ? 0 : 1;
