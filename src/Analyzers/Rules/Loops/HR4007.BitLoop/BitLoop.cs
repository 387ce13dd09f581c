namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that takes one iteration for each bit of <paramref name="Subject"/>, or for each set bit.</summary>
/// <param name="Method">The method of <c>BitOperations</c> that does most of its work.</param>
/// <param name="Results">What the loop leaves in the places that are read after it.</param>
internal sealed record BitLoop(BitLoopView Loop, string Method, IOperation Subject, BitResult[] Results)
    : Finding(Loop.Loop.Location, Method)
{
    /// <summary>What must hold for the results to apply.</summary>
    public BitTest[] Guard { get; init; } = [];

    /// <summary>
    /// Whether the loop stays for other values, since it does something else with them or never ends.
    /// </summary>
    public bool KeepsLoop { get; init; }

    public BitExit? Exit { get; init; }

    /// <summary>The declaration before the loop that the first result takes over.</summary>
    public IVariableDeclaratorOperation? Declaration { get; init; }

    public override BuildSettings DependsOn => BuildSettings.Overflow;
}

/// <summary><c>Offset + Factor * Method(subject)</c>, for a method of <c>BitOperations</c>.</summary>
/// <param name="OfPredecessor">Whether the method is given one less than the subject.</param>
internal sealed record BitCount(string Method, long Offset = 0, long Factor = 1, bool OfPredecessor = false)
{
    public const string PopCount = nameof(PopCount);
    public const string Log2 = nameof(Log2);
    public const string LeadingZeroCount = nameof(LeadingZeroCount);
    public const string TrailingZeroCount = nameof(TrailingZeroCount);
    public const string NextPowerOf2 = "RoundUpToPowerOf2";

    public BitCount Times(long step) => this with { Offset = Offset * step, Factor = Factor * step };
}

/// <summary>A comparison of the subject with a constant.</summary>
/// <param name="Source">The author's spelling of the constant, if any.</param>
internal sealed record BitTest(BinaryOperatorKind Kind, decimal Value, IOperation? Source = null);

/// <summary>An assignment that stands for what the loop does to a place.</summary>
/// <param name="Operator">What comes before the <c>=</c>.</param>
/// <param name="Value">Null for zero.</param>
internal sealed record BitResult(IOperation Place, string Operator, BitCount? Value);

/// <summary>The statement that the loop leaves through, the counter in it, and that counter's value.</summary>
internal sealed record BitExit(IOperation Statement, IOperation Use, BitCount Value);
