namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A call of <c>ComputeHash</c>, <c>TryComputeHash</c> or <c>ComputeHashAsync</c>.</summary>
internal sealed record HashCall(IInvocationOperation Operation, InvocationExpressionSyntax Syntax, IOperation Source)
{
    public HashedRange Range => HashedRanges.Of(Operation);

    public bool ReadsStream => Source.Type.Is("System.IO.Stream");

    /// <summary>The call that <paramref name="use"/> is the receiver of, if a static method can stand in.</summary>
    public static HashCall? On(IOperation use, Hasher hasher, RuleContext context)
    {
        if (use.Parent is not IInvocationOperation { Syntax: InvocationExpressionSyntax syntax } operation
            || !operation.TargetMethod.ContainingType.Is(Hasher.Namespace + ".HashAlgorithm")
            || operation.Arguments.For(0) is not { } source)
        {
            return null;
        }

        // A type of the user's own may convert to a span as well, and HashData has an overload for that.
        if (source is IConversionOperation { OperatorMethod: { } conversion } && !conversion.IsFramework())
        {
            return null;
        }

        var call = new HashCall(operation, syntax, source);
        return !Directives.AreInside(syntax) && call.HasStaticTwin(hasher) && call.IsSupported(hasher, context)
            ? call
            : null;
    }

    /// <summary>A <c>ValueTask</c> serves as well as a <c>Task</c> only if it is awaited on the spot.</summary>
    private static bool IsAwaited(IOperation task)
    {
        if (task.Parent is not IInvocationOperation configure)
        {
            return task.Parent is IAwaitOperation;
        }

        return configure.TargetMethod.Is("System.Threading.Tasks.Task`1", "ConfigureAwait")
            && configure.Arguments[0].Value.Type?.SpecialType == SpecialType.System_Boolean
            && configure.Parent is IAwaitOperation;
    }

    private bool HasStaticTwin(Hasher hasher)
    {
        bool hasNames = Syntax.ArgumentList.Arguments.Any(argument => argument.NameColon is not null);
        return Operation.TargetMethod.Name switch
        {
            "ComputeHash" => Operation.Arguments.Length == 1 || (hasher.Key is null && !hasNames),
            "TryComputeHash" => hasher.Key is null,
            "ComputeHashAsync" => IsAwaited(Operation) && Operation.Arguments[0].Value == Source,
            _ => false,
        };
    }

    private bool IsSupported(Hasher hasher, RuleContext context)
    {
        var forBytes = hasher.Key is null ? Capability.HashData : Capability.KeyedHashData;
        return context.Supports(ReadsStream ? Capability.StreamHashData : forBytes, Syntax);
    }
}
