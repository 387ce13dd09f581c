using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>What the rules that share a loop made of it, under one project's settings.</summary>
/// <param name="Unclaimed">The loop as a sweep, if no call can replace it and HR4006 has yet to look at it.</param>
/// <param name="Vectors">The finding of HR4006, once it has been asked for.</param>
internal sealed record LoopVerdict(ProjectContext Project, Finding? Finding, Sweep? Unclaimed, Finding? Vectors = null);

/// <summary>
/// A <c>for</c>, <c>foreach</c> or <c>while</c> loop in one form, shared by all rules. Each part is worked out on first need,
/// so a rule that looks at <see cref="Statements"/> first pays little for a loop of the wrong shape.
/// </summary>
internal sealed partial class Loop
{
    private const int MostWrites = 16;

    /// <summary>Kept alive by its loops, so that <see cref="Of"/> gives the same object while a rule holds it.</summary>
    private readonly Memo _memo;

    /// <summary>For <see cref="Memo"/>. All other code calls <see cref="Of"/>.</summary>
    public Loop(ILoopOperation operation, Memo memo)
    {
        _memo = memo;
        Operation = operation;
        Condition = (operation as IForLoopOperation)?.Condition ?? (operation as IWhileLoopOperation)?.Condition;
        Iterators = (operation as IForLoopOperation)?.AtLoopBottom ?? ImmutableArray<IOperation>.Empty;
    }

    public LoopVerdict? Verdict { get; set; }

    public ILoopOperation Operation { get; }

    public StatementSyntax Syntax => (StatementSyntax)Operation.Syntax;

    /// <summary>The loop's keyword, where its diagnostic goes.</summary>
    public Location Location => Syntax.GetFirstToken().GetLocation();

    public IOperation? Condition { get; }

    /// <summary>The statements in the third part of a <c>for</c> header.</summary>
    public ImmutableArray<IOperation> Iterators { get; }

    /// <summary>The array, span or string that a <c>foreach</c> walks, or null.</summary>
    public IOperation? Collection =>
        Operation is IForEachLoopOperation { IsAsynchronous: false } each && each.Collection.WithoutImplicitConversions() is var source
        && (source.Type is IArrayTypeSymbol || source.Type.IsSpan() || source.Type.IsString()) ? source : null;

    /// <summary>The variable of a <c>foreach</c>. Its type may differ from that of the elements.</summary>
    public ILocalSymbol? Item => ((Operation as IForEachLoopOperation)?.LoopControlVariable as IVariableDeclaratorOperation)?.Symbol;

    /// <summary>The statements of the body, with any updates of <see cref="Inductions"/> that end it.</summary>
    public ImmutableArray<IOperation> Statements => Operation.Body.Statements();

    /// <summary>The statements of the body and of the header's third part, without those that only update one of <see cref="Inductions"/>.</summary>
    public ImmutableArray<IOperation> Work =>
        Statements.AddRange(Iterators).RemoveAll(statement => statement is IEmptyOperation || Inductions.Any(induction => induction.Update.Parent == statement));

    /// <summary>What a round may do: the condition, the body and the iterators.</summary>
    public Effects Effects => field ??= Effects.Of(Round(Statements));

    /// <summary>The uses of elements in a round, nested loops included and lambdas left out. An element comes before those in its indexes.</summary>
    public IReadOnlyList<Element> Elements => field ??= [.. Effects.Throwers.Select(Element.Of).OfType<Element>()];

    /// <summary>Each <c>return</c>, <c>break</c> of this loop and <c>goto</c>.</summary>
    public IEnumerable<IOperation> Exits => Effects.Jumps.Where(jump => jump is not IBranchOperation { BranchKind: not BranchKind.GoTo } branch || branch.Target.IsSameAs(Operation.ExitLabel));

    public bool HasContinue => Effects.Jumps.Any(IsContinue);

    /// <summary>What may run before another round: <see cref="Effects"/> without the branches that always leave the loop.</summary>
    private Effects Carried => field ??= Effects.Jumps.Any(jump => IsContinue(jump) || jump is IBranchOperation { BranchKind: BranchKind.GoTo })
        ? Effects
        : Effects.Of(Round(Statements.SelectMany(statement =>
            statement is IConditionalOperation branch ? branch.ChildOperations.Where(part => !Paths.NeverCompletes(part)) : [statement])));

    /// <summary>The model of a loop. Null for a <c>do</c> loop and for anything that is no loop.</summary>
    [MethodImpl(Operations.Hot)]
    public static Loop? Of(IOperation? operation) =>
        operation?.Kind == OperationKind.Loop && operation is IForLoopOperation or IForEachLoopOperation or IWhileLoopOperation { ConditionIsTop: true } && operation.Syntax is StatementSyntax
            ? Memo.Of(operation).LoopOf((ILoopOperation)operation)
            : null;

    /// <summary>Whether the expression has no side effect and gives the same in every round, up to a branch that leaves the loop. It may throw.</summary>
    public bool IsInvariant(IOperation expression) => IsOutOfReach(expression) || IsUnchangedBy(Carried, expression);

    /// <summary>Like <see cref="IsInvariant"/>, and not even a branch that leaves the loop changes it.</summary>
    public bool IsFixed(IOperation expression) => IsOutOfReach(expression) || IsUnchangedBy(Effects, expression);

    /// <summary>Whether each round has its own copy of the variable.</summary>
    public bool DeclaresInRound(ISymbol? variable) =>
        variable is ILocalSymbol { Locations.IsEmpty: false } && variable.Locations[0].SourceSpan.Start is var position && Syntax.Span.Contains(position)
        && (Operation is not IForLoopOperation counted || !counted.Before.Any(setup => setup.Syntax.Span.Contains(position)));

    private bool IsContinue(IOperation jump) => jump is IBranchOperation branch && branch.Target.IsSameAs(Operation.ContinueLabel);

    /// <summary>Whether this is made of constants and of variables that no round writes, which shows without a look at the whole loop.</summary>
    private bool IsOutOfReach(IOperation expression) =>
        expression.ConstantValue.HasValue || (Effects.Of(expression) is { IsPure: true } value && value.Reads.TrueForAll(read =>
            read.Kind == AccessKind.Variable && !DeclaresInRound(read.Symbol) && !_memo.Body.IsExposed(read.Symbol!) && WritesInRound(read.Symbol!) == 0));

    /// <summary>How often the loop's text writes a variable, its header's first part aside. One with very many writes is not counted.</summary>
    private int? WritesInRound(ISymbol variable) =>
        _memo.Body.Writes(variable) is { Count: <= MostWrites } writes
            ? writes.Count(write => write.IsWithin(Operation) && (Operation as IForLoopOperation)?.Before.Any(write.IsWithin) != true)
            : null;

    private bool IsUnchangedBy(Effects round, IOperation expression) =>
        Effects.Of(expression) is { IsPure: true } value && round.Changing(value) is null && !value.Reads.Any(read => DeclaresInRound(read.Symbol));

    private IEnumerable<IOperation> Round(IEnumerable<IOperation> body) =>
        Operation is IForEachLoopOperation && Collection is null ? [Operation] : (Condition is null ? body : body.Prepend(Condition)).Concat(Iterators);
}
