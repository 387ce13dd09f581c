using Headroom.Benchmarks;
using Headroom.Benchmarks.Arm64;
using Headroom.Benchmarks.Reports;
using Headroom.Benchmarks.Timing;

const string Usage = """
    Usage: dotnet run --project tests/Benchmarks -f net10.0 -- COMMAND

      measure [RULE...] [--quick | --rough] [--net8 DIR]   Time the pairs, store the results and check the targets
      verify [RULE...] [--net8 DIR]                        Check that before and after return the same
      emulate [RULE...] [--record]                         The same on Arm64 under QEMU; start it with arm64.sh
      docs                                                 Write the examples, tables and chart from the stored results

    A RULE is an id (HR1004), a family (HR4), a pair (HR1004.Numbers) or Guidance. See docs/benchmarks.md.
    """;

try
{
    switch (args)
    {
        case [Sampler.Command, string id, string size, string milliseconds]:
            Sampler.Work(Pair.Select([id])[0], int.Parse(size), int.Parse(milliseconds));
            return 0;
        case [Inspector.Command, string output, .. string[] rest]:
            Inspector.Work(output, rest);
            return 0;
        case [_, ..] when Host.Current.Runtime != Host.Net10:
            throw new BenchmarkException("Start the benchmarks with -f net10.0. They start .NET 8 themselves.");
        case ["measure", .. string[] rest]:
            return Report(Measure(new(rest, Options.Quick, Options.Rough, Options.Net8)));
        case ["verify", .. string[] rest]:
            return Report(Verify(new(rest, Options.Net8)));
        case ["emulate", .. string[] rest]:
            var options = new Options(rest, Options.Record);
            return Report(Emulator.Run(options.Pairs, options.Has(Options.Record)));
        case ["docs"]:
            foreach ((string path, string text) in Pages.OutOfDate(Repository.Current))
            {
                File.WriteAllText(path, text);
                Console.WriteLine($"Wrote {Path.GetRelativePath(Repository.Current.Root, path)}");
            }

            return 0;
        default:
            Console.WriteLine(Usage);
            return args is ["--help" or "-h"] ? 0 : 2;
    }
}
catch (BenchmarkException error)
{
    Console.Error.WriteLine(error.Message);
    return 2;
}

static List<Outcome> Measure(Options options) =>
    Measurer.Measure(options.FindHosts(), options.Pairs, EffortOf(options));

static Effort EffortOf(Options options) => (options.Has(Options.Rough), options.Has(Options.Quick)) switch
{
    (true, _) => Effort.Rough,
    (_, true) => Effort.Quick,
    _ => Effort.Full,
};

static List<Outcome> Verify(Options options) =>
[
    .. from host in options.FindHosts()
       let inspection = Inspector.Inspect(host, options.Pairs, Inspector.WithChecks)
       from outcome in Agreement.Judge(host, options.Pairs, inspection)
       select outcome,
];

static int Report(List<Outcome> outcomes)
{
    List<Outcome> failed = outcomes.FindAll(outcome => outcome.Failure is not null);
    failed.ForEach(outcome => Console.WriteLine($"FAILED {outcome.Name}: {outcome.Failure}"));
    Console.WriteLine($"{outcomes.Count - failed.Count} passed, {failed.Count} failed");
    return failed.Count == 0 ? 0 : 1;
}
