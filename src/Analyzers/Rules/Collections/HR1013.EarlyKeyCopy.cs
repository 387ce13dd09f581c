namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class EarlyKeyCopyAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.ImplicitIndexerReference)
{
    public static readonly RuleMetadata Metadata = new("HR1013", "Copy a key only after looking its span up")
    {
        Message = "Look this piece of the string up as a span, and copy it only where the string is needed",
        Description = "A substring is allocated for every lookup, although only a hit, or only a miss, needs it. "
            + "Since .NET 9, dictionaries and sets of strings can look a span up.",
        Level = RuleLevel.Suggestion,
    };

    protected override string[] Methods => SpanLookups.CopyMethods;

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        EarlyKeyCopy.Match(operation, context);
}

/// <summary>A piece of a string that is copied and looked up, and that only one outcome goes on to use.</summary>
/// <param name="Keys">The uses of the local that become those of a span.</param>
/// <param name="FirstNeed">The statement before which the string is made.</param>
internal sealed record EarlyKeyCopy(
    SyntaxNode Copy,
    List<Cut> Cuts,
    CutGuard? Guard,
    List<IOperation> Collections,
    RetypableLocal Local,
    List<IOperation> Keys,
    SyntaxNode FirstNeed)
    : SpanKey(Copy, Cuts, Guard, Collections)
{
    public static EarlyKeyCopy? Match(IOperation copy, RuleContext context)
    {
        if (!copy.Type.IsString() || RetypableLocal.InitializedBy(copy) is not { Symbol.Type: var type } local)
        {
            return null;
        }

        var needs = local.References.Where(use => SpanLookups.CollectionSearchedFor(use) is null).ToList();
        if (needs.Count == 0 || needs.Count == local.References.Count || !type.IsString())
        {
            return null;
        }

        // A jump could pass the new declaration, and a span cannot wait for an await or a yield.
        if (Body.Of(copy).HasGoto || copy.IsInStateMachine() || FirstStatementOf(needs) is not { } first)
        {
            return null;
        }

        // The string would be made again in each iteration.
        if (first.Ancestors().OfType<ILoopOperation>().Any(loop => !copy.IsWithin(loop)))
        {
            return null;
        }

        var keys = local.References.Where(use => !IsInScopeFrom(first, use)).ToList();
        if (!keys.Exists(key => MaySkip(key, first)) || SpanLookups.CutsOf(copy, context) is not { } cuts)
        {
            return null;
        }

        // Another configuration might have the new declaration without its uses, or the other way round.
        if (Directives.AreInside(local.Declaration.Parent!.Parent!))
        {
            return null;
        }

        var collections = keys.ConvertAll(key => SpanLookups.CollectionSearchedFor(key)!);
        var found = new EarlyKeyCopy(
            copy.Syntax, cuts, CutGuards.For(cuts[0], context), collections, local, keys, first.Syntax);
        return found with
        {
            Payoff = Payoff.CanLose,
            BreakEven = "nine in ten lookups needing no string",
            ReviewReason = found.Obstacle(context),
        };
    }

    /// <summary>The latest statement before which a local is in scope for all the uses, or null.</summary>
    private static IOperation? FirstStatementOf(List<IOperation> uses)
    {
        var earliest = uses.OrderBy(use => use.Syntax.SpanStart).First();
        return earliest.Ancestors().FirstOrDefault(outer =>
            outer is { Syntax: StatementSyntax, Parent: IBlockOperation or IConditionalOperation }
            && uses.TrueForAll(use => IsInScopeFrom(outer, use))
            && outer.Syntax is not IfStatementSyntax { Parent: ElseClauseSyntax });
    }

    private static bool IsInScopeFrom(IOperation statement, IOperation use) =>
        use.IsWithin(statement.Parent as IBlockOperation ?? statement)
        && use.Syntax.SpanStart >= statement.Syntax.SpanStart;

    /// <summary>Whether the key is in the test of an <c>if</c> that decides whether the statement runs.</summary>
    private static bool MaySkip(IOperation key, IOperation statement) =>
        key.Ancestors().OfType<IConditionalOperation>().Any(test => key.IsWithin(test.Condition)
            && (statement.IsWithin(test) || (statement.IsWithin(test.Parent) && Paths.NeverCompletes(test.WhenTrue))));
}
