namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A copy of a string, or of a piece of it, that is only read.</summary>
/// <param name="Source">The string that is copied.</param>
/// <param name="Cuts">What is done to it, in order. With none, the copy is a <c>ToCharArray()</c>.</param>
/// <param name="Uses">What reads the piece: one use where it stands, or each use of its local.</param>
/// <param name="Declaration">The declaration of that local.</param>
internal sealed record TemporaryString(
    Location Location,
    SyntaxNode Copy,
    ExpressionSyntax Source,
    List<Cut> Cuts,
    List<TextUse> Uses,
    VariableDeclarationSyntax? Declaration)
    : Finding(Location, Cuts.Count > 0 ? "this piece of the string as a span" : "the string itself")
{
    public CutGuard Guard { get; init; }

    public bool IsSpan => Cuts.Count > 0;

    /// <summary>Subtracting a start that is not constant may overflow.</summary>
    public override BuildSettings DependsOn =>
        Guard == CutGuard.Rest && !Cuts[0].Values[0].ConstantValue.HasValue
            ? BuildSettings.Overflow
            : BuildSettings.None;

    public override IEnumerable<string> ExtensionCalls => Cuts
        .SelectMany(cut => new[] { Cuts[0].Kind == CutKind.OfCapture ? null : "AsSpan", cut.TrimMethod })
        .Concat(Uses.Select(use => use.Method))
        .OfType<string>()
        .Distinct();
}
