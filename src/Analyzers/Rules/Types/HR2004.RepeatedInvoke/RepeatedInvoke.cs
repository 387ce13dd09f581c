namespace Headroom.Analyzers.Rules.Types;

/// <summary>A call of <c>MethodInfo.Invoke</c> that runs many times for one method.</summary>
/// <param name="Plan">Null if the source does not show which method it is.</param>
internal sealed record RepeatedInvoke(IInvocationOperation Call, DelegatePlan? Plan)
    : Finding(Call.Syntax.GetLocation())
{
    public static RepeatedInvoke? Match(IInvocationOperation call, RuleContext context)
    {
        if (!call.TargetMethod.Is("System.Reflection.MethodBase", "Invoke") || call.Instance is not { } instance)
        {
            return null;
        }

        var method = instance is IConditionalAccessInstanceOperation
            ? call.Ancestors().OfType<IConditionalAccessOperation>().First().Operation
            : instance;
        var repeater =
            RepeatedCalls.Around(call).TakeWhile(outer => RepeatedCalls.IsInvariantIn(outer, method)).LastOrDefault();
        if (!method.Type.Is("System.Reflection.MethodInfo") || (repeater is null && !IsKeptInField(method, call)))
        {
            return null;
        }

        var plan = method == instance ? DelegatePlan.For(call, repeater, context) : null;
        return new(call, plan)
        {
            HasRewrite = plan is not null,
            ReviewReason = "a delegate does not wrap exceptions in TargetInvocationException",
        };
    }

    /// <summary>A method is kept in a field for being called again, but the class's initialization runs once.</summary>
    private static bool IsKeptInField(IOperation method, IOperation call) =>
        method is IFieldReferenceOperation { Field: var field, Instance: null or IInstanceReferenceOperation }
        && (field.IsReadOnly || Fields.OnlyValue(field) is not null)
        && !MemberHome.RunsOnce(call);
}
