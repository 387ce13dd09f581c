using System.Runtime.Intrinsics.X86;
using BenchmarkDotNet.Detectors;
using Headroom.Benchmarks.Reports;
using Headroom.Benchmarks.Results;
using Perfolizer.Helpers;

namespace Headroom.Benchmarks.Timing;

/// <summary>The <c>measure</c> command.</summary>
internal static class Measurer
{
    public static List<Outcome> Measure(List<Host> hosts, List<Pair> pairs, Effort effort)
    {
        var store = new Store(Repository.Current.Measurements);
        string processor = effort == Effort.Rough ? "" : Processor();
        var inspections = hosts.ToDictionary(host => host, host => Inspector.Inspect(host, pairs));
        var outcomes = new List<Outcome>();
        foreach (Pair pair in pairs)
        {
            IEnumerable<string?> failures = hosts.Select(host => Agreement.Failure(inspections[host].Of(pair), []));
            if (failures.OfType<string>().FirstOrDefault() is { } disagreement)
            {
                outcomes.Add(new(pair.Id, disagreement));
                continue;
            }

            var timings = new Dictionary<string, PairTiming>();
            try
            {
                foreach (Host host in hosts.Where(host => CanRun(pair, inspections[host])))
                {
                    PairTiming timing = Measure(host, pair, effort, inspections[host], processor);
                    timings[host.Runtime] = timing;
                    if (effort != Effort.Rough)
                    {
                        store.Merge(host.Architecture, host.Runtime, [timing]);
                    }
                }

                outcomes.Add(new(pair.Id, Goal.Miss(pair, timings)));
            }
            catch (BenchmarkException error)
            {
                // One broken pair should not cost the rest of a long run.
                outcomes.Add(new(pair.Id, error.Message));
            }
        }

        return outcomes;
    }

    private static bool CanRun(Pair pair, Inspection inspection) =>
        inspection.Of(pair).Any() && inspection.Of(pair).All(observation => observation.Result is not null);

    private static PairTiming Measure(Host host, Pair pair, Effort effort, Inspection inspection, string processor) =>
        new(
            pair.Id,
            Origin.Now(pair, processor, inspection),
            inspection.CodeBytes(pair),
            [.. pair.Sizes.Select(size => Measure(host, pair, size, effort))]);

    private static CaseTiming Measure(Host host, Pair pair, int size, Effort effort)
    {
        var launches = new List<Sample[]>();
        while (!effort.IsSatisfiedBy([.. Gains(launches, Variant.After)]))
        {
            launches.Add(Sampler.Launch(host, pair, size, effort.IterationMilliseconds));
        }

        (double gain, double error) = Statistics.Estimate(Gains(launches, Variant.After));
        double? byHand = pair.Variants.Contains(Variant.ByHand)
            ? Math.Round(Statistics.Estimate(Gains(launches, Variant.ByHand)).Mean, 3)
            : null;
        var timing = new CaseTiming(
            size,
            launches.Count,
            Math.Round(gain, 3),
            Math.Round(error, 3),
            Medians(launches, sample => sample.Nanoseconds, digits: 2),
            Medians(launches, sample => sample.AllocatedBytes, digits: 0),
            byHand);
        Print(host, pair, timing);
        return timing;
    }

    private static IEnumerable<double> Gains(List<Sample[]> launches, Variant variant) =>
        launches.Select(samples => samples[(int)variant].Gain);

    private static Change Medians(List<Sample[]> launches, Func<Sample, double> figure, int digits)
    {
        double Median(Variant variant) =>
            Math.Round(Statistics.Median(launches.Select(samples => figure(samples[(int)variant]))), digits);

        return new(Median(Variant.Before), Median(Variant.After));
    }

    private static void Print(Host host, Pair pair, CaseTiming timing) => Console.WriteLine(
        $"{pair.Id,-32} {Cells.Size(timing.Size),7}  {host.Runtime,-8} {Cells.Gain(timing),-14} "
        + $"{Cells.Time(timing.Nanoseconds),-22} {Cells.Bytes(timing.AllocatedBytes)}"
        + (timing.GainByHand is { } reference ? $"  (by hand {Cells.Ratio(reference)})" : ""));

    private static string Processor()
    {
        string name = CpuDetector.Cpu?.ToShortBrandName() ?? "unknown processor";
        string vectors = (Avx512F.IsSupported, Avx2.IsSupported) switch
        {
            (true, _) => " with AVX-512",
            (_, true) => " with AVX2",
            _ => "",
        };
        return $"{name}{vectors}, {Environment.ProcessorCount} cores";
    }
}
