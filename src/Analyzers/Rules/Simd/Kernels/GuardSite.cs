using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A branch, loop or <c>&amp;&amp;</c> whose condition keeps some code to one architecture.</summary>
/// <param name="RunsWhenTrue">Whether that code runs when the condition holds, or when it fails.</param>
/// <param name="Taking">The machines that may run it.</param>
/// <param name="Target">The machine of the other architecture.</param>
internal sealed record GuardSite(IOperation Decision, IOperation Condition, bool RunsWhenTrue, Machines Taking, Machines Target, Guards Guards)
{
    /// <summary>Each site is previewed with a pass over its member, so members with more tests are left alone.</summary>
    private const int MostTests = 64;

    public Location Location => Condition.Syntax.GetLocation();

    public string TargetName => Target == Guards.Model.Arm64 ? "Arm64" : "x64";

    /// <summary>The branch or loop body that only the taking machines run, if it is written out.</summary>
    public IOperation? Branch => Decision switch
    {
        IConditionalOperation branch => RunsWhenTrue ? branch.WhenTrue : branch.WhenFalse,
        ILoopOperation loop => loop.Body,
        _ => null,
    };

    /// <summary>The branch that the other machines take, if it is written out.</summary>
    public IOperation? Fallback => Decision is IConditionalOperation branch ? RunsWhenTrue ? branch.WhenFalse : branch.WhenTrue : null;

    /// <summary>The statements after an early exit, which only the taking machines get to.</summary>
    public IEnumerable<IOperation> Rest => Paths.NeverCompletes(Fallback) || OnlyThrows ? Following(Decision) : [];

    public IEnumerable<IOperation> Guarded => new[] { Condition, Branch }.OfType<IOperation>().Concat(Rest);

    /// <summary>Whether the callers let the other architecture in. Code that nothing in the project calls counts as open to all.</summary>
    public bool IsEntered => !Guards.CallersKeepOut(Decision, Target);

    public bool IsEarlyExit => !RunsWhenTrue && Branch is null && Rest.Any();

    private bool OnlyThrows => Fallback is not null && Following(Decision).FirstOrDefault() is { } next && !Guards.Within(next).At(next).Overlaps(Target) && !Paths.NeverCompletes(Branch)
        && Guards.Within(next).At(Decision).Overlaps(Target);

    /// <summary>False for the commonest operations that are no site: arithmetic, and a branch or loop on a comparison of sizes.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool MayBe(IOperation decision) =>
        decision.Kind == OperationKind.Binary ? MachineTests.AsChain(decision) is not null : ConditionOf(decision) is { } condition && !MachineTests.IsOrdering(condition);

    public static GuardSite? Of(IOperation decision, Guards guards)
    {
        if (ConditionOf(decision) is not { } condition || guards.Tests.Evaluate(condition) is not { DependsOnMachine: true } outcome)
        {
            return null;
        }

        var model = guards.Model;
        bool whenTrue = !model.LeftOutBy(outcome.WhenTrue).IsEmpty;
        var taking = whenTrue ? outcome.WhenTrue : outcome.WhenFalse;
        return model.LeftOutBy(taking) is { IsEmpty: false } target && (whenTrue || decision is not ILoopOperation) ? new(decision, condition, whenTrue, taking, target, guards) : null;
    }

    /// <summary>A site that the other architecture can get to within its own function.</summary>
    public static GuardSite? Open(IOperation decision, Guards guards) =>
        Of(decision, guards) is { } site && guards.Within(decision) is { Tests.Count: <= MostTests } reach && reach.At(decision).Overlaps(site.Target) ? site : null;

    /// <summary>The site whose condition holds a leaf, or null if the leaf is only a value.</summary>
    public static GuardSite? Around(IOperation leaf, Guards guards)
    {
        var condition = WholeCondition(leaf);
        return Of(condition.Parent is { } parent && ConditionOf(parent) == condition ? parent : condition, guards);
    }

    public static IOperation WholeCondition(IOperation leaf)
    {
        while (leaf.Parent is { } parent && (MachineTests.AsChain(parent) is not null || Conditions.Unwrap(parent) is not null))
        {
            leaf = parent;
        }

        return leaf;
    }

    /// <summary>The statements after this one, or after the <c>else if</c> chain that it is in.</summary>
    public static IEnumerable<IOperation> Following(IOperation statement)
    {
        statement = HeadOf(statement);
        return Paths.StatementList(statement.Parent) is { } list ? list.Skip(Paths.IndexOf(list, statement) + 1).Where(next => next is not (ILocalFunctionOperation or { IsImplicit: true })) : [];
    }

    public static IOperation HeadOf(IOperation link)
    {
        while (link.Parent is IConditionalOperation outer && outer.WhenFalse == link)
        {
            link = outer;
        }

        return link;
    }

    [MethodImpl(Operations.Hot)]
    private static IOperation? ConditionOf(IOperation decision) => decision switch
    {
        IConditionalOperation branch => branch.Condition,
        IWhileLoopOperation { ConditionIsTop: true } loop => loop.Condition,
        IForLoopOperation loop => loop.Condition,
        _ when MachineTests.AsChain(decision) is null || MachineTests.AsChain(decision.Parent) is not null => null,
        _ => WholeCondition(decision) == decision && (decision.Parent is not (IConditionalOperation or ILoopOperation) || ConditionOf(decision.Parent) != decision) ? decision : null,
    };
}
