using System.Collections.Concurrent;

namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Finds intrinsics that a CPU without them can get to. Those of one function share one finding, at the first of them.
/// </summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnguardedIntrinsicAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR5003", "Guard a hardware intrinsic")
    {
        Message = "{0} throws {1}{2}. Test {3}.IsSupported first{4}",
        Description = "An intrinsic throws PlatformNotSupportedException on a processor that lacks its instruction "
            + "set, as Arm64 lacks every x86 set.",
    };

    protected override bool AppliesTo(ProjectContext project) => IsaAnalysis.IsNeededBy(project);

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (operation is not IInvocationOperation first || !first.IsIntrinsic())
        {
            return null;
        }

        var isa = IsaAnalysis.For(context);
        var calls = context.Project.Shared(static _ => new CallsByFunction())
            .GetOrAdd(Functions.Around(first), function => UnguardedCalls(function, isa));
        if (calls.FirstOrDefault() != first)
        {
            return null;
        }

        var plan = new PortPlan();
        var porter = new IntrinsicPorter(isa, PortWidth.Unchanged, context);
        foreach (var call in calls)
        {
            porter.Port(call, plan, plan.InPlace);
        }

        string[] arguments =
        [
            Intrinsics.NameOf(first.TargetMethod),
            Describe(Lacking(first, isa), isa.Model),
            DescribeOthers(calls.Count - 1),
            Intrinsics.SetOf(first.TargetMethod),
            plan.Obstacle is null ? ", or use the cross-platform form" : "",
        ];
        return new PortFinding(first.Syntax.GetLocation(), plan, arguments)
        {
            IsDefect = true,
            ReviewReason = plan.Obstacle ?? ByteOrderRisk(first, plan, isa),
        };
    }

    private static List<IInvocationOperation> UnguardedCalls(IOperation function, IsaAnalysis isa) =>
    [
        .. Functions.OperationsOf(function).OfType<IInvocationOperation>()
            .Where(call => call.IsIntrinsic() && !Lacking(call, isa).IsEmpty)
            .Where(call => !IsCaught(call) && !call.IsInExpressionTree())
            .OrderBy(call => call.Syntax.SpanStart)
            .ThenByDescending(call => call.Syntax.Span.Length),
    ];

    /// <summary>The CPUs that get to an intrinsic and do not have it.</summary>
    private static CpuSet Lacking(IInvocationOperation call, IsaAnalysis isa)
    {
        var lacking = isa.Reaching(call) - isa.Model.Having(call.TargetMethod.ContainingType);
        return lacking.IsEmpty ? lacking : lacking & isa.Callers.Entering(Functions.Around(call));
    }

    /// <summary>A handler for the exception is a guard of a kind.</summary>
    private static bool IsCaught(IOperation call) => call.Ancestors().OfType<ITryOperation>()
        .Where(attempt => call.IsWithin(attempt.Body))
        .SelectMany(attempt => attempt.Catches.Select(handler => handler.ExceptionType))
        .Any(type => type.Is("System.PlatformNotSupportedException") || type.Is("System.NotSupportedException"));

    /// <summary>The fix adds no guard, so code that threw on a big-endian CPU would start to run there.</summary>
    private static string? ByteOrderRisk(IOperation call, PortPlan plan, IsaAnalysis isa) =>
        (plan.AssumesLittleEndian || ByteOrder.MattersIn(Functions.Around(call))) && !ByteOrder.IsTestedAt(call, isa)
            ? "a big-endian processor would get other results"
            : null;

    private static string Describe(CpuSet lacking, CpuModel model) => lacking switch
    {
        _ when lacking.Overlaps(model.Arm64) => "on Arm64",
        _ when lacking.Overlaps(model.X64) => "on x64",
        _ when lacking.Overlaps(model.In64BitProcess) => "on processors that lack it",
        _ => "in a 32-bit process",
    };

    private static string DescribeOthers(int count) => count switch
    {
        0 => "",
        1 => ", like one more call here",
        _ => $", like {count} more calls here",
    };

    private sealed class CallsByFunction : ConcurrentDictionary<IOperation, List<IInvocationOperation>>;
}
