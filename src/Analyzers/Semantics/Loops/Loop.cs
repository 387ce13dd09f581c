using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The one model of a loop that all rules share: its parts, its induction variables, its exit test, its trip count
/// and how its indexes move. Each answer is worked out on first need. A <em>full</em> iteration is one that does not
/// leave the loop.
/// </summary>
internal sealed partial class Loop
{
    private readonly Memo _memo;
    private StrongBox<LoopBody?>? _straightBody;

    /// <summary>For <see cref="Memo"/>. All other code calls <see cref="Of"/>.</summary>
    public Loop(ILoopOperation operation, Memo memo)
    {
        _memo = memo;
        Operation = operation;
        Condition = (operation as IForLoopOperation)?.Condition ?? (operation as IWhileLoopOperation)?.Condition;
        Initializers = (operation as IForLoopOperation)?.Before ?? ImmutableArray<IOperation>.Empty;
        Iterators = (operation as IForLoopOperation)?.AtLoopBottom ?? ImmutableArray<IOperation>.Empty;
    }

    public ILoopOperation Operation { get; }

    public StatementSyntax Syntax => (StatementSyntax)Operation.Syntax;

    /// <summary>The loop's keyword, where its diagnostic goes.</summary>
    public Location Location => Syntax.GetFirstToken().GetLocation();

    /// <summary>The statements in the first part of a <c>for</c> header.</summary>
    public ImmutableArray<IOperation> Initializers { get; }

    public IOperation? Condition { get; }

    /// <summary>The operands of the condition's <c>&amp;&amp;</c> operators, in order.</summary>
    public IReadOnlyList<IOperation> Tests => field ??= Conjuncts(Condition);

    /// <summary>The statements in the third part of a <c>for</c> header.</summary>
    public ImmutableArray<IOperation> Iterators { get; }

    /// <summary>The statements of the body.</summary>
    public ImmutableArray<IOperation> Statements => Operation.Body.Statements();

    /// <summary>An iteration as straight-line code, or null for a loop of any other shape.</summary>
    public LoopBody? StraightBody => (_straightBody ??= new(LoopBody.Read(this))).Value;

    /// <summary>The array, span or string that a <c>foreach</c> walks, or null.</summary>
    public IOperation? Collection
    {
        get
        {
            if (Operation is not IForEachLoopOperation { IsAsynchronous: false } each)
            {
                return null;
            }

            var source = each.Collection.WithoutImplicitConversions();
            return source.Type is IArrayTypeSymbol || source.Type.IsSpan() || source.Type.IsString() ? source : null;
        }
    }

    /// <summary>The variable of a <c>foreach</c>. Its type may differ from that of the elements.</summary>
    public ILocalSymbol? Item =>
        ((Operation as IForEachLoopOperation)?.LoopControlVariable as IVariableDeclaratorOperation)?.Symbol;

    /// <summary>What any iteration may do: the condition, the body and the iterators.</summary>
    public Effects Effects => field ??= EffectsOf([.. Tests, .. Statements, .. Iterators]);

    /// <summary>What a full iteration may do: <see cref="Effects"/> without the branches that leave the loop.</summary>
    public Effects FullIterationEffects => field ??= EffectsOf(FullIteration);

    /// <summary>
    /// The uses of elements in an iteration, nested loops included and lambdas left out. An element comes before
    /// those in its indexes.
    /// </summary>
    public IReadOnlyList<Element> Elements => field ??= [.. Effects.Throwers.Select(Element.Of).OfType<Element>()];

    /// <summary>Each <c>return</c>, <c>goto</c> and <c>break</c> of this loop.</summary>
    public IEnumerable<IOperation> Exits =>
        Effects.Jumps.Where(jump => jump is IReturnOperation || IsGoto(jump) || JumpsTo(jump, Operation.ExitLabel));

    private bool TestsLast => Operation is IWhileLoopOperation { ConditionIsTop: false };

    /// <summary>
    /// The tests, statements and iterators of a full iteration. An <c>if</c> with a branch that leaves the loop is
    /// replaced by its condition and its other branch.
    /// </summary>
    private List<IOperation> FullIteration => field ??= [.. Tests, .. WithoutExits(Statements), .. Iterators];

    /// <summary>The model of a <c>for</c>, <c>foreach</c> or <c>while</c> loop. Null for anything else.</summary>
    public static Loop? Of(IOperation? operation) => OfAny(operation) is { TestsLast: false } loop ? loop : null;

    /// <summary>Like <see cref="Of"/>, and also for a <c>do</c> loop, which has no exit test or trip count.</summary>
    public static Loop? OfAny(IOperation? operation) =>
        operation is ILoopOperation { Syntax: StatementSyntax } loop ? Memo.Of(loop).LoopOf(loop) : null;

    /// <summary>Whether the expression has no side effect and no iteration changes it. It may throw.</summary>
    public bool IsLoopInvariant(IOperation expression) => IsLoopInvariant(Effects.Of(expression), Effects);

