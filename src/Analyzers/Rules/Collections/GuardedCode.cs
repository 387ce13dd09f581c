namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The code that depends on a test having found its key, in the order in which it runs.</summary>
internal sealed class GuardedCode
{
    /// <summary>Every test in a chain reads the rest of it, so a longer chain is cut off, with its branches.</summary>
    private const int MaxTests = 64;

    /// <summary>The local that keeps the result of the test, and its value when the key is there.</summary>
    private (ISymbol Variable, bool WhenFound)? _flag;

    /// <summary>The rest of the condition, which runs only if the key is there.</summary>
    public List<IOperation> Tests { get; } = [];

    /// <summary>The branch or body that runs only if the key is there.</summary>
    public List<IOperation> Present { get; } = [];

    /// <summary>The store in the other branch of an <c>if</c>, which lets the code after it rely on the key.</summary>
    public Store? Seed { get; private set; }

    /// <summary>What that branch does before it sets the entry.</summary>
    public List<IOperation> BeforeSeed { get; } = [];

    /// <summary>What that branch does after it has set the entry.</summary>
    public List<IOperation> AfterSeed { get; } = [];

    /// <summary>The statements after the <c>if</c> or the loop, when no path reaches them without the key.</summary>
    public List<IOperation> Later { get; } = [];

    /// <summary>The statement that <see cref="Later"/> follows, if the test's variables end with it.</summary>
    public IOperation? OuterStatement { get; private set; }

    /// <summary>The <c>if</c> or <c>?:</c> that holds the test, and its condition's value for a missing key.</summary>
    public (IConditionalOperation Choice, bool WhenMissing)? Branch { get; private set; }

    public IEnumerable<IOperation> All => Tests.Concat(Present).Concat(AfterSeed).Concat(Later);

    /// <param name="tracksComparisons">
    /// Whether the compiler follows definite assignment through <c>?.</c> and <c>== true</c>, as it does from C# 10.
    /// </param>
    public static GuardedCode Of(IOperation test, Entry entry, bool tracksComparisons)
    {
        var code = new GuardedCode();
        Condition? condition = new(test, WhenFound: true, AlwaysTests: true);
        if (test.Parent is IConditionalAccessOperation access && access.WhenNotNull == test)
        {
            condition = tracksComparisons ? ComparedWithTrue(access) : null;
        }

        if (condition is null)
        {
            return code;
        }

        while (code.Tests.Count < MaxTests && Widen(condition, tracksComparisons) is { } wider)
        {
            if (wider.Value is IBinaryOperation chain && IsShortCircuit(chain) && chain.LeftOperand == condition.Value)
            {
                code.Tests.Add(chain.RightOperand);
            }

            condition = wider;
        }

        code.AddBranches(condition, entry);
        return code;
    }

    /// <summary>Whether the key is known to be there at a point. Only a stored result leaves that open.</summary>
    public bool Covers(IOperation point) =>
        _flag is not { } flag
        || Tests.Exists(point.IsWithin)
        || Conditions.At(point).Any(fact =>
            fact.Holds == flag.WhenFound && flag.Variable.IsSameAs(fact.Test.Variable()));

    /// <summary>The <c>== true</c>, <c>!= true</c>, <c>is true</c> or <c>?? false</c> around a <c>bool?</c>.</summary>
    private static Condition? ComparedWithTrue(IOperation maybe)
    {
        bool? whenTrue = maybe.Parent switch
        {
            IBinaryOperation { OperatorMethod: null } equality when IsTrue(equality.RightOperand) =>
                equality.OperatorKind switch
                {
                    BinaryOperatorKind.Equals => true,
                    BinaryOperatorKind.NotEquals => false,
                    _ => null,
                },
            IIsPatternOperation { Pattern: IConstantPatternOperation { Value.ConstantValue.Value: true } } => true,
            ICoalesceOperation { WhenNull.ConstantValue.Value: false } => true,
            _ => null,
        };
        return whenTrue is { } whenFound ? new(maybe.Parent!, whenFound, AlwaysTests: false) : null;

        static bool IsTrue(IOperation operand) => operand.WithoutImplicitConversions().ConstantValue.Value is true;
    }

    /// <summary>The expression around a condition, if one of its values still shows that the key is there.</summary>
    private static Condition? Widen(Condition inner, bool tracksComparisons)
    {
        if (inner.Value.Parent is not { } outer)
        {
            return null;
        }

        if (Conditions.Unwrap(outer) is { } negation && negation.Operand == inner.Value)
        {
            bool isAssigned = inner.AlwaysTests || tracksComparisons || outer is IUnaryOperation;
            return isAssigned ? new(outer, inner.WhenFound ^ negation.Negates, inner.AlwaysTests) : null;
        }

        var needed = inner.WhenFound ? BinaryOperatorKind.ConditionalAnd : BinaryOperatorKind.ConditionalOr;
        return outer is IBinaryOperation chain && IsShortCircuit(chain) && chain.OperatorKind == needed
            ? new(outer, inner.WhenFound, inner.AlwaysTests && chain.LeftOperand == inner.Value)
            : null;
    }

