namespace Headroom.Analyzers.Rules.Simd;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class TwinBranchesAnalyzer() : GuardAnalyzer(Metadata)
{
    public static readonly RuleMetadata Metadata = new("HR5004", "Merge x86 and Arm branches that do the same")
    {
        Message = "The x86 and Arm branches do the same. Merge them into one Vector128 branch",
        Description = "Where two branches differ only in the names of their intrinsics, one cross-platform branch "
            + "compiles to the same instructions from half the code.",
        Level = RuleLevel.Suggestion,
    };

    protected override Finding? Match(Guard guard, RuleContext context)
    {
        if (guard is not { RunsWhenTrue: true, Decision: IConditionalOperation first })
        {
            return null;
        }

        var second = SecondGuard(guard, first);
        if ((second?.Branch ?? ElseForOtherArchitecture(guard)) is not { } twin || HasDirectiveBetween(first, second))
        {
            return null;
        }

        var (ours, theirs) = (new NormalForm(guard.Isa, context), new NormalForm(guard.Isa, context));
        bool askTheSame = second is null
            ? ours.IsPlainCpuTest(first.Condition)
            : NormalForm.AreSame(ours.Of(first.Condition), theirs.Of(second.Condition));
        if (!askTheSame || !NormalForm.AreSame(ours.Of(first.WhenTrue), theirs.Of(twin)))
        {
            return null;
        }

        var kernel = Kernel.Behind(guard);
        if (kernel is not { HasWork: true, Width: <= 128 } || Port(kernel, second is not null, context) is not { } plan)
        {
            return null;
        }

        var unused = theirs.Helpers.Except(ours.Helpers)
            .Where(helper => GoesWith(twin, helper, guard.Isa, context))
            .Select(helper => helper.Syntax);
        return new TwinBranches(first, second?.Decision as IConditionalOperation, plan, [.. unused])
        {
            ReviewReason = LetsInOlderCpus(guard, second)
                ? plan.Hazard ?? KernelRisks.Find(kernel, context)
                : OtherConfigurations.Risk(kernel, context),
        };
    }

    /// <summary>The guard for the other architecture, in an <c>else if</c> or in the next statement.</summary>
    private static Guard? SecondGuard(Guard guard, IConditionalOperation first)
    {
        var next = first.WhenFalse ?? IfChains.StatementsAfter(first).FirstOrDefault();
        if (next is not IConditionalOperation || Guard.Of(next, guard.Isa) is not { RunsWhenTrue: true } second)
        {
            return null;
        }

        if (second.LeftOut == guard.LeftOut)
        {
            return null;
        }

        if (first.WhenFalse is not null)
        {
            return second;
        }

        // Two statements act as one chain only if nothing else can run both parts of it.
        bool skipsFallback = second.Fallback is null || Paths.NeverCompletes(first.WhenTrue);
        return IfChains.Head(first) == first && skipsFallback ? second : null;
    }

    private static IOperation? ElseForOtherArchitecture(Guard guard)
    {
        if (guard.Fallback is not { } fallback)
        {
            return null;
        }

        var leftOut = guard.Isa.Model.OtherArchitecture(guard.Isa.Reaching(fallback));
        return leftOut.IsEmpty || leftOut == guard.LeftOut ? null : fallback;
    }

    private static bool HasDirectiveBetween(IOperation first, Guard? second)
    {
        var both = TextSpan.FromBounds(first.Syntax.SpanStart, (second?.Decision ?? first).Syntax.Span.End);
        return Directives.AreInside(first.Root().Syntax, both);
    }

    /// <summary>Null unless the kernel can be ported in place at no cost.</summary>
    private static PortPlan? Port(Kernel kernel, bool keepsGuard, RuleContext context)
    {
        var planner = new KernelPlanner(kernel, PortWidth.Unchanged, context);
        var plan = planner.PortInPlace();
        if (!keepsGuard)
        {
            plan.InPlace.RemoveAll(change => change.IsWithin(kernel.Guard.Condition.Syntax));
        }

        return planner.MustKeepOriginal || plan.Obstacle is not null ? null : plan;
    }

    /// <summary>
    /// An x86 guard for more than SSE2 leaves some CPUs on the fallback, and the merged one does not.
    /// </summary>
    private static bool LetsInOlderCpus(Guard first, Guard? second) =>
        second is not null && !first.Isa.Model.Having("X86.Sse2").IsWithin(first.Admitted | second.Admitted);

    /// <summary>Whether nothing will need a helper once the branch is gone.</summary>
    private static bool GoesWith(IOperation branch, IOperation helper, IsaAnalysis isa, RuleContext context)
    {
        if (Functions.SymbolOf(helper) is not { DeclaredAccessibility: Accessibility.Private } method)
        {
            return false;
        }

        // It is removed already if the branch declares it, and otherwise its text must be ours to remove.
        if (helper.IsWithin(branch) || helper.Syntax.ContainsDirectives || GeneratedCode.Holds(helper, context))
        {
            return false;
        }

        return !isa.Source.IsNamedIndirectly(method)
            && isa.Source.UsesOf(method, branch).All(use => branch.Syntax.Contains(use.Syntax));
    }
}
