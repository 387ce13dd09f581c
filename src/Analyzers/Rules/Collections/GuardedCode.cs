namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The code that depends on a test having found its key, in the order in which it runs.</summary>
internal sealed class GuardedCode
{
    private const int MostTests = 64;

    /// <summary>The local that keeps the result of the test, and its value when the key is there.</summary>
    private (ISymbol Variable, bool Found)? _flag;

    /// <summary>The rest of the condition, and then the branch or body, that run only if the key is there.</summary>
    public List<IOperation> Tests { get; } = [];

    /// <inheritdoc cref="Tests"/>
    public ImmutableArray<IOperation> Present { get; private set; } = ImmutableArray<IOperation>.Empty;

    /// <summary>The other branch of an <c>if</c>, when it sets the entry and so lets the code after it rely on the key.</summary>
    public Store? Seed { get; private set; }

    /// <summary>What that branch does before and after it sets the entry.</summary>
    public List<IOperation> BeforeSeed { get; } = [];

    /// <inheritdoc cref="BeforeSeed"/>
    public List<IOperation> AfterSeed { get; } = [];

    /// <summary>The statements after the <c>if</c> or the loop, when no path reaches them without the key.</summary>
    public List<IOperation> Later { get; } = [];

    /// <summary>The statement that <see cref="Later"/> follows, when a variable declared in the test would not be in scope there.</summary>
    public IOperation? OuterStatement { get; private set; }

    /// <summary>The <c>if</c> or <c>?:</c> that the test is in, and the result of its condition when the key is missing.</summary>
    public (IConditionalOperation Choice, bool WhenMissing)? Branch { get; private set; }

    public IEnumerable<IOperation> All => Tests.Concat(Present).Concat(AfterSeed).Concat(Later);

    /// <param name="tracksComparisons">Whether the compiler follows definite assignment through <c>?.</c> and <c>== true</c>, as it does from C# 10.</param>
    public static GuardedCode Of(IOperation test, Entry entry, bool tracksComparisons)
    {
        var code = new GuardedCode();
        bool found = true, alwaysRuns = true;
        if (test.Parent is IConditionalAccessOperation access && access.WhenNotNull == test)
        {
            if (!tracksComparisons || ComparedWithTrue(access) is not var (comparison, isTrue))
            {
                return code;
            }

            (test, found, alwaysRuns) = (comparison, isTrue, false);
        }

        // Every guard in a chain reads the rest of it, so a very long chain is cut off, and its branches with it.
        for (; test.Parent is { } parent && code.Tests.Count < MostTests; test = parent)
        {
            if (Conditions.Unwrap(parent) is var (operand, negates) && operand == test && (alwaysRuns || tracksComparisons || parent is IUnaryOperation))
            {
                found ^= negates;
            }
            else if (parent is IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean } chain
                && chain.OperatorKind == (found ? BinaryOperatorKind.ConditionalAnd : BinaryOperatorKind.ConditionalOr))
            {
                alwaysRuns &= test == chain.LeftOperand;
                code.Tests.AddRange(test == chain.LeftOperand ? [chain.RightOperand] : []);
            }
            else
            {
                break;
            }
        }

