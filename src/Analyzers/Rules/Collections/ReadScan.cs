namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A use of the indexer that a variable could serve, and why that may be wrong.</summary>
internal sealed record EntryRead(IOperation Indexer, string? Doubt);

/// <summary>Follows code in the order in which it runs, and notes at each read of an entry whether an earlier lookup still holds.</summary>
/// <param name="isRead">Picks the expressions that count as reads.</param>
internal sealed class ReadScan(Entry entry, IOperation lookup, Func<IOperation, bool> isRead, bool isByReference = false)
{
    /// <summary>Each level around a read is watched as a whole, so the work grows with the square of its depth.</summary>
    private const int DeepestRead = 100;

    /// <summary>The reads, and every operation that has one inside. Only these need a closer look than their effects.</summary>
    private readonly HashSet<IOperation> _holders = [];
    private EntryWatch? _watch;
    private int _depth;
    private int _loopDepth;

    public List<EntryRead> Reads { get; } = [];

    public EntryWatch Watch => _watch ??= new(entry, isByReference);

    /// <summary>Finds the reads outside lambdas, which run later. False if there are none.</summary>
    public bool Prepare(IEnumerable<IOperation> regions)
    {
        for (var pending = new Stack<IOperation>(regions); pending.Count > 0;)
        {
            var operation = pending.Pop();
            if (isRead(operation))
            {
                _holders.AddWithAncestors(operation);
            }

            foreach (var child in operation.ChildOperations)
            {
                if (!child.IsFunction())
                {
                    pending.Push(child);
                }
            }
        }

        return _holders.Count > 0;
    }

    public Freshness Scan(IEnumerable<IOperation?> steps, Freshness state) => steps.Aggregate(state, (current, step) => Scan(step, current));

    private Freshness Scan(IOperation? step, Freshness state)
    {
        Operations.GuardStack();
        switch (step)
        {
            case not null when state.IsStale:
            case null or ILocalFunctionOperation:
                return state;
            case ILabeledOperation:
                return Freshness.Stale;
            case IBlockOperation block:
                return Scan(block.Operations, state);
            case IConditionalOperation branch:
                state = Scan(branch.Condition, state);
                var (whenTrue, whenFalse) = (Scan(branch.WhenTrue, state), Scan(branch.WhenFalse, state));
                return state.Then(Paths.NeverCompletes(branch.WhenTrue) ? default : whenTrue).Then(Paths.NeverCompletes(branch.WhenFalse) ? default : whenFalse);
            case not null when !_holders.Contains(step):
                return state.Then(Watch.Of(step));
            case not null when isRead(step):
                return Read(step, state);
            case not null when _depth == DeepestRead:
                return Freshness.Stale;
            default:
                _depth++;
                state = ScanParts(step, state);
                _depth--;
                return state.IsStale ? state : state.Then(Watch.Of(step));
        }
    }

    private Freshness ScanParts(IOperation step, Freshness state)
    {
        switch (step)
        {
            case ILoopOperation loop:
                var once = loop is IForEachLoopOperation each ? [each.Collection] : (loop as IForLoopOperation)?.Before.ToList() ?? [];
                state = Scan(once, state).Then(Watch.Of(loop)).Then(Hidden(loop.Syntax.Span));
                _loopDepth++;
                state = Scan(loop.ChildOperations.Except(once), state);
                _loopDepth--;
                return state;
            case ISwitchOperation choice when !Body.Of(choice).HasGoto:
                state = Scan(choice.Cases.SelectMany(section => section.Clauses), Scan(choice.Value, state));
                return choice.Cases.Aggregate(state, (merged, section) => merged.Then(Scan(section.Body, state)));
            case ISwitchExpressionOperation choice:
                state = Scan(choice.Arms.SelectMany(arm => new[] { arm.Pattern, arm.Guard }), Scan(choice.Value, state));
                return choice.Arms.Aggregate(state, (merged, arm) => merged.Then(Scan(arm.Value, state)));
            case ITryOperation:
                // A handler also runs after the branches that leave.
                return step.ChildOperations.Aggregate(state, (current, part) => Scan(part, current).Then(Watch.Of(part)));
            case ISwitchOperation:
                return Freshness.Stale;
            default:
                return Scan(step.ChildOperations, RunsOperandsFirst(step) ? state : state.Then(Watch.Of(step)));
        }
    }

    private Freshness Read(IOperation indexer, Freshness state)
    {
        // The indexer gives a new copy of a struct each time, where a variable would keep what a call does to it.
        bool changesCopy = indexer is IPropertyReferenceOperation && !Places.IsStoredTo(indexer) && Places.MayBeWritten(indexer);
        if (!(changesCopy && _loopDepth > 0) && !Calls.IsQuoted(indexer))
        {
            Reads.Add(new(indexer, state.Then(Hidden(TextSpan.FromBounds(Math.Min(lookup.Syntax.SpanStart, indexer.Syntax.SpanStart), indexer.Syntax.Span.End))).Doubt));
            return changesCopy ? Freshness.Stale : state;
        }

        return state;
    }

    private Freshness Hidden(TextSpan span) =>
        Directives.BranchInside(lookup.Syntax.SyntaxTree.GetRoot(), span) ? new("code under #if may change the entry") : default;

    /// <summary>Whether the operation does nothing of its own until all of its children have run, in their order.</summary>
    private static bool RunsOperandsFirst(IOperation operation) => operation switch
    {
        IObjectCreationOperation creation => creation.Initializer is null,
        IBinaryOperation binary => binary.OperatorKind is BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr
            ? binary.OperatorMethod is null
            : !binary.Type.IsString() || binary.LeftOperand.WithoutImplicitConversions().Type.WithoutNullable().IsSimple(),
        IExpressionStatementOperation or IReturnOperation or IThrowOperation or IUsingOperation or IUsingDeclarationOperation or ICatchClauseOperation
            or IVariableDeclarationGroupOperation or IVariableDeclarationOperation or IVariableDeclaratorOperation or IVariableInitializerOperation
            or IInvocationOperation or IDynamicInvocationOperation or IArgumentOperation or IMemberReferenceOperation or IArrayElementReferenceOperation
            or IImplicitIndexerReferenceOperation or IAssignmentOperation or IIncrementOrDecrementOperation or IUnaryOperation or IConversionOperation
            or ICoalesceOperation or IConditionalAccessOperation or IIsPatternOperation or IIsTypeOperation or ITupleOperation or IAwaitOperation
            or IInterpolatedStringOperation or IInterpolationOperation or IInterpolatedStringHandlerCreationOperation or IInterpolatedStringAppendOperation
            or IArrayCreationOperation or IArrayInitializerOperation or IAnonymousObjectCreationOperation or IObjectOrCollectionInitializerOperation
            or IDelegateCreationOperation or IEventAssignmentOperation or IDynamicMemberReferenceOperation => true,
        _ => operation.Syntax is CollectionExpressionSyntax collection && collection.Elements.All(element => element is ExpressionElementSyntax)
            && operation.Type is { } type && (type is IArrayTypeSymbol || type.IsFramework()),
    };
}
