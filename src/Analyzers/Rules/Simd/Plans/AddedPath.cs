namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A copy of a kernel that goes beside the original, under a guard of its own.</summary>
internal sealed class AddedPath(Kernel kernel)
{
    private const string NoPlace = "there is no place for a second path";

    public Guard Guard { get; } = kernel.Guard;

    /// <summary>The code that the new path is a copy of.</summary>
    public List<IOperation> Original => field ??= Guard switch
    {
        { Decision: ILoopOperation loop } => [loop],
        { IsEarlyExit: true } => [.. Guard.AfterExit],
        { Branch: { } branch } => [branch],
        _ => [],
    };

    /// <summary>Whether control can fall out of the block that follows an early exit.</summary>
    public bool FallsOutOfBlock =>
        Guard.Decision.SemanticModel!.AnalyzeControlFlow(Guard.Decision.Syntax.Parent!).EndPointIsReachable;

    public TextSpan OriginalSpan => TextSpan.FromBounds(Original[0].Syntax.SpanStart, Original.Last().Syntax.Span.End);

    /// <summary>Why the path cannot be added, or null if it can.</summary>
    public string? Obstacle()
    {
        if (Original.Count == 0 || !HasRoomInSyntax() || kernel.Own.Operations.Exists(IsLeftBehind))
        {
            return NoPlace;
        }

        // The new guard repeats whatever else the old one asks.
        if (BooleanChains.Leaves(Guard.Condition).FirstOrDefault(HasEffect) is { } effect)
        {
            return $"{effect.Quote()} would run twice";
        }

        if (IsCutByDirective())
        {
            return "a directive cuts through it";
        }

        bool fits = Guard switch
        {
            { Decision: ILoopOperation loop } => CanContinueInSecondLoop(loop),
            { IsEarlyExit: true } => CanNestRestOfBlock(),
            _ => !EndsInOpenIf(),
        };
        return fits ? null : NoPlace;
    }

    /// <summary>The tests of the old guard that the new one has to rule out first.</summary>
    /// <remarks>
    /// Behind <c>Sse2.IsSupported &amp;&amp; n > 16</c>, a path under <c>IsHardwareAccelerated &amp;&amp; n > 16</c>
    /// never runs on x64, but the JIT cannot tell. It inlines nothing in such cold code, and the spans that are used
    /// there then leave their registers in the hot loop too.
    /// </remarks>
    public List<IOperation> TestsToExclude(PortPlan plan)
    {
        if (Guard is not { RunsWhenTrue: true, Decision: IConditionalOperation })
        {
            return [];
        }

        var tests = kernel.Own.Tests.FindAll(test => test.IsWithin(Guard.Condition));
        var required = Conditions.Split(Guard.Condition, holds: true)
            .Where(fact => fact.Holds)
            .Select(fact => fact.Test);
        bool asksMore = BooleanChains.Leaves(Guard.Condition).Count() > tests.Count;
        bool restIsSame = plan.InCopies
            .Where(change => change.IsWithin(Guard.Condition.Syntax))
            .All(change => tests.Exists(test => test.Syntax.Span.OverlapsWith(change.Span)));
        return asksMore && restIsSame && !tests.Except(required).Any() ? tests : [];
    }

    /// <summary>After an early exit, the copy is nested in the block that declares the original's locals.</summary>
    public IEnumerable<Replacement> RenamedLocals()
    {
        if (!Guard.IsEarlyExit)
        {
            return [];
        }

        var (exit, body) = (Guard.Decision.Syntax, Body.Of(Guard.Decision));
        return
            from local in ((IBlockOperation)Guard.Decision.Parent!).Locals
            let declaration = local.Locations[0].SourceSpan.Start
            where declaration > exit.Span.End
            let uses = body.References(local).Select(use => use.Syntax.GetFirstToken())
            from name in uses.Append(exit.Parent!.FindToken(declaration)).Distinct()
            select new LocalRename(name, local);
    }

    /// <summary>
    /// A second loop takes over where the first stopped, which after a jump would be in mid-iteration.
    /// </summary>
    private static bool CanContinueInSecondLoop(ILoopOperation loop) =>
        loop.Parent is IBlockOperation && !Loop.Of(loop)!.Exits.Any(exit => exit is IBranchOperation);

    private bool HasRoomInSyntax() => Guard.Decision switch
    {
        IBinaryOperation => false,
        IForLoopOperation loop => loop.Before.IsEmpty,
        IConditionalOperation { Syntax: ExpressionSyntax } => Guard.RunsWhenTrue,
        _ => true,
    };

    /// <summary>Whether part of the kernel lies outside what is copied.</summary>
    private bool IsLeftBehind(IOperation operation) =>
        !operation.IsImplicit
        && !Guard.Condition.Syntax.Span.Contains(operation.Syntax.Span)
        && !OriginalSpan.Contains(operation.Syntax.Span);

    private bool HasEffect(IOperation leaf) =>
        !Guard.Isa.Tests.Evaluate(leaf).DependsOnCpu && !Operands.IsPure(leaf) && !Effects.Of(leaf).IsPure;

    private bool IsCutByDirective()
    {
        var decision = Guard.Decision.Syntax;
        var copied = Guard.IsEarlyExit
            ? TextSpan.FromBounds(decision.Span.End, Guard.Decision.Parent!.Syntax.Span.End)
            : Original[0].Syntax.Span;
        int headerEnd = Math.Max(Guard.Condition.Syntax.Span.End, Guard.IsEarlyExit ? 0 : copied.Start);
        return Directives.AreInside(decision, TextSpan.FromBounds(decision.SpanStart, headerEnd))
            || !Directives.AreWholeIn(Guard.Decision.Root().Syntax, copied);
    }

    private bool CanNestRestOfBlock()
    {
        if (Guard.Decision.Parent is not IBlockOperation { Syntax: BlockSyntax } block)
        {
            return false;
        }

        // Labels and local functions would be declared twice.
        if (Body.Of(block).HasGoto || block.Operations.Any(statement => statement is ILocalFunctionOperation))
        {
            return false;
        }

        // The copy must not run on into the original, so it ends in a plain return if it has no exit of its own.
        bool canEnd = !FallsOutOfBlock || block.Parent is IMethodBodyOperation or ILocalFunctionOperation;
        return canEnd && !block.HasBelow(step => step.Kind == OperationKind.YieldReturn);
    }

    /// <summary>A new <c>else</c> would attach to an <c>if</c> that ends the branch.</summary>
    private bool EndsInOpenIf() =>
        Guard.Branch!.Syntax.GetLastToken().Parent!.AncestorsAndSelf()
            .TakeWhile(node => node != Guard.Decision.Syntax)
            .Any(node => node is IfStatementSyntax { Else: null });
}