        code.AddBranches(test, found, alwaysRuns ? entry : null);
        return code;
    }

    /// <summary>Whether the key is known to be there at a point of this code. Only a stored result leaves that open.</summary>
    public bool Covers(IOperation point) =>
        _flag is not var (flag, found) || Tests.Exists(point.IsWithin)
        || Conditions.At(point).Any(fact => fact.Holds == found && flag.IsSameAs(fact.Test.Variable()));

    /// <summary>The <c>== true</c>, <c>!= true</c>, <c>is true</c> or <c>?? false</c> around a <c>bool?</c>, and its result when that is true.</summary>
    private static (IOperation Comparison, bool IsTrue)? ComparedWithTrue(IOperation maybe) => maybe.Parent switch
    {
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals, OperatorMethod: null } equality
            when equality.RightOperand.WithoutImplicitConversions().ConstantValue.Value is true => (equality, equality.OperatorKind == BinaryOperatorKind.Equals),
        IIsPatternOperation { Pattern: IConstantPatternOperation { Value.ConstantValue.Value: true } } pattern => (pattern, true),
        ICoalesceOperation { WhenNull.ConstantValue.Value: false } coalesce => (coalesce, true),
        _ => null,
    };

    /// <param name="alwaysTested">The entry, if the test runs whenever the condition does.</param>
    private void AddBranches(IOperation condition, bool found, Entry? alwaysTested)
    {
        switch (condition.Parent)
        {
            case IConditionalOperation branch when branch.Condition == condition:
                var (present, missing) = found ? (branch.WhenTrue, branch.WhenFalse) : (branch.WhenFalse, branch.WhenTrue);
                Branch = (branch, !found);
                Present = present is null ? Present : ImmutableArray.Create(present);
                if (branch.Syntax is IfStatementSyntax && (Paths.NeverCompletes(missing) || FindSeed(missing.Statements(), alwaysTested)))
                {
                    AddLater(branch, isInScope: true);
                }

                break;
            case IWhileLoopOperation { ConditionIsTop: true } loop when loop.Condition == condition && found:
                Present = ImmutableArray.Create(loop.Body);
                break;
            case IForLoopOperation loop when loop.Condition == condition && found:
                // A continue skips the rest of the body but not the step, which the scan could not tell.
                Present = Breaks(loop, BranchKind.Continue) ? ImmutableArray.Create(loop.Body) : loop.AtLoopBottom.Insert(0, loop.Body);
                break;
            case IWhileLoopOperation loop when loop.Condition == condition && !found && !Breaks(loop, BranchKind.Break):
                AddLater(loop, isInScope: false);
                break;
            case IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var flag, Parent.Parent: { } statement } }
                when statement.Syntax is LocalDeclarationStatementSyntax { Declaration.Variables.Count: 1 }
                    && alwaysTested is { } entry && !MayWarnOfNull(entry, condition) && Body.Of(condition).IsNeverReassigned(flag):
                _flag = (flag, found);
                AddLater(statement, isInScope: true);
                break;
            case ISwitchExpressionArmOperation arm when arm.Guard == condition && found:
                Present = ImmutableArray.Create(arm.Value);
                break;
            case IPatternCaseClauseOperation { Parent: ISwitchCaseOperation { Clauses.Length: 1 } section } clause when clause.Guard == condition && found:
                Present = section.Body;
                break;
        }
    }

    /// <summary>The compiler does not carry what a result says about null through a variable.</summary>
    private static bool MayWarnOfNull(Entry entry, IOperation site) =>
        !entry.ValueType.IsValueType && site.SemanticModel!.GetNullableContext(site.Syntax.SpanStart).WarningsEnabled();

    private static bool Breaks(ILoopOperation loop, BranchKind kind) => loop.Body.Has(step => step is IBranchOperation jump && jump.BranchKind == kind);

    private bool FindSeed(ImmutableArray<IOperation> statements, Entry? entry)
    {
        if (entry is null || statements.Any(statement => statement is ILabeledOperation or IUsingDeclarationOperation))
        {
            return false;
        }

        Seed = statements.Select(entry.AsStore).LastOrDefault(store => store is not null);
        if (Seed is not null)
        {
            int index = statements.IndexOf(Seed.Statement);
            BeforeSeed.AddRange(statements.Take(index));
            AfterSeed.AddRange(statements.Skip(index + 1));
        }

        return Seed is not null;
    }

    private void AddLater(IOperation statement, bool isInScope)
    {
        while (statement.Parent is IConditionalOperation outer && outer.WhenFalse == statement && Paths.NeverCompletes(outer.WhenTrue))
        {
            (statement, isInScope) = (outer, false);
        }

        Later.AddRange(Calls.Following(statement));
        OuterStatement = isInScope ? null : statement;
    }
}
