namespace Headroom.Analyzers.Rules.Strings;

/// <summary>
/// A <c>StringBuilder</c> that takes a few parts outside any loop. It becomes one expression where the order of
/// evaluation allows, and otherwise a string variable that grows in the same places as the builder did.
/// </summary>
/// <param name="Local">The builder's variable, if a string variable takes its place.</param>
/// <param name="Lengths">The uses of that variable to read its length.</param>
internal sealed record ShortBuilder(
    SyntaxNode Creation, List<TextStep> Steps, ILocalSymbol? Local, List<SyntaxNode> Lengths)
    : Finding(Creation.GetLocation())
{
    /// <summary>The nullable context decides between <c>(object)</c> and <c>(object?)</c>.</summary>
    public override BuildSettings DependsOn =>
        Steps.SelectMany(step => step.Joining.Parts).Any(part => part.Kind == PartKind.ObjectWithOperators)
            ? BuildSettings.Nullable
            : BuildSettings.None;
}

/// <summary>One expression, and the code that it replaces.</summary>
/// <param name="Place">A statement that declares or extends the text, or a call of <c>ToString()</c>.</param>
/// <param name="Absorbed">The earlier statements whose parts have moved here.</param>
internal sealed record TextStep(SyntaxNode Place, List<SyntaxNode> Absorbed, Joining Joining);
