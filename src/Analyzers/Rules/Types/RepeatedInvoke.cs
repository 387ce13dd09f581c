namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RepeatedInvokeAnalyzer() : OperationAnalyzer(Catalog.RepeatedInvoke, OperationKind.Invocation)
{
    protected override string[] Methods { get; } = ["Invoke"];

    protected override Finding? Match(IOperation operation, RuleContext context) => RepeatedInvoke.Match((IInvocationOperation)operation, context);
}

/// <summary>A call of <c>MethodInfo.Invoke</c> that runs many times for one method.</summary>
internal sealed record RepeatedInvoke(IInvocationOperation Call, Func<DelegatePlan?> FindPlan)
    : Finding(Call.Syntax.GetLocation(), "Create a delegate for this method once, and call that")
{
    public DelegatePlan? Plan => field ??= FindPlan();

    public override bool HasRewrite => Plan is not null;

    public static RepeatedInvoke? Match(IInvocationOperation call, RuleContext context)
    {
        if (!call.TargetMethod.Is("System.Reflection.MethodBase", "Invoke") || call.Instance is not { } instance)
        {
            return null;
        }

        var method = instance is IConditionalAccessInstanceOperation ? call.Ancestors().OfType<IConditionalAccessOperation>().First().Operation : instance;
        var repeater = call.Ancestors().Where(outer => Repeats(outer, call)).TakeWhile(outer => IsSameIn(outer, method)).LastOrDefault();
        if (!method.Type.Is("System.Reflection.MethodInfo") || (repeater is null && !IsKept(method, call)))
        {
            return null;
        }

        return new(call, () => method == instance ? DelegatePlan.For(call, method, repeater, context) : null) { Doubt = "a delegate does not wrap exceptions in TargetInvocationException" };
    }

    private static bool Repeats(IOperation outer, IOperation call) => outer switch
    {
        IForEachLoopOperation each when call.IsWithin(each.Collection) => false,
        IForLoopOperation counted when counted.Before.Any(call.IsWithin) => false,
        ILoopOperation loop => Loop.Of(loop)?.IsShort != true && !EndsLoop(call, loop),
        IAnonymousFunctionOperation { Parent.Parent: IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var user } } } =>
            user.IsFramework() && (user.ContainingType.Name is "Enumerable" or "ParallelEnumerable" || user.Name is "ForEach" or "For" or "ConvertAll"),
        _ => false,
    };

    /// <summary>Whether the loop only searches for something, and leaves once it has made the call.</summary>
    private static bool EndsLoop(IOperation call, ILoopOperation loop) =>
        call.Ancestors().TakeWhile(outer => outer != loop && outer is not (ITryOperation or ILoopOperation or ISwitchOperation) && !outer.IsFunction())
            .Any(outer => (outer is IBlockOperation block ? block.Operations.Last() : outer) is IReturnOperation { Kind: OperationKind.Return } or IBranchOperation { BranchKind: BranchKind.Break })
        && !call.Ancestors().TakeWhile(outer => outer != loop).Any(outer => outer is ITryOperation || outer.IsFunction());

    /// <summary>Whether every round gets the same method, even if it looks it up again.</summary>
    private static bool IsSameIn(IOperation repeater, IOperation value)
    {
        Operations.GuardStack();
        return value.WithoutImplicitConversions() switch
        {
            null or { ConstantValue.HasValue: true } or ITypeOfOperation or IInstanceReferenceOperation => true,
            IMemberReferenceOperation { Member: IFieldSymbol or IPropertySymbol { IsIndexer: false, Name: not "Current" } } member =>
                (member.Instance is null || IsSameIn(repeater, member.Instance))
                && !repeater.HasBelow(step => step is IMemberReferenceOperation other && other.Member.IsSameAs(member.Member) && Places.IsStoredTo(other)),
            IInvocationOperation { TargetMethod.Name: "GetMethod" or "GetType", Instance: { } type } search when search.TargetMethod.IsFramework() =>
                IsSameIn(repeater, type) && search.Arguments.All(argument => IsSameIn(repeater, argument.Value)),
            var other when other.Variable() is { } variable => repeater.Syntax.Span.Contains(variable.Locations.FirstOrDefault()?.SourceSpan ?? default)
                ? Body.Of(other).OnlyValue(variable) is { } first && IsSameIn(repeater, first)
                : !Body.Of(other).Writes(variable).Any(write => write.IsWithin(repeater)),
            _ => false,
        };
    }

    /// <summary>A method that is kept in a field is kept for being called again, unless this is the class's own initialisation.</summary>
    private static bool IsKept(IOperation method, IOperation call) =>
        method is IFieldReferenceOperation { Field: var field, Instance: null or IInstanceReferenceOperation } && (field.IsReadOnly || Fields.OnlyValue(field) is not null)
        && call.Owner() is not (IMethodSymbol { MethodKind: MethodKind.StaticConstructor } or IFieldSymbol { IsStatic: true });
}
