namespace Headroom.Analyzers.Semantics;

/// <summary>Tells where a call seems to be repeated. It shows that a rewrite pays, and proves nothing.</summary>
internal static class RepeatedCalls
{
    /// <summary>Framework methods, besides those of LINQ, that call a lambda for each item.</summary>
    private static readonly string[] ItemMethods = ["ForEach", "For", "ConvertAll"];

    /// <summary>The loops, and the lambdas that run for each item, which repeat a call. Innermost first.</summary>
    public static IEnumerable<IOperation> Around(IOperation call) =>
        call.Ancestors().Where(outer => Repeats(outer, call));

    /// <summary>Whether every iteration seems to get the same value, even if it looks it up again.</summary>
    public static bool IsInvariantIn(IOperation repeater, IOperation? value)
    {
        Operations.GuardStack();
        return value?.WithoutImplicitConversions() switch
        {
            null or { ConstantValue.HasValue: true } or ITypeOfOperation or IInstanceReferenceOperation => true,
            IMemberReferenceOperation { Member: IFieldSymbol or IPropertySymbol { IsIndexer: false } } member =>
                member.Member.Name != WellKnownMemberNames.CurrentPropertyName
                && IsInvariantIn(repeater, member.Instance)
                && !repeater.HasBelow(step => member.Member.IsSameAs(step.Callee()) && Places.IsStoredTo(step)),
            IInvocationOperation search when ReflectionCalls.OnlyReadsMetadata(search.TargetMethod) =>
                IsInvariantIn(repeater, search.Instance)
                && search.Arguments.All(argument => IsInvariantIn(repeater, argument.Value)),
            IArrayCreationOperation { Initializer: { } items } =>
                items.ElementValues.All(item => IsInvariantIn(repeater, item)),
            { Syntax: CollectionExpressionSyntax } items =>
                items.ChildOperations.All(item => IsInvariantIn(repeater, item)),
            var use => use.Variable() is { } variable && IsInvariantIn(repeater, variable, Body.Of(use)),
        };
    }

    /// <summary>Whether a loop or a lambda runs the call many times.</summary>
    private static bool Repeats(IOperation outer, IOperation call) => outer switch
    {
        IForEachLoopOperation each when call.IsWithin(each.Collection) => false,
        IForLoopOperation counted when counted.Before.Any(call.IsWithin) => false,
        ILoopOperation loop => Loop.Of(loop)?.IsShort != true && !EndsLoop(call, loop),
        IAnonymousFunctionOperation { Parent.Parent: IArgumentOperation { Parent: IInvocationOperation user } } =>
            RunsForEachItem(user.TargetMethod),
        _ => false,
    };

    private static bool RunsForEachItem(IMethodSymbol method) =>
        method.IsFramework()
        && (method.ContainingType.IsInNamespace("System.Linq") || ItemMethods.Contains(method.Name));

    /// <summary>Whether the loop only searches for something, and leaves once it has made the call.</summary>
    private static bool EndsLoop(IOperation call, ILoopOperation loop)
    {
        var around = call.Ancestors().TakeWhile(outer => outer != loop).ToList();
        if (around.Exists(outer => outer is ITryOperation || outer.IsFunction()))
        {
            return false;
        }

        return around.TakeWhile(outer => outer is not (ILoopOperation or ISwitchOperation))
            .Select(outer => outer.Statements().Last())
            .Any(last => last is { Kind: OperationKind.Return } or IBranchOperation { BranchKind: BranchKind.Break });
    }

    private static bool IsInvariantIn(IOperation repeater, ISymbol variable, Body body) =>
        repeater.Syntax.Span.Contains(variable.Locations.FirstOrDefault()?.SourceSpan ?? default)
            ? body.OnlyValue(variable) is { } first && IsInvariantIn(repeater, first)
            : !body.Writes(variable).Any(write => write.IsWithin(repeater));
}
