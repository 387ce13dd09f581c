namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A branch, a loop or an <c>&amp;&amp;</c> whose condition keeps some code to one architecture.</summary>
/// <param name="Decision">The whole branch, loop or chain.</param>
/// <param name="RunsWhenTrue">Whether the guarded code runs when the condition holds, or when it fails.</param>
/// <param name="Admitted">The CPUs that may run the guarded code.</param>
/// <param name="LeftOut">The one CPU that stands for the other architecture.</param>
internal sealed record Guard(
    IOperation Decision, IOperation Condition, bool RunsWhenTrue, CpuSet Admitted, CpuSet LeftOut, IsaAnalysis Isa)
{
    public Location Location => Condition.Syntax.GetLocation();

    public IOperation Function => Functions.Around(Decision);

    public string LeftOutName => LeftOut == Isa.Model.Arm64 ? "Arm64" : "x64";

    /// <summary>The branch or loop body that only the admitted CPUs run, if it is written out.</summary>
    public IOperation? Branch => (Decision as ILoopOperation)?.Body ?? BranchFor(RunsWhenTrue);

    /// <summary>The branch that the other CPUs take, if it is written out.</summary>
    public IOperation? Fallback => BranchFor(!RunsWhenTrue);

    /// <summary>The statements after a fallback that returns or throws, which only the admitted CPUs get to.</summary>
    public IEnumerable<IOperation> AfterExit =>
        Paths.NeverCompletes(Fallback) || CallsThrowHelper() ? IfChains.StatementsAfter(Decision) : [];

    /// <summary>The condition and all the code that it guards.</summary>
    public IEnumerable<IOperation> Regions => new[] { Condition, Branch }.OfType<IOperation>().Concat(AfterExit);

    /// <summary>Whether it has the form <c>if (!Sse2.IsSupported) return …;</c>.</summary>
    public bool IsEarlyExit => !RunsWhenTrue && Branch is null && AfterExit.Any();

    public static Guard? Of(IOperation decision, IsaAnalysis isa)
    {
        if (ConditionOf(decision) is not { } condition
            || isa.Tests.Evaluate(condition) is not { DependsOnCpu: true } test)
        {
            return null;
        }

        // What follows a loop runs whatever its condition says.
        bool runsWhenTrue = isa.Model.AreOneArchitecture(test.WhenTrue);
        if (!runsWhenTrue && decision is ILoopOperation)
        {
            return null;
        }

        var admitted = test.When(runsWhenTrue);
        var leftOut = isa.Model.OtherArchitecture(admitted);
        return leftOut.IsEmpty ? null : new(decision, condition, runsWhenTrue, admitted, leftOut, isa);
    }

    /// <summary>The guard whose condition holds a test, or null if the test is only a value.</summary>
    public static Guard? Around(IOperation test, IsaAnalysis isa)
    {
        var condition = BooleanChains.WholeCondition(test);
        return Of(IsConditionOfParent(condition) ? condition.Parent! : condition, isa);
    }

    /// <summary>Whether the other architecture gets to an operation as the code is now.</summary>
    public bool LeftOutReaches(IOperation operation) => Isa.Reaching(operation).Overlaps(LeftOut);

    /// <summary>A chain that decides no branch or loop is its own condition.</summary>
    private static IOperation? ConditionOf(IOperation decision) => decision switch
    {
        IConditionalOperation branch => branch.Condition,
        ILoopOperation loop => Loop.Of(loop)?.Condition,
        _ when BooleanChains.AsChain(decision) is null || BooleanChains.WholeCondition(decision) != decision => null,
        _ => IsConditionOfParent(decision) ? null : decision,
    };

    private static bool IsConditionOfParent(IOperation test) =>
        test.Parent is IConditionalOperation or ILoopOperation && ConditionOf(test.Parent) == test;

    private IOperation? BranchFor(bool result) =>
        result ? (Decision as IConditionalOperation)?.WhenTrue : (Decision as IConditionalOperation)?.WhenFalse;

    /// <summary>Whether the fallback looks as if it completes, and yet the other architecture stops in it.</summary>
    private bool CallsThrowHelper()
    {
        if (Fallback is null || Paths.NeverCompletes(Branch) || !LeftOutReaches(Decision))
        {
            return false;
        }

        return IfChains.StatementsAfter(Decision).FirstOrDefault() is { } next && !LeftOutReaches(next);
    }
}
