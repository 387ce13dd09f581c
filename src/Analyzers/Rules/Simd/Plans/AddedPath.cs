namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Whether a copy of a kernel can go behind its guard.</summary>
internal static class AddedPath
{
    /// <summary>Why it cannot, or null if it can.</summary>
    public static string? Obstacle(Kernel kernel)
    {
        var site = kernel.Site;
        var copied = Copied(site).ToList();
        if (site.Decision is IBinaryOperation or IForLoopOperation { Before.IsEmpty: false } || copied.Count == 0 || (!site.RunsWhenTrue && site.Decision.Type is not null)
            || kernel.Own.Operations.Exists(operation => !operation.IsImplicit && !operation.IsWithin(copied[0])
                && !site.Condition.Syntax.Span.Contains(operation.Syntax.Span) && !copied.Any(region => region.Syntax.Span.Contains(operation.Syntax.Span))))
        {
            return "there is no place for a second path";
        }

        // The new guard repeats whatever else the old one asks.
        if (MachineTests.Leaves(site.Condition).FirstOrDefault(leaf => !site.Guards.Tests.Evaluate(leaf).DependsOnMachine && !Porter.IsPure(leaf) && !Effects.Of(leaf).IsPure) is { } effect)
        {
            return $"{effect.Quote()} would run twice";
        }

        var block = site.IsEarlyExit ? site.Decision.Parent! : null;
        var span = block is null ? copied[0].Syntax.Span : TextSpan.FromBounds(site.Decision.Syntax.Span.End, block.Syntax.Span.End);
        if (Directives.AreInside(site.Decision.Syntax, TextSpan.FromBounds(site.Decision.Syntax.SpanStart, site.IsEarlyExit ? site.Condition.Syntax.Span.End : Math.Max(span.Start, site.Condition.Syntax.Span.End)))
            || !Directives.AreWholeIn(site.Decision.Root().Syntax, span))
        {
            return "a directive cuts through it";
        }

        bool endsInOpenIf = site.Branch is { Type: null } branch && branch.Syntax.GetLastToken().Parent!.AncestorsAndSelf()
            .TakeWhile(node => node != site.Decision.Syntax).Any(node => node is IfStatementSyntax { Else: null });
        bool fits = site.Decision switch
        {
            // A second loop takes over where the first one stopped, which after a break would be in the middle of a pass.
            ILoopOperation loop => loop.Parent is IBlockOperation
                && !loop.HasBelow(step => step is IBranchOperation jump && (jump.BranchKind == BranchKind.GoTo || jump.Target.IsSameAs(loop.ExitLabel))),
            _ when block is not null => block is IBlockOperation { Syntax: BlockSyntax } && !Body.Of(block).HasGoto && !block.Syntax.ChildNodes().Any(node => node is LocalFunctionStatementSyntax)
                && (!RunsOn(site) || block.Parent is IMethodBodyOperation or ILocalFunctionOperation) && !block.HasBelow(step => step.Kind == OperationKind.YieldReturn),
            _ => !endsInOpenIf,
        };
        return fits ? null : "there is no place for a second path";
    }

    /// <summary>The code that the new path is a copy of.</summary>
    public static IEnumerable<IOperation> Copied(GuardSite site) =>
        site.Decision is ILoopOperation ? [site.Decision] : site.IsEarlyExit ? site.Rest : new[] { site.Branch }.OfType<IOperation>();

    /// <summary>
    /// Behind <c>Sse2.IsSupported &amp;&amp; n > 16</c>, a path under <c>IsHardwareAccelerated &amp;&amp; n > 16</c> never runs on x64, but the
    /// JIT cannot tell. It inlines nothing in such cold code, and the spans used there then leave their registers in the hot loop too.
    /// </summary>
    public static IEnumerable<IOperation> TestsToExclude(Kernel kernel, PortPlan plan)
    {
        var site = kernel.Site;
        var tests = kernel.Own.Tests.FindAll(test => test.IsWithin(site.Condition));
        var conjuncts = Conditions.Split(site.Condition, holds: true).Where(fact => fact.Holds).Select(fact => fact.Test).ToList();
        bool restIsSame = plan.InCopies.All(swap => swap.Tree != site.Condition.Syntax.SyntaxTree || !site.Condition.Syntax.Span.Contains(swap.Span)
            || tests.Any(test => test.Syntax.Span.OverlapsWith(swap.Span)));
        return site is { RunsWhenTrue: true, Decision: IConditionalOperation } && restIsSame && tests.All(conjuncts.Contains) && MachineTests.Leaves(site.Condition).Count() > tests.Count ? tests : [];
    }

    /// <summary>Whether control can fall out of the block that follows an early exit.</summary>
    public static bool RunsOn(GuardSite site) => site.Decision.SemanticModel!.AnalyzeControlFlow(site.Decision.Syntax.Parent!).EndPointIsReachable;

    /// <summary>After an early exit the copy is nested in the block that declares the kernel's locals, so its own need other names.</summary>
    public static IEnumerable<Swap> RenamedLocals(GuardSite site)
    {
        if (!site.IsEarlyExit)
        {
            yield break;
        }

        foreach (var local in ((IBlockOperation)site.Decision.Parent!).Locals.Where(local => local.Locations[0].SourceSpan.Start > site.Decision.Syntax.Span.End))
        {
            var declared = site.Decision.Syntax.SyntaxTree.GetRoot().FindToken(local.Locations[0].SourceSpan.Start);
            foreach (var name in Body.Of(site.Decision).References(local).Select(use => use.Syntax.GetFirstToken()).Append(declared).Distinct())
            {
                yield return new LocalSwap(name, local);
            }
        }
    }
}
