namespace Headroom.Tool.Trials;

/// <summary>Says how staged fixes broke the program, in words that follow "it".</summary>
internal sealed class FaultException(string message) : Exception(message);

/// <summary>Holds two versions of the program to compare: the kept one, and a staged one with more fixes.</summary>
internal interface IBench
{
    bool IsDuet { get; }

    /// <summary>About how long staging and testing take.</summary>
    TimeSpan StageTime { get; }

    /// <summary>About how long a pair of runs takes.</summary>
    TimeSpan PairTime { get; }

    /// <summary>Builds the kept version with some more fixes.</summary>
    /// <returns>Those that could not be applied, each with its reason.</returns>
    /// <exception cref="FaultException">It does not build.</exception>
    Task<Dictionary<Candidate, string>> StageAsync(IReadOnlyList<Candidate> fixes, CancellationToken cancellation);

    /// <summary>Builds the original with one fix, and then with as many of the kept ones as still apply.</summary>
    /// <returns>What each step then changes, that fix first. Empty if it does not apply to the original.</returns>
    /// <exception cref="FaultException">It does not build.</exception>
    Task<List<Trial>> StageFirstAsync(Candidate fix, IEnumerable<Trial> kept, CancellationToken cancellation);

    /// <summary>Turns the kept version into the staged one, and makes the original the kept one.</summary>
    Task StageAllAsync(CancellationToken cancellation);

    /// <exception cref="FaultException">The staged version behaves differently.</exception>
    Task<Pair> MeasureAsync(CancellationToken cancellation);

    /// <summary>Tests the staged version, and makes it the kept one.</summary>
    /// <returns>How it differs from the one before.</returns>
    /// <exception cref="FaultException">It fails the user's tests.</exception>
    Task<IReadOnlyList<FileEdit>> KeepAsync(CancellationToken cancellation);
}
