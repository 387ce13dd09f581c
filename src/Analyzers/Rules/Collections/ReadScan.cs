namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A use of the entry that a variable could serve, and why that may be wrong.</summary>
internal sealed record EntryRead(IOperation Use, string? ReviewReason);

/// <summary>
/// Follows code in the order in which it runs, and notes at each read of an entry whether an earlier lookup holds.
/// </summary>
internal sealed class ReadScan
{
    /// <summary>Each level around a read is watched as a whole, so the work grows with the square of depth.</summary>
    private const int MaxDepth = 100;

    private readonly EntryWatch _watch;
    private readonly IOperation _lookup;
    private readonly HashSet<IOperation> _reads = [];

    /// <summary>The reads, and every operation around one. For any other, its effects are all that matters.</summary>
    private readonly HashSet<IOperation> _holders = [];

    private int _depth;
    private int _loopDepth;

    /// <param name="regions">The code in which to look for reads. Lambdas in it run later, and are left out.</param>
    public ReadScan(EntryWatch watch, IOperation lookup, IEnumerable<IOperation> regions, Func<IOperation, bool> isRead)
    {
        (_watch, _lookup) = (watch, lookup);
        for (var pending = new Stack<IOperation>(regions); pending.Count > 0;)
        {
            var operation = pending.Pop();
            if (isRead(operation))
            {
                _reads.Add(operation);
                _holders.AddWithAncestors(operation);
            }

            foreach (var child in operation.ChildOperations.Where(child => !child.IsFunction()))
            {
                pending.Push(child);
            }
        }
    }

    public bool HasReads => _reads.Count > 0;

    /// <summary>The reads that <see cref="Scan(IEnumerable{IOperation}, Freshness)"/> has passed, in order.</summary>
    public List<EntryRead> Found { get; } = [];

    /// <summary>The state after some steps, given the state before them.</summary>
    public Freshness Scan(IEnumerable<IOperation?> steps, Freshness state) =>
        steps.Aggregate(state, (current, step) => Scan(step, current));

    private Freshness Scan(IOperation? step, Freshness state)
    {
        Operations.GuardStack();
        if (step is null or ILocalFunctionOperation || state.IsStale)
        {
            return state;
        }

        return step switch
        {
            ILabeledOperation => Freshness.Stale,
            IBlockOperation block => Scan(block.Operations, state),
            IConditionalOperation branch => ScanBranches(branch, Scan(branch.Condition, state)),
            _ when _reads.Contains(step) => Read(step, state),
            _ when _holders.Contains(step) => ScanHolder(step, state),
            _ => state.Then(_watch.Of(step)),
        };
    }

    private Freshness ScanBranches(IConditionalOperation branch, Freshness state)
    {
        return state.Then(FallingOutOf(branch.WhenTrue)).Then(FallingOutOf(branch.WhenFalse));

        Freshness FallingOutOf(IOperation? arm)
        {
            var after = Scan(arm, state);
            return Paths.NeverCompletes(arm) ? default : after;
        }
    }

    private Freshness ScanHolder(IOperation step, Freshness state)
    {
        if (_depth == MaxDepth)
        {
            return Freshness.Stale;
        }

        _depth++;
        state = ScanParts(step, state);
        _depth--;
        return state.IsStale ? state : state.Then(_watch.Of(step));
    }

    private Freshness ScanParts(IOperation step, Freshness state)
    {
        switch (step)
        {
            case ILoopOperation loop:
                return ScanLoop(loop, state);
            case ISwitchOperation choice when Body.Of(choice).HasGoto:
                return Freshness.Stale;
            case ISwitchOperation choice:
                state = Scan([choice.Value, .. choice.Cases.SelectMany(section => section.Clauses)], state);
                return choice.Cases.Aggregate(state, (merged, section) => merged.Then(Scan(section.Body, state)));
            case ISwitchExpressionOperation choice:
                state = Scan([choice.Value, .. choice.Arms.SelectMany(arm => new[] { arm.Pattern, arm.Guard })], state);
                return choice.Arms.Aggregate(state, (merged, arm) => merged.Then(Scan(arm.Value, state)));
            case ITryOperation:
                // A handler also runs after the branches that leave.
                return step.ChildOperations.Aggregate(state, (now, part) => Scan(part, now).Then(_watch.Of(part)));
            default:
                return Scan(step.ChildOperations, ActsAfterItsParts(step) ? state : state.Then(_watch.Of(step)));
        }
    }

    /// <summary>An earlier iteration may have run any part of the loop.</summary>
    private Freshness ScanLoop(ILoopOperation loop, Freshness state)
    {
        state = Scan(loop.ChildOperations.Where(EvaluationOrder.RunsWithParent), state)
            .Then(_watch.Of(loop))
            .Then(OfDirectives(loop.Syntax.Span));
        _loopDepth++;
        Scan(loop.ChildOperations.Where(part => !part.RunsWithParent()), state.Then(_watch.OfRepeating(loop)));
        _loopDepth--;
        return state;
    }

    private Freshness Read(IOperation use, Freshness state)
    {
        // The indexer gives a new copy of a struct each time, where a variable would keep what a call does to it.
        bool changesCopy = use is IPropertyReferenceOperation && !Places.IsStoredTo(use) && StructUses.MayChange(use);
        if (changesCopy && (_loopDepth > 0 || Places.IsAddressTaken(use)))
        {
            return state;
        }

        if (use.IsQuoted())
        {
            return state;
        }

        int start = Math.Min(_lookup.Syntax.SpanStart, use.Syntax.SpanStart);
        Found.Add(new(use, state.Then(OfDirectives(TextSpan.FromBounds(start, use.Syntax.Span.End))).ReviewReason));
        return changesCopy ? Freshness.Stale : state;
    }

    private Freshness OfDirectives(TextSpan span) =>
        Directives.BranchInside(_lookup.Syntax.SyntaxTree.GetRoot(), span)
            ? new("code under #if may change the entry")
            : default;

    /// <summary>Whether the operation does nothing of its own until its parts have run.</summary>
    private static bool ActsAfterItsParts(IOperation operation) => operation switch
    {
        // The constructor runs before the initializer.
        IObjectCreationOperation creation => creation.Initializer is null,

        // `operator false` and `ToString` run on the left operand before the right one is evaluated.
        IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr } =>
            operation.Callee() is null,
        IBinaryOperation sum when sum.Type.IsString() =>
            sum.LeftOperand.WithoutImplicitConversions().Type.WithoutNullable().IsSimple(),

        // A spread enumerates, and the user's own collection runs its Add, between two elements.
        { Syntax: CollectionExpressionSyntax collection, Type: { } type, Kind: not OperationKind.Conversion } =>
            collection.Elements.All(element => element is ExpressionElementSyntax)
            && (type is IArrayTypeSymbol || type.IsFramework()),
        IInvocationOperation or IThrowOperation or ICatchClauseOperation or IDeconstructionAssignmentOperation
            or IIsTypeOperation or IDelegateCreationOperation or IEventAssignmentOperation or IEventReferenceOperation
            or IAnonymousObjectCreationOperation or IObjectOrCollectionInitializerOperation
            or IInterpolatedStringHandlerCreationOperation or IInterpolatedStringAppendOperation
            or IDynamicInvocationOperation or IDynamicMemberReferenceOperation => true,
        _ => operation.ChildOperations.Any(EvaluationOrder.RunsWithParent),
    };
}
