namespace Headroom.Analyzers.Analysis;

/// <summary>The <c>if</c> that leaves a loop early.</summary>
/// <param name="Exit">What runs then, without a closing <c>break</c>.</param>
internal sealed record EarlyStop(Fact When, ImmutableArray<IOperation> Exit)
{
    /// <summary>Whether <see cref="Exit"/> is a test for less and one for greater, so that the loop stops whenever the operands of <see cref="When"/> differ.</summary>
    public bool IsOrdering { get; init; }
}

/// <summary>A short loop's round as straight-line code: its tests, its temporaries, at most one early stop, and its other steps.</summary>
internal sealed class LoopBody
{
    private const int MostStatements = 8;

    /// <summary>Matchers ask about each part of an expression, and read a temporary anew at each use, so their work grows far faster than the round.</summary>
    private const int MostOperations = 500;

    private readonly List<IOperation> _steps = [];
    private readonly List<IVariableDeclaratorOperation> _temporaries = [];

    private LoopBody(Loop loop) => (Loop, Tests) = (loop, Conjuncts(loop.Condition));

    public Loop Loop { get; }

    /// <summary>The parts of the condition between <c>&amp;&amp;</c>, in order.</summary>
    public ImmutableArray<IOperation> Tests { get; }

    public EarlyStop? Stop { get; private set; }

    /// <summary>The expressions of the remaining statements and iterators, and any <c>if</c> that stays in the loop.</summary>
    public IReadOnlyList<IOperation> Steps => _steps;

    /// <summary>The locals that a round declares before its first step and never changes.</summary>
    public IReadOnlyList<IVariableDeclaratorOperation> Temporaries => _temporaries;

    /// <summary>All that runs in a round that is followed by another.</summary>
    public List<IOperation> Parts => field ??= [.. Tests, .. _temporaries.Select(local => local.Initializer!.Value), .. Stop is null ? [] : new[] { Stop.When.Test }, .. _steps];

    /// <summary>What the <see cref="Parts"/> may do.</summary>
    public Effects Effects => field ??= Effects.Of(Parts);

    /// <summary>Null if the round has any other shape, which shows at its first statement for most loops.</summary>
    public static LoopBody? Of(Loop loop)
    {
        var body = new LoopBody(loop);
        return body.Add(loop.Statements) && body.Add(loop.Iterators) && body._temporaries.TrueForAll(body.IsUsed) && body.IsSmall() ? body : null;
    }

    /// <summary>What a temporary stands for. Any other expression stands for itself.</summary>
    public IOperation Resolve(IOperation expression)
    {
        while (_temporaries.Count > 0 && expression is ILocalReferenceOperation local && _temporaries.Find(temporary => temporary.Symbol.IsSameAs(local.Local))?.Initializer?.Value is { } value
            && value.Syntax.Span.End <= expression.Syntax.SpanStart)
        {
            expression = value;
        }

        return expression;
    }

    /// <summary>Whether, within one round, <paramref name="step"/> is over before <paramref name="later"/> is.</summary>
    public bool Precedes(IOperation step, IOperation later) => Moment(step).CompareTo(Moment(later)) < 0;

    /// <summary>The statement of an <c>if</c> that has just one, as an expression.</summary>
    public static IOperation? OnlyStep(IOperation? branch) => branch.Statements() is { Length: 1 } only ? (only[0] as IExpressionStatementOperation)?.Operation : null;

    /// <summary>Whether the round has at most <see cref="MostOperations"/> with its temporaries written out. Few characters settle that without a count.</summary>
    private bool IsSmall()
    {
        if (_temporaries.Count == 0 && Loop.Syntax.Span.Length <= MostOperations)
        {
            return true;
        }

        var pending = new Stack<IOperation>(Parts);
        for (int count = 0; pending.Count > 0 && count < MostOperations; count++)
        {
            foreach (var child in Resolve(pending.Pop()).ChildOperations)
            {
                pending.Push(child);
            }
        }

        return pending.Count == 0;
    }

    private (int Phase, int Position) Moment(IOperation part) =>
        (part.IsWithin(Loop.Operation.Body) ? 1 : part.IsWithin(Loop.Condition) ? 0 : 2, part.Syntax.Span.End);

    private static ImmutableArray<IOperation> Conjuncts(IOperation? condition)
    {
        var (first, rest) = LoopTest.Conjuncts(condition);
        return first is null ? rest : rest.Insert(0, first);
    }

