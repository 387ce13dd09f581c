namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ListLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR1010", "Read a list as a span in a tight loop")
    {
        Message = "Read {0} through CollectionsMarshal.AsSpan, which checks nothing for each item",
        Description = "For each item, a list reloads its array and its count, checks the index twice or checks that it "
            + "has not changed. A loop over a span does none of that.",
        Level = RuleLevel.Suggestion,
    };

    protected override Finding? Match(IOperation operation, RuleContext context) => operation switch
    {
        IForEachLoopOperation loop => ListLoop.OfForEach(loop, context),
        IForLoopOperation loop => ListLoop.OfFor(loop, context),
        _ => null,
    };
}

/// <summary>A loop that does little with each item of a list, and cannot change the list.</summary>
/// <param name="Count">The <c>Count</c> in the test of a <c>for</c>. Null for a <c>foreach</c>.</param>
/// <param name="Reads">The list in each <c>list[i]</c> that is sure to be in range.</param>
/// <param name="MayBeNull">Whether the span has to throw for a null list, which <c>AsSpan</c> does not.</param>
internal sealed record ListLoop(
    Loop Loop, IOperation List, MemberAccessExpressionSyntax? Count, List<IOperation> Reads, bool MayBeNull)
    : Finding(Loop.Location, List.Quote())
{
    public static ListLoop? OfForEach(IForEachLoopOperation each, RuleContext context)
    {
        var list = each.Collection.WithoutImplicitConversions();
        if (Query.KindOf(list.Type) != SourceKind.List
            || each.Syntax is not CommonForEachStatementSyntax syntax
            || !IsTight(each)
            || each.SemanticModel.GetForEachStatementInfo(syntax).ElementConversion.IsUserDefined)
        {
            return null;
        }

        // Only a tuple is taken apart with no call of the user's.
        bool mayCallDeconstruct = syntax is ForEachVariableStatementSyntax
            && (Query.ItemTypeOf(list.Type) is not { IsTupleType: true } || each.LoopControlVariable.Descendants()
                .Count(part => part is ITupleOperation) > 1);
        if (mayCallDeconstruct || !MayUseSpan(each, list, Effects.Of(each.Body), context))
        {
            return null;
        }

        bool mayBeNull = !Nullness.IsNotNull(list);
        return mayBeNull && !SpanPlaces.IsRepeatable(list)
            ? null
            : new(Loop.Of(each)!, list, Count: null, Reads: [], mayBeNull) { Payoff = Payoff.AddsCode };
    }

    public static ListLoop? OfFor(IForLoopOperation counted, RuleContext context)
    {
        if (counted.Condition is not IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan } test
            || test.RightOperand is not IPropertyReferenceOperation { Property.Name: "Count", Instance: { } list } count
            || Query.KindOf(list.Type) != SourceKind.List
            || count.Syntax is not MemberAccessExpressionSyntax countSyntax)
        {
            return null;
        }

        if (test.LeftOperand is not ILocalReferenceOperation index
            || !IsTight(counted)
            || Loop.Of(counted) is not { } loop)
        {
            return null;
        }

        // The list is now read before the first part of the header runs.
        var start = Effects.Of(counted.Before);
        if (start.MayThrow || start.Changing(list) is not null || !loop.IsLoopInvariant(list))
        {
            return null;
        }

        if (!SpanPlaces.IsRepeatable(list) || list.Has(part => counted.Locals.Include(part.Variable()))
            || !MayUseSpan(counted, list, loop.Effects, context))
        {
            return null;
        }

        var reads = ReadsInRange(counted, list, index);
        return reads.Count == 0
            ? null
            : new(loop, list, countSyntax, reads, !Nullness.IsNotNull(list, counted)) { Payoff = Payoff.AddsCode };
    }

    /// <summary>The gain is a fraction of a nanosecond for each item, which any of these would hide.</summary>
    private static bool IsTight(ILoopOperation loop) => !loop.Body.Has(step => step switch
    {
        IInvocationOperation { TargetMethod: var method } => KnownApis.Classify(method) > ApiEffect.Throws
            || method.ReturnType.IsString(),
        IObjectCreationOperation => step.Type!.IsReferenceType && step.Nearest(OperationKind.Throw) is null,
        IPropertyReferenceOperation { Property.IsIndexer: true } entry => !entry.Arguments[0].Value.Type.IsInteger()
            || entry.Property.ContainingType.Arity > 1,
        IBinaryOperation or ICompoundAssignmentOperation or IInterpolatedStringOperation => step.Type.IsString(),
        _ => step is ILoopOperation or IArrayCreationOperation || step.IsFunction(),
    });

    private static bool MayUseSpan(ILoopOperation loop, IOperation list, Effects iteration, RuleContext context)
    {
        if (iteration.UnknownCode.Count > 0 || Directives.AreInside(loop.Syntax) || MemberHome.RunsOnce(loop))
        {
            return false;
        }

        return context.Supports(Capability.SpanOfList, loop.Syntax)
            && loop.AllowsRefLocal(context)
            && !Body.Of(loop).HasGoto
            && iteration.Changing(new Access(AccessKind.Collection, loop, Container: list)) is null;
    }

    /// <summary>A span throws another exception for a bad index, so other reads stay with the list.</summary>
    private static List<IOperation> ReadsInRange(
        IForLoopOperation loop, IOperation list, ILocalReferenceOperation index)
    {
        var body = Body.Of(loop);
        if (body.IsExposed(index.Local) || body.Writes(index.Local).Any(write => write.IsWithin(loop.Body)))
        {
            return [];
        }

        return
        [
            .. from item in loop.Body.Descendants().OfType<IPropertyReferenceOperation>()
               where item is { Property.IsIndexer: true, Syntax: ElementAccessExpressionSyntax }
               let position = item.Arguments[0].Value
               where Expressions.AreSame(item.Instance, list) && Expressions.AreSame(position, index)
               where AffineExpression.Of(position) is { } value && Ranges.At(item).IsAtMost(0, value)
               select item.Instance!,
        ];
    }
}