    private static bool IsShortCircuit(IBinaryOperation chain) =>
        chain is { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean }
        && chain.OperatorKind is BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr;

    private void AddBranches(Condition condition, Entry entry)
    {
        var (value, whenFound, alwaysTests) = condition;
        switch (value.Parent)
        {
            case IConditionalOperation branch when branch.Condition == value:
                AddChoice(branch, condition, entry);
                break;
            case IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator } when alwaysTests:
                AddFlag(declarator, whenFound, entry);
                break;
            case IWhileLoopOperation loop when loop.Condition == value && !whenFound && !Jumps(loop, BranchKind.Break):
                AddLater(loop, isInScope: false);
                break;
            default:
                Present.AddRange(whenFound ? RunWhenTrue(value) : []);
                break;
        }
    }

    private static IEnumerable<IOperation> RunWhenTrue(IOperation condition) => condition.Parent switch
    {
        IWhileLoopOperation { ConditionIsTop: true } loop when loop.Condition == condition => [loop.Body],

        // A continue skips the rest of the body but not the step, which a scan in order could not tell.
        IForLoopOperation loop when loop.Condition == condition =>
            Jumps(loop, BranchKind.Continue) ? [loop.Body] : [loop.Body, .. loop.AtLoopBottom],
        ISwitchExpressionArmOperation arm when arm.Guard == condition => [arm.Value],
        IPatternCaseClauseOperation { Parent: ISwitchCaseOperation { Clauses.Length: 1 } section } clause
            when clause.Guard == condition => section.Body.AsEnumerable(),
        _ => [],
    };

    private static bool Jumps(ILoopOperation loop, BranchKind kind) =>
        loop.Body.Has(step => step is IBranchOperation jump && jump.BranchKind == kind);

    private void AddChoice(IConditionalOperation branch, Condition condition, Entry entry)
    {
        var present = condition.WhenFound ? branch.WhenTrue : branch.WhenFalse;
        var missing = condition.WhenFound ? branch.WhenFalse : branch.WhenTrue;
        Branch = (branch, !condition.WhenFound);
        Present.AddRange(present is null ? [] : [present]);
        if (branch.Syntax is not IfStatementSyntax)
        {
            return;
        }

        bool exits = Paths.NeverCompletes(missing);
        if (!exits && condition.AlwaysTests)
        {
            AddSeed(missing.Statements(), entry);
        }

        if (exits || Seed is not null)
        {
            AddLater(branch, isInScope: true);
        }
    }

    private void AddFlag(IVariableDeclaratorOperation declarator, bool whenFound, Entry entry)
    {
        // The compiler does not carry what a result says about null through a variable.
        if (!entry.ValueType.IsValueType
            && declarator.SemanticModel!.GetNullableContext(declarator.Syntax.SpanStart).WarningsEnabled())
        {
            return;
        }

        if (declarator.Parent?.Parent is { Syntax: LocalDeclarationStatementSyntax syntax } statement
            && syntax.Declaration.Variables.Count == 1
            && Body.Of(declarator).IsNeverReassigned(declarator.Symbol))
        {
            _flag = (declarator.Symbol, whenFound);
            AddLater(statement, isInScope: true);
        }
    }

    private void AddSeed(ImmutableArray<IOperation> statements, Entry entry)
    {
        // A jump may skip the store, and a Dispose at the end of the branch may undo it.
        if (statements.Any(statement => statement is ILabeledOperation or IUsingDeclarationOperation))
        {
            return;
        }

        Seed = statements.Select(entry.AsStore).LastOrDefault(store => store is not null);
        if (Seed is not null)
        {
            int index = statements.IndexOf(Seed.Statement);
            BeforeSeed.AddRange(statements.Take(index));
            AfterSeed.AddRange(statements.Skip(index + 1));
        }
    }

    private void AddLater(IOperation statement, bool isInScope)
    {
        // An `else if` after branches that all leave is as good as a statement of its own.
        while (statement.Parent is IConditionalOperation outer
            && outer.WhenFalse == statement
            && Paths.NeverCompletes(outer.WhenTrue))
        {
            (statement, isInScope) = (outer, false);
        }

        Later.AddRange(LookupSite.Following(statement));
        OuterStatement = isInScope ? null : statement;
    }

    /// <summary>An expression that holds the test.</summary>
    /// <param name="WhenFound">The value that it has only if the key is there.</param>
    /// <param name="AlwaysTests">Whether the test runs whenever the expression does.</param>
    private sealed record Condition(IOperation Value, bool WhenFound, bool AlwaysTests);
}