    /// <summary>Like <see cref="IsLoopInvariant(IOperation)"/>, but a branch that leaves may change it.</summary>
    public bool IsLoopInvariantUntilExit(IOperation expression) =>
        IsLoopInvariant(Effects.Of(expression), FullIterationEffects);

    /// <summary>The same test for a caller that has ruled out some effects of the value or of the iteration.</summary>
    public bool IsLoopInvariant(Effects value, Effects iteration) =>
        value.IsPure && iteration.Changing(value) is null && !value.Reads.Any(read => IsPerIteration(read.Symbol));

    /// <summary>Whether each iteration has its own copy of the variable.</summary>
    public bool IsPerIteration(ISymbol? variable)
    {
        if (variable is not ILocalSymbol { Locations.IsEmpty: false })
        {
            return false;
        }

        var declaration = variable.Locations[0].SourceSpan;
        return Syntax.Span.Contains(declaration) && !Initializers.Any(step => step.Syntax.Span.Contains(declaration));
    }

    /// <summary>Whether a part of the loop runs exactly once in every full iteration.</summary>
    public bool RunsEveryIteration(IOperation part)
    {
        var step = part;
        while (!FullIteration.Contains(step) && step.RunsWithParent())
        {
            step = step.Parent!;
        }

        return FullIteration.Contains(step) && !MayBeJumpedOver(part);
    }

    /// <summary>
    /// Whether, within one iteration, <paramref name="first"/> ends before <paramref name="second"/>.
    /// </summary>
    public bool Precedes(IOperation first, IOperation second) => Moment(first).CompareTo(Moment(second)) < 0;

    private static List<IOperation> Conjuncts(IOperation? condition)
    {
        var tests = new List<IOperation>();
        while (condition is IBinaryOperation
            { OperatorKind: BinaryOperatorKind.ConditionalAnd, OperatorMethod: null } chain)
        {
            tests.Add(chain.RightOperand);
            condition = chain.LeftOperand;
        }

        if (condition is not null)
        {
            tests.Add(condition);
        }

        tests.Reverse();
        return tests;
    }

    private static bool IsGoto(IOperation jump) => jump is IBranchOperation { BranchKind: BranchKind.GoTo };

    private static bool JumpsTo(IOperation? jump, ILabelSymbol label) =>
        jump is IBranchOperation branch && branch.Target.IsSameAs(label);

    private bool IsContinue(IOperation? jump) => JumpsTo(jump, Operation.ContinueLabel);

    /// <summary>An enumerator of another kind than <see cref="Collection"/> runs code of its own.</summary>
    private Effects EffectsOf(IEnumerable<IOperation> parts) =>
        Operation is IForEachLoopOperation && Collection is null ? Effects.Of(Operation) : Effects.Of(parts);

    private bool MayBeJumpedOver(IOperation part) =>
        part.IsWithin(Operation.Body)
        && FullIterationEffects.Jumps.Any(jump => IsGoto(jump) || (IsContinue(jump) && Precedes(jump, part)));

    private (int Phase, int Position) Moment(IOperation part)
    {
        int end = part.Syntax.Span.End;
        if (part.IsWithin(Operation.Body))
        {
            return (1, end);
        }

        return part.IsWithin(Condition) && !TestsLast ? (0, end) : (2, end);
    }

    private List<IOperation> WithoutExits(ImmutableArray<IOperation> statements)
    {
        Operations.GuardStack();
        var parts = new List<IOperation>();
        foreach (var statement in statements)
        {
            switch (statement)
            {
                case IConditionalOperation branch when Leaves(branch.WhenTrue.Statements()):
                    parts.AddRange([branch.Condition, .. WithoutExits(branch.WhenFalse.Statements())]);
                    break;
                case IConditionalOperation branch when Leaves(branch.WhenFalse.Statements()):
                    parts.AddRange([branch.Condition, .. WithoutExits(branch.WhenTrue.Statements())]);
                    break;
                case IConditionalOperation branch when IsOnlyWayOn(branch, statements):
                    var steps = branch.WhenTrue.Statements();
                    return [.. parts, branch.Condition, .. WithoutExits(steps.RemoveAt(steps.Length - 1))];
                default:
                    parts.Add(statement);
                    break;
            }
        }

        return parts;
    }

    /// <summary><c>if (test) { …; continue; }</c>, after which the statements leave the loop.</summary>
    private bool IsOnlyWayOn(IConditionalOperation branch, ImmutableArray<IOperation> statements) =>
        branch.WhenFalse is null
        && IsContinue(branch.WhenTrue.Statements().LastOrDefault())
        && Leaves(statements.RemoveRange(0, statements.IndexOf(branch) + 1));

    private bool Leaves(ImmutableArray<IOperation> statements) =>
        Paths.NeverCompletes(statements.LastOrDefault())
        && !Effects.Of(statements).Jumps.Any(jump => IsGoto(jump) || IsContinue(jump));
}
