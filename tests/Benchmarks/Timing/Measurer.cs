using BenchmarkDotNet.Detectors;
using Headroom.Benchmarks.Reports;
using Headroom.Benchmarks.Results;
using Perfolizer.Helpers;

namespace Headroom.Benchmarks.Timing;

/// <summary>How many processes to launch for each pair and size. Code and data land differently in each, so the error comes from their spread.</summary>
internal sealed record Effort(int FewestLaunches, int MostLaunches, int IterationMilliseconds)
{
    private const double WideError = 0.12;

    /// <summary>One launch has no error, so its results are shown and not stored.</summary>
    public static Effort Rough { get; } = new(1, 1, 1);

    public static Effort Quick { get; } = new(4, 8, 1);

    public static Effort Full { get; } = new(12, 24, 10);

    /// <summary>Whether the gains so far will do. None is ever dropped: a stray one only calls for more.</summary>
    public bool IsSatisfiedBy(double[] gains) =>
        gains.Length >= MostLaunches || (gains.Length >= FewestLaunches && Statistics.Estimate(gains) is var (gain, error) && error <= WideError * gain);
}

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
            if (hosts.Select(host => Agreement.Failure(inspections[host].Of(pair), [])).FirstOrDefault(failure => failure is not null) is { } disagreement)
            {
                outcomes.Add(new(pair.Id, disagreement));
                continue;
            }

            var timings = new Dictionary<string, PairTiming>();
            try
            {
                foreach (Host host in hosts.Where(host => CanRun(pair, inspections[host])))
                {
                    PairTiming timing = timings[host.Runtime] = Measure(host, pair, effort, inspections[host], processor);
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

    private static PairTiming Measure(Host host, Pair pair, Effort effort, Inspection inspection, string processor) => new(
        pair.Id,
        Origin.Now(pair, processor, inspection),
        new(inspection.CodeBytes(pair, Variant.Before), inspection.CodeBytes(pair, Variant.After)),
        [.. pair.Sizes.Select(size => Measure(host, pair, size, effort))]);

    private static CaseTiming Measure(Host host, Pair pair, int size, Effort effort)
    {
        var launches = new List<Sample[]>();
        IEnumerable<double> Values(Variant variant, Func<Sample, double> value) => launches.Select(samples => value(samples[(int)variant]));
        Change Medians(Func<Sample, double> value, int digits) =>
            new(Math.Round(Statistics.Median(Values(Variant.Before, value)), digits), Math.Round(Statistics.Median(Values(Variant.After, value)), digits));

        while (!effort.IsSatisfiedBy([.. Values(Variant.After, sample => sample.Gain)]))
        {
            launches.Add(Sampler.Launch(host, pair, size, effort.IterationMilliseconds));
        }

        (double gain, double error) = Statistics.Estimate(Values(Variant.After, sample => sample.Gain));
        double? byHand = pair.Variants.Contains(Variant.ByHand) ? Math.Round(Statistics.Estimate(Values(Variant.ByHand, sample => sample.Gain)).Mean, 3) : null;
        var timing = new CaseTiming(
            size, launches.Count, Math.Round(gain, 3), Math.Round(error, 3), Medians(sample => sample.Nanoseconds, 2), Medians(sample => sample.AllocatedBytes, 0), byHand);
        Console.WriteLine(
            $"{pair.Id,-32} {Cells.Size(size),7}  {host.Runtime,-8} {Cells.Gain(timing),-14} {Cells.Time(timing.Nanoseconds),-22} {Cells.Bytes(timing.AllocatedBytes)}"
            + (byHand is { } reference ? $"  (by hand {Cells.Ratio(reference)})" : ""));
        return timing;
    }

    private static string Processor()
    {
        string name = CpuDetector.Cpu?.ToShortBrandName() ?? "unknown processor";
        string vectors = System.Runtime.Intrinsics.X86.Avx512F.IsSupported ? " with AVX-512" : System.Runtime.Intrinsics.X86.Avx2.IsSupported ? " with AVX2" : "";
        return $"{name}{vectors}, {Environment.ProcessorCount} cores";
    }
}