    private bool IsUsed(IVariableDeclaratorOperation temporary) =>
        Body.Of(temporary) is var body && body.IsNeverReassigned(temporary.Symbol) && body.References(temporary.Symbol).Any(use => Parts.Any(use.IsWithin));

    private bool Add(ImmutableArray<IOperation> statements)
    {
        Operations.GuardStack();
        for (int i = 0; i < statements.Length && statements.Length <= MostStatements; i++)
        {
            switch (statements[i])
            {
                case IEmptyOperation:
                    break;
                case IExpressionStatementOperation { Operation: IAssignmentOperation or IIncrementOrDecrementOperation } statement:
                    _steps.Add(statement.Operation);
                    break;
                case IVariableDeclarationGroupOperation { Declarations.Length: 1 } group
                    when _steps.Count == 0 && Stop is null && group.Declarations[0].Declarators is { Length: 1 } only && only[0].Initializer is not null:
                    _temporaries.Add(only[0]);
                    break;
                case IConditionalOperation first when (first.WhenFalse ?? statements.ElementAtOrDefault(i + 1)) is IConditionalOperation { WhenFalse: null } second && AreOrdering(first, second):
                    if (!Stops(new(first.Condition, true), first.WhenFalse is null ? ImmutableArray.Create<IOperation>(first, statements[++i]) : ImmutableArray.Create<IOperation>(first)))
                    {
                        return false;
                    }

                    Stop = Stop! with { IsOrdering = true };
                    break;
                case IConditionalOperation { WhenFalse: null } skip when skip.WhenTrue.Statements() is { IsEmpty: false } skipping && IsJump(skipping.Last(), Loop.Operation.ContinueLabel):
                    return statements.RemoveRange(0, i + 1) is { IsEmpty: false } rest && Paths.NeverCompletes(rest.Last())
                        && Stops(new(skip.Condition, false), rest) && Add(skipping.RemoveAt(skipping.Length - 1));
                case IConditionalOperation branch when Paths.NeverCompletes(branch.WhenTrue) || Paths.NeverCompletes(branch.WhenFalse):
                    bool holds = Paths.NeverCompletes(branch.WhenTrue);
                    if (!Stops(new(branch.Condition, holds), (holds ? branch.WhenTrue : branch.WhenFalse).Statements()) || !Add((holds ? branch.WhenFalse : branch.WhenTrue).Statements()))
                    {
                        return false;
                    }

                    break;
                case IConditionalOperation { WhenFalse: null } branch when branch.WhenTrue.Statements() is { Length: > 0 and <= MostStatements } inner && inner.All(step => step is IExpressionStatementOperation):
                    _steps.Add(branch);
                    break;
                default:
                    return false;
            }
        }

        return statements.Length <= MostStatements;
    }

    private bool Stops(Fact when, ImmutableArray<IOperation> exit)
    {
        exit = IsJump(exit.Last(), Loop.Operation.ExitLabel) ? exit.RemoveAt(exit.Length - 1) : exit;
        if (Stop is not null || exit.Length > MostStatements
            || exit.Any(statement => statement.Has(part =>
                part is ILoopOperation or ILocalFunctionOperation or ILabeledOperation or IBranchOperation { BranchKind: BranchKind.GoTo }
                || IsJump(part, Loop.Operation.ExitLabel) || IsJump(part, Loop.Operation.ContinueLabel))))
        {
            return false;
        }

        Stop = new(when, exit);
        return true;
    }

    private static bool AreOrdering(IConditionalOperation first, IConditionalOperation second) =>
        Paths.NeverCompletes(first.WhenTrue) && Paths.NeverCompletes(second.WhenTrue)
        && first.Condition is IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan or BinaryOperatorKind.GreaterThan, OperatorMethod: null } one
        && second.Condition is IBinaryOperation other && one.LeftOperand.Type.IsWhole()
        && (other.OperatorKind == one.OperatorKind
            ? Expressions.AreSame(one.LeftOperand, other.RightOperand) && Expressions.AreSame(one.RightOperand, other.LeftOperand)
            : other.OperatorKind == one.OperatorKind.Mirrored() && Expressions.AreSame(one.LeftOperand, other.LeftOperand) && Expressions.AreSame(one.RightOperand, other.RightOperand));

    private static bool IsJump(IOperation statement, ILabelSymbol target) => statement is IBranchOperation jump && jump.Target.IsSameAs(target);
}
