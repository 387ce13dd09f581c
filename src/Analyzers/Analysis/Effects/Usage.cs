namespace Headroom.Analyzers.Analysis;

/// <summary>The uses of one local or parameter, for <see cref="Body"/>. What they do is worked out on first need, since few variables are asked about.</summary>
internal sealed class Usage
{
    public static readonly Usage None = new();

    private bool? _isCaptured, _isAddressTaken, _isWrittenByFunction;

    public List<IOperation> References { get; } = [];

    public List<IOperation> Writes => field ??= References.FindAll(Places.MayBeWritten);

    public IOperation? Initializer { get; set; }

    /// <summary>Whether a use comes after the start of a lambda or local function, and so may lie in one.</summary>
    public bool MayBeCaptured { get; set; }

    public bool IsCaptured => _isCaptured ??= MayBeCaptured && References.Exists(Captures);

    public bool IsWrittenByFunction => _isWrittenByFunction ??= IsCaptured && Writes.Exists(Captures);

    public bool IsAddressTaken => _isAddressTaken ??= References.Exists(use => !Places.IsPlainRead(use) && Places.IsAddressTaken(use));

    public bool? IsUnshared { get; set; }

    private static bool Captures(IOperation use) =>
        use.Nearest(Operations.IsFunction) is { } function
        && !use.Variable()!.ContainingSymbol.IsSameAs((function as IAnonymousFunctionOperation)?.Symbol ?? ((ILocalFunctionOperation)function).Symbol);
}
