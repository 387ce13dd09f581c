using Headroom.Tool.Workloads;

namespace Headroom.Tool.Trials;

/// <summary>What the original program prints, as far as that is the same on every run.</summary>
internal sealed class Behaviour(Run first)
{
    private bool _errorsVary;

    public bool OutputVaries { get; private set; }

    /// <summary>Takes another run of code that is trusted. Output may vary only now and then, as a time does.</summary>
    public void Learn(Run run)
    {
        OutputVaries |= run.Output.Hash != first.Output.Hash;
        _errorsVary |= run.Errors.Hash != first.Errors.Hash;
    }

    /// <summary>How a run of fixed code differs, in words that follow "it", or null.</summary>
    public string? DifferenceOf(Run run) => run switch
    {
        { Failure: { } failure } => failure,
        _ when !OutputVaries && run.Output.Hash != first.Output.Hash => "changed the output",
        _ when !_errorsVary && run.Errors.Hash != first.Errors.Hash => "changed the error output",
        { Cost: null } => "no longer ran the project's code",
        _ => null,
    };
}
