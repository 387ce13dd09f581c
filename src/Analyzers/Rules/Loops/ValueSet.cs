namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A value to look for.</summary>
/// <param name="Source">The expression that gives it, if there is one.</param>
/// <param name="Number">Its value, if that is a known whole number or <c>bool</c>.</param>
/// <param name="Offset">What to add to the source, as for the lowest value that passes <c>c &gt; Limit</c>.</param>
internal sealed record Needle(IOperation? Source, decimal? Number, int Offset = 0)
{
    public bool IsWrittenOut => Source is not null && Offset == 0;

    public bool HasName => Source is not null && Source.HasNamedConstant();

    public static Needle Of(decimal number) => new(null, number);

    /// <summary>The constant next to this one.</summary>
    public Needle Plus(int offset) =>
        HasName ? new(Source, Number + offset, Offset + offset) : new(null, Number + offset);
}

/// <summary>The element values that a test accepts: those in a list or an inclusive range, or all others.</summary>
/// <param name="Needles">The list, or the two ends of the range.</param>
internal sealed record ValueSet(Needle[] Needles, bool IsRange, bool IsExcluded)
{
    public IOperation[] Sources => [.. Needles.Select(needle => needle.Source).OfType<IOperation>()];

    public bool IsOneValue => Needles.Length == 1;

    public ValueSet Complement => this with { IsExcluded = !IsExcluded };

    public static ValueSet Only(Needle value) => new([value], IsRange: false, IsExcluded: false);

    public static ValueSet Between(Needle low, Needle high) => new([low, high], IsRange: true, IsExcluded: false);
}
