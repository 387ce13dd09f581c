namespace Headroom.Analyzers.Semantics;

/// <summary>
/// One iteration of a short loop as straight-line code: its temporaries, at most one early exit, and its other steps.
/// </summary>
internal sealed class LoopBody
{
    private const int MostStatements = 8;

    /// <summary>Matchers read a temporary anew at each use, so their work grows far faster than the code.</summary>
    private const int MostOperations = 500;

    private readonly List<IOperation> _steps = [];
    private readonly List<IVariableDeclaratorOperation> _temporaries = [];

    private LoopBody(Loop loop) => Loop = loop;

    public Loop Loop { get; }

    public EarlyExit? Exit { get; private set; }

    /// <summary>The assignments of the body and the header, and each <c>if</c> that stays in the loop.</summary>
    public IReadOnlyList<IOperation> Steps => _steps;

    /// <summary>The locals that an iteration declares before its first step and never changes.</summary>
    public IReadOnlyList<IVariableDeclaratorOperation> Temporaries => _temporaries;

    /// <summary>The expressions of a full iteration.</summary>
    private List<IOperation> Parts => field ??=
    [
        .. Loop.Tests,
        .. _temporaries.Select(temporary => temporary.Initializer!.Value),
        .. Exit is null ? [] : new[] { Exit.When.Test },
        .. _steps,
    ];

    /// <summary>Null for a loop of any other shape, and for anything that is no loop.</summary>
    public static LoopBody? Of(IOperation operation) => Loop.Of(operation)?.StraightBody;

    /// <summary>For <see cref="Semantics.Loop"/>. All other code calls <see cref="Of"/>.</summary>
    public static LoopBody? Read(Loop loop)
    {
        var body = new LoopBody(loop);
        bool isStraight = body.TryAdd(loop.Statements) && body.TryAdd(loop.Iterators);
        return isStraight && body._temporaries.TrueForAll(body.IsOnlyRead) && body.IsSmall() ? body : null;
    }

    /// <summary>The expression of a branch that has just one statement.</summary>
    public static IOperation? OnlyStep(IOperation? branch) =>
        branch.Statements() is { Length: 1 } only ? (only[0] as IExpressionStatementOperation)?.Operation : null;

    /// <summary>What a temporary stands for. Any other expression stands for itself.</summary>
    public IOperation Resolve(IOperation expression)
    {
        // In broken code a temporary may be read ahead of its value, or in it.
        while (ValueOf(expression) is { } value && value.Syntax.Span.End <= expression.Syntax.SpanStart)
        {
            expression = value;
        }

        return expression;
    }

    private static bool IsJump(IOperation? statement, ILabelSymbol target) =>
        statement is IBranchOperation jump && jump.Target.IsSameAs(target);

    /// <summary>Whether one statement leaves if <c>x &lt; y</c>, and the other if <c>x &gt; y</c>.</summary>
    private static bool AreOrdering(IConditionalOperation first, IConditionalOperation second)
    {
        if (!Paths.NeverCompletes(first.WhenTrue) || !Paths.NeverCompletes(second.WhenTrue))
        {
            return false;
        }

        if (LesserAndGreater(first.Condition) is not var (x, y) || LesserAndGreater(second.Condition) is not var (p, q))
        {
            return false;
        }

        return x.Type.IsWhole() && Expressions.AreSame(x, q) && Expressions.AreSame(y, p);
    }

