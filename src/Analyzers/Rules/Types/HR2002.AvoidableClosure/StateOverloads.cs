namespace Headroom.Analyzers.Rules.Types;

/// <summary>How an overload takes a state for its callback.</summary>
internal enum StateKind
{
    /// <summary>Typed, as the last argument. The callback runs before the call returns.</summary>
    Factory,

    /// <summary>Typed, in place of the callback's <c>object</c> parameter.</summary>
    WorkItem,

    /// <summary>As an <c>object</c>, after the callback.</summary>
    Object,
}

/// <summary>The framework methods that have an overload with a state argument.</summary>
internal static class StateOverloads
{
    private const string ConcurrentDictionary = "System.Collections.Concurrent.ConcurrentDictionary`2";
    private const string ImmutableInterlocked = "System.Collections.Immutable.ImmutableInterlocked";
    private const string Tasks = "System.Threading.Tasks";

    /// <summary>Null if the call passes a state already, or some target lacks the overload.</summary>
    public static StateKind? For(IInvocationOperation call, RuleContext context)
    {
        var method = call.TargetMethod.OriginalDefinition;
        int count = method.Parameters.Length;
        if (method.Is(ConcurrentDictionary, "GetOrAdd") || method.Is(ConcurrentDictionary, "AddOrUpdate"))
        {
            return !method.IsGenericMethod && Supports(Capability.FactoryArgument) ? StateKind.Factory : null;
        }

        if (method.ContainingType.Is(ImmutableInterlocked))
        {
            return (method.Name, count) is ("GetOrAdd", 3) or ("Update", 2) ? StateKind.Factory : null;
        }

        if (method.Is("System.Threading.ThreadPool", "QueueUserWorkItem"))
        {
            return count == 1 && Supports(Capability.TypedWorkItem) ? StateKind.WorkItem : null;
        }

        bool takesObject = method.Is("System.Threading.CancellationToken", "Register") || StartsTask(method);
        return takesObject && method.Parameters.All(parameter => parameter.Name != "state") ? StateKind.Object : null;

        bool Supports(Capability capability) => context.Supports(capability, call.Syntax);
    }

    /// <summary>Whether the method returns a task, which shows the state as its <c>AsyncState</c>.</summary>
    public static bool StartsTask(IMethodSymbol method) => method.Name switch
    {
        "StartNew" =>
            method.ContainingType.Is($"{Tasks}.TaskFactory") || method.ContainingType.Is($"{Tasks}.TaskFactory`1"),
        "ContinueWith" => method.ContainingType.Is($"{Tasks}.Task") || method.ContainingType.Is($"{Tasks}.Task`1"),
        _ => false,
    };
}
