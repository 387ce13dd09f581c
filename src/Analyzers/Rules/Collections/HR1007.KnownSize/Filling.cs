namespace Headroom.Analyzers.Rules.Collections;

/// <summary>How a new collection gets its items: a fixed number, and one in each iteration of one loop.</summary>
/// <param name="Items">Those of its initialiser and of the statements after it.</param>
internal sealed record Filling(NewCollection Collection, long Items)
{
    /// <summary>How many statements are searched, which keeps a huge method linear.</summary>
    private const int MostStatements = 32;

    public ILoopOperation? Loop { get; init; }

    /// <summary>The statements between the collection's and the loop.</summary>
    public List<IOperation> Between { get; init; } = [];

    /// <summary>The calls and stores that add an item.</summary>
    public List<IOperation> Steps { get; init; } = [];

    /// <summary>The place that is assigned the collection, or null if a new local gets it.</summary>
    public IOperation? Target { get; init; }

    public bool MayRepeatKeys => Loop is not null && Steps.Exists(step => step is IAssignmentOperation);

    /// <summary>Null if the number of items depends on more than the loop's length.</summary>
    public static Filling? Of(NewCollection collection)
    {
        if (collection.Items.Any(item => item is AssignmentExpressionSyntax { Left: IdentifierNameSyntax }))
        {
            return null;
        }

        var filling = new Filling(collection, collection.Items.Count);
        return CodeMotion.Outermost(collection.Value).Parent switch
        {
            IVariableInitializerOperation { Parent: IVariableDeclaratorOperation local }
                when local.Parent is IVariableDeclarationOperation { Declarators.Length: 1 } declaration =>
                filling.After(declaration.Parent!, use => local.Symbol.IsSameAs(use.Variable())),
            ISimpleAssignmentOperation { Parent: IExpressionStatementOperation statement, Target: var target } =>
                (filling with { Target = target }).After(statement, use => Expressions.AreSame(use, target)),
            _ => filling,
        };
    }

    private static IOperation? StepOf(IOperation collection) => collection.Parent switch
    {
        IInvocationOperation { TargetMethod.Name: "Add" or "Enqueue" or "Push" } call => call,
        IPropertyReferenceOperation { Parent: ISimpleAssignmentOperation store, Property.IsIndexer: true } entry
            when store.Target == entry && entry.Property.ContainingType.Arity == 2 => store,
        _ => null,
    };

    private static bool AddsUnknownItems(IOperation collection) =>
        collection.Parent.Callee()?.Name is "AddRange" or "Insert" or "InsertRange" or "TryAdd" or "EnsureCapacity";

    /// <summary>A <c>break</c> or <c>continue</c> of a switch or an inner loop skips no item.</summary>
    private static bool MaySkipItems(IOperation jump, IOperation statement) =>
        jump is not IBranchOperation { BranchKind: not BranchKind.GoTo } branch
        || branch.GetCorrespondingOperation() is not { } target
        || target == statement
        || !target.IsWithin(statement);

    private Filling? After(IOperation statement, Func<IOperation, bool> isCollection)
    {
        if (Paths.StatementList(statement.Parent) is not { } all)
        {
            return this;
        }

        var rest = all.Skip(Paths.IndexOf(all, statement) + 1).Take(MostStatements).ToList();
        var uses = rest.SelectMany(next => next.Descendants()).Where(isCollection).ToList();
        List<IOperation> steps = [.. uses.Select(StepOf).OfType<IOperation>()];
        if (uses.Exists(AddsUnknownItems))
        {
            return null;
        }

        // Until it is full, nothing may take items out or skip a step.
        var filling = rest.GetRange(0, rest.FindLastIndex(next => steps.Exists(step => step.IsWithin(next))) + 1);
        bool isChanged = uses.Exists(use =>
            StepOf(use) is null && CollectionUse.Of(use).Kind != UseKind.Read && filling.Exists(use.IsWithin));
        return isChanged || filling.Exists(next => Effects.Of(next).Jumps.Any(jump => MaySkipItems(jump, next)))
            ? null
            : (this with { Steps = steps }).Counted(filling);
    }

    private Filling? Counted(List<IOperation> statements)
    {
        var (count, result) = (new AddCount(Steps), this);
        foreach (var statement in statements)
        {
            if (count.Exactly(statement) is { } items)
            {
                result = result with { Items = result.Items + items };
            }
            else if (result.Loop is null && statement is ILoopOperation loop && count.Exactly(loop.Body) == 1)
            {
                result = result with { Loop = loop, Between = statements.GetRange(0, statements.IndexOf(loop)) };
            }
            else
            {
                return null;
            }
        }

        return result;
    }
}
