using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Matches the intrinsics of a function that a machine without them can get to. They share one finding and one fix.</summary>
internal static class UnguardedIntrinsic
{
    private static readonly ConditionalWeakTable<Reach, Dictionary<IOperation, List<IInvocationOperation>>> Known = new();

    /// <param name="call">A call of an intrinsic.</param>
    public static PortFinding? Match(IInvocationOperation call, RuleContext context)
    {
        var guards = Guards.For(context);
        if (Lacking(call, guards).IsEmpty || !Known.GetValue(guards.Within(call), _ => ByFirstCall(call.Root(), guards)).TryGetValue(call, out var calls))
        {
            return null;
        }

        var plan = new PortPlan();
        var porter = new Porter(plan, guards, context);
        plan.InPlace.AddRange(calls.Select(unguarded => porter.Port(unguarded, inPlace: true)).OfType<PortSwap>());

        var method = call.TargetMethod;
        string where = Lacking(call, guards) is var lacking && lacking.Overlaps(guards.Model.Arm64) ? "on Arm64"
            : lacking.Overlaps(guards.Model.X64) ? "on x64"
            : lacking.Overlaps(guards.Model.Bits64) ? "on processors that lack it"
            : "in a 32-bit process";
        string others = calls.Count switch { 1 => "", 2 => ", like one more call here", _ => $", like {calls.Count - 1} more calls here" };
        string advice = $"{Instructions.NameOf(method)} throws {where}{others}. Test {Instructions.SetOf(method)}.IsSupported first{(plan.Obstacle is null ? ", or use the cross-platform form" : "")}";
        return PortFinding.Of(call.Syntax.GetLocation(), advice, plan, doubt: null) with { IsDefect = true };
    }

    private static Dictionary<IOperation, List<IInvocationOperation>> ByFirstCall(IOperation root, Guards guards) =>
        root.Descendants().OfType<IInvocationOperation>()
            .Where(call => Instructions.IsIntrinsic(call) && !Lacking(call, guards).IsEmpty && !IsCaught(call) && !call.IsInExpressionTree())
            .OrderBy(call => call.Syntax.SpanStart).ThenByDescending(call => call.Syntax.Span.Length)
            .GroupBy(SourceIndex.FunctionOf)
            .ToDictionary(calls => (IOperation)calls.First(), calls => calls.ToList());

    private static Machines Lacking(IInvocationOperation call, Guards guards) =>
        guards.Within(call).At(call) - guards.Model.Having(call.TargetMethod.ContainingType) is { IsEmpty: false } locally ? locally & guards.Entering(call) : Machines.None;

    /// <summary>A handler for the exception is a guard of a kind.</summary>
    private static bool IsCaught(IOperation call) =>
        call.Ancestors().OfType<ITryOperation>().Any(attempt =>
            call.IsWithin(attempt.Body) && attempt.Catches.Any(handler => handler.ExceptionType.Name is "PlatformNotSupportedException" or "NotSupportedException"));
}