    private static (IOperation, IOperation)? LesserAndGreater(IOperation test) => test switch
    {
        IBinaryOperation { OperatorMethod: not null } => null,
        IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan } less => (less.LeftOperand, less.RightOperand),
        IBinaryOperation { OperatorKind: BinaryOperatorKind.GreaterThan } more => (more.RightOperand, more.LeftOperand),
        _ => null,
    };

    private IOperation? ValueOf(IOperation expression) =>
        expression is ILocalReferenceOperation { Local: var local }
            ? _temporaries.Find(temporary => temporary.Symbol.IsSameAs(local))?.Initializer!.Value
            : null;

    /// <summary>A temporary that no part reads would be dropped, although its value may throw.</summary>
    private bool IsOnlyRead(IVariableDeclaratorOperation temporary)
    {
        var body = Body.Of(temporary);
        return body.IsNeverReassigned(temporary.Symbol)
            && body.References(temporary.Symbol).Any(use => Parts.Any(use.IsWithin));
    }

    /// <summary>Whether the iteration is of a modest size with its temporaries written out.</summary>
    private bool IsSmall()
    {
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

    private bool TryAdd(ImmutableArray<IOperation> statements)
    {
        Operations.GuardStack();
        if (statements.IsEmpty || statements.Length > MostStatements)
        {
            return statements.IsEmpty;
        }

        var rest = statements.RemoveAt(0);
        switch (statements[0])
        {
            case IEmptyOperation:
                return TryAdd(rest);
            case IExpressionStatementOperation { Operation: var step }:
                _steps.Add(step);
                return step is IAssignmentOperation or IIncrementOrDecrementOperation && TryAdd(rest);
            case IVariableDeclarationGroupOperation declaration:
                return TryAddTemporary(declaration) && TryAdd(rest);
            case IConditionalOperation branch:
                return TryAddBranch(branch, rest);
            default:
                return false;
        }
    }

    private bool TryAddTemporary(IOperation declaration)
    {
        if (_steps.Count > 0 || Exit is not null || declaration.Declarators() is not { Length: 1 } only)
        {
            return false;
        }

        if (only[0] is not IVariableDeclaratorOperation { Initializer: not null } temporary)
        {
            return false;
        }

        _temporaries.Add(temporary);
        return true;
    }

    /// <summary>Adds an <c>if</c> and the statements that follow it.</summary>
    private bool TryAddBranch(IConditionalOperation branch, ImmutableArray<IOperation> rest)
    {
        var next = branch.WhenFalse ?? rest.FirstOrDefault();
        if (next is IConditionalOperation { WhenFalse: null } second && AreOrdering(branch, second))
        {
            bool hasElse = branch.WhenFalse is not null;
            var both = hasElse ? ImmutableArray.Create<IOperation>(branch) : ImmutableArray.Create(branch, next);
            return TrySetExit(new(branch.Condition, true), both, isOrdering: true)
                && TryAdd(hasElse ? rest : rest.RemoveAt(0));
        }

        // if (..) { steps; continue; } exit;
        var (whenTrue, whenFalse) = (branch.WhenTrue.Statements(), branch.WhenFalse.Statements());
        if (branch.WhenFalse is null && IsJump(whenTrue.LastOrDefault(), Loop.Operation.ContinueLabel))
        {
            return Paths.NeverCompletes(rest.LastOrDefault())
                && TrySetExit(new(branch.Condition, false), rest)
                && TryAdd(whenTrue.RemoveAt(whenTrue.Length - 1));
        }

        if (Paths.NeverCompletes(branch.WhenTrue))
        {
            return TrySetExit(new(branch.Condition, true), whenTrue) && TryAdd(whenFalse) && TryAdd(rest);
        }

        if (Paths.NeverCompletes(branch.WhenFalse))
        {
            return TrySetExit(new(branch.Condition, false), whenFalse) && TryAdd(whenTrue) && TryAdd(rest);
        }

        _steps.Add(branch);
        bool isShort = branch.WhenFalse is null && whenTrue.Length is > 0 and <= MostStatements;
        return isShort && whenTrue.All(statement => statement is IExpressionStatementOperation) && TryAdd(rest);
    }

    private bool TrySetExit(Fact when, ImmutableArray<IOperation> statements, bool isOrdering = false)
    {
        if (IsJump(statements.Last(), Loop.Operation.ExitLabel))
        {
            statements = statements.RemoveAt(statements.Length - 1);
        }

        if (Exit is not null || statements.Length > MostStatements || statements.Any(code => code.Has(CannotMoveOut)))
        {
            return false;
        }

        Exit = new(when, statements) { IsOrdering = isOrdering };
        return true;
    }

    /// <summary>A rewrite moves the exit's statements out of the loop, and may copy them.</summary>
    private bool CannotMoveOut(IOperation part) =>
        part is ILoopOperation or ILocalFunctionOperation or ILabeledOperation
            or IBranchOperation { BranchKind: BranchKind.GoTo }
        || IsJump(part, Loop.Operation.ExitLabel)
        || IsJump(part, Loop.Operation.ContinueLabel);
}
