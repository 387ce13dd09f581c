namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>The call that stands for a search or a comparison, in the forms that a rewrite may need.</summary>
internal sealed record ScanCall
{
    /// <summary>A test that there is a hit.</summary>
    public required string Found { get; init; }

    /// <summary>A test that there is none.</summary>
    public required string NotFound { get; init; }

    /// <summary>A call that gives the position of the hit.</summary>
    public required string Position { get; init; }

    /// <summary>Turns that position into the number of iterations before the hit.</summary>
    public required Func<AffineExpression, AffineExpression> IterationsBefore { get; init; }

    /// <summary>What the call gives if there is no hit: -1, or the count.</summary>
    public required AffineExpression PositionOfMiss { get; init; }

    /// <summary>Names for a local that holds the position.</summary>
    public required string[] Names { get; init; }
}
