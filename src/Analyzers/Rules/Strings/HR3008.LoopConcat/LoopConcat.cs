namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A string variable that a loop adds to.</summary>
/// <param name="Target">The variable, where a loop first adds to it.</param>
/// <param name="IsStringAgain">Whether the code after the region gets the text back in the variable.</param>
internal sealed record LoopConcat(
    IOperation Target, BuildingRegion Region, List<Append> Appends, List<TextRead> Reads, bool IsStringAgain)
    : Finding(Target.Parent!.Syntax.GetLocation(), Target.Quote())
{
    /// <summary>The text that the builder starts with.</summary>
    public IOperation Seed => Region.Declarator?.Initializer!.Value ?? Target;
}
