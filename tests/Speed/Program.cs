using System.Globalization;
using Headroom.Speed;

const string Usage = """
    Usage: dotnet run --project tests/Speed -c Release -- COMMAND

      build [PROJECT [SERVERS]] The analyzers' time in a build, with every rule as a warning
      default-build ...         The same at the default severities
      memory [PROJECT]          The build's peak memory
      peer-memory [PROJECT]     The same beside Meziantou.Analyzer and Roslynator
      edit [PROJECT]            The time to analyse one edited file
      scale [WORD]              How analysis and Fix All grow with the files, findings, guards or loops
      tool [FOLDER LIMIT]       The CPU time and peak memory of headroom --fix beside dotnet format (not on Windows)
      tool-scale                How those of headroom --fix grow with ten times the files
      trust                     How often tune finds a planted gain, and one that is not there (40 minutes)
      work COUNT                The workload of that

    The project has one target framework. Without one, the code is the "before" of every benchmark, 20 times over.
    """;

var targets = new Targets();
string? project = args.ElementAtOrDefault(1);
switch (args.FirstOrDefault(), args.Length)
{
    case ("build" or "default-build", <= 3) when int.TryParse(args.ElementAtOrDefault(2) ?? "9", out int servers):
        BuildCost.MeasureTime(CompilerCall.For(project), withAllRules: args[0] == "build", servers, targets);
        break;
    case ("memory" or "peer-memory", <= 2):
        BuildCost.MeasureMemory(CompilerCall.For(project), withPeers: args[0] == "peer-memory", targets);
        break;
    case ("edit", <= 2):
        await EditCost.MeasureAsync(CompilerCall.For(project), targets);
        break;
    case ("scale", <= 2):
        await Scaling.MeasureAsync(args.ElementAtOrDefault(1) ?? "", targets);
        break;
    case ("tool", 1):
        ToolCost.Measure(folder: null, limit: 0.5, targets);
        break;
    case ("tool", 3) when double.TryParse(args[2], CultureInfo.InvariantCulture, out double limit):
        ToolCost.Measure(project, limit, targets);
        break;
    case ("tool-scale", 1):
        ToolCost.MeasureGrowth(targets);
        break;
    case ("trust", 1):
        await Trust.MeasureAsync(targets);
        break;
    case ("work", 2) when int.TryParse(args[1], out int iterations):
        Console.WriteLine(Trust.Work(iterations));
        break;
    default:
        Console.Error.WriteLine(Usage);
        return 2;
}

return targets.AreMet ? 0 : 1;
