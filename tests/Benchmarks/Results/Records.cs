using System.Text.Json.Serialization;

namespace Headroom.Benchmarks.Results;

// These records are version 1 of the format of docs/measurements. A new member needs a default; any other change
// needs a new version.

/// <summary>The results for one architecture and runtime.</summary>
internal sealed record ResultFile<T>(int FormatVersion, string Architecture, string Runtime, List<T> Pairs);

internal interface IPairResult
{
    string Pair { get; }

    Origin Origin { get; }
}

/// <summary>Where a result comes from. Each pair has its own, since pairs are measured again one by one.</summary>
/// <param name="Source">The <see cref="Repository.Fingerprint"/> of the code that ran.</param>
internal sealed record Origin(string Processor, string RuntimeVersion, DateOnly Date, string Source)
{
    public static Origin Now(Pair pair, string processor, Inspection inspection) => new(
        processor,
        inspection.RuntimeVersion,
        DateOnly.FromDateTime(DateTime.UtcNow),
        Repository.Current.Fingerprint(pair));
}

/// <summary>A figure before and after the fix.</summary>
internal sealed record Change(double Before, double After);

/// <summary>A pair's times on real hardware.</summary>
internal sealed record PairTiming(string Pair, Origin Origin, Change CodeBytes, List<CaseTiming> Cases) : IPairResult;

/// <param name="Gain">The time before divided by the time after.</param>
/// <param name="Error">The margin of the gain's 95% confidence interval.</param>
internal sealed record CaseTiming(
    int Size,
    int Launches,
    double Gain,
    double Error,
    Change Nanoseconds,
    Change AllocatedBytes,
    double? GainByHand = null)
{
    /// <summary>The error, or 0 for a rough run, which has none.</summary>
    [JsonIgnore]
    public double Margin => double.IsNaN(Error) ? 0 : Error;

    /// <summary>Whether the whole confidence interval, which is symmetric in the logarithm, lies above 1.</summary>
    [JsonIgnore]
    public bool IsFaster => Gain * Gain / (Gain + Margin) > 1;
}

/// <summary>
/// A pair's code and the instructions that it executed under an emulator. It has no place for a time.
/// </summary>
internal sealed record PairEvidence(string Pair, Origin Origin, Change CodeBytes, List<CaseEvidence> Cases)
    : IPairResult;

/// <param name="Before">Null if the code threw <see cref="PlatformNotSupportedException"/> before the fix.</param>
internal sealed record CaseEvidence(int Size, InstructionCount After, InstructionCount? Before = null);

internal sealed record InstructionCount(long All, long Vector);
