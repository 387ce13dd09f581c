namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SubstringKeyAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.ImplicitIndexerReference)
{
    public static readonly RuleMetadata Metadata = new("HR1011", "Look a key up by its span")
    {
        Message = "Look this piece of the string up as a span, which copies nothing",
        Description = "A substring that is only a key is allocated for one lookup. "
            + "Since .NET 9, dictionaries and sets of strings can look a span up.",
    };

    protected override string[] Methods => SpanLookups.CopyMethods;

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        SubstringKey.Match(operation, context);
}

/// <summary>A piece of a string that is copied only to be looked up.</summary>
internal sealed record SubstringKey(SyntaxNode Copy, List<Cut> Cuts, CutGuard? Guard, List<IOperation> Collections)
    : SpanKey(Copy, Cuts, Guard, Collections)
{
    /// <summary>That of the local which holds the piece, if there is one.</summary>
    public VariableDeclarationSyntax? Declaration { get; private init; }

    public static SubstringKey? Match(IOperation copy, RuleContext context)
    {
        if (!copy.Type.IsString() || copy.Parent is not (IArgumentOperation or IVariableInitializerOperation))
        {
            return null;
        }

        var local = RetypableLocal.InitializedBy(copy);
        var keys = local?.References ?? [copy];
        var collections = keys.Select(SpanLookups.CollectionSearchedFor).OfType<IOperation>().ToList();
        if (collections.Count < keys.Count || SpanLookups.CutsOf(copy, context) is not { } cuts)
        {
            return null;
        }

        if (local is null ? SpanPlaces.MayCrossAwait(copy) : copy.IsInStateMachine())
        {
            return null;
        }

        var key = new SubstringKey(copy.Syntax, cuts, CutGuards.For(cuts[0], context), collections);
        return key with
        {
            Declaration = local?.Declaration,
            Payoff = Payoff.AddsCode,
            ReviewReason = key.Obstacle(context) ?? (local is null ? EarlierFailure(collections[0]) : null),
        };
    }

    /// <summary>In a call's argument, the piece is cut after <c>GetAlternateLookup</c> has run.</summary>
    private static string? EarlierFailure(IOperation collection) => Nullness.IsNotNull(collection)
        ? null
        : $"{collection.Quote()} may be null, which would throw before a bad range does";
}
