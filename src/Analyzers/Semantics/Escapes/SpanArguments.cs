namespace Headroom.Analyzers.Semantics;

/// <summary>What happens to a span that is passed where an array was.</summary>
internal static class SpanArguments
{
    /// <summary>Whether the callee has no place to keep the span in.</summary>
    public static bool StaysWithCall(IArgumentOperation argument)
    {
        if (argument.Parent is not (IInvocationOperation or IObjectCreationOperation)
            || argument.Parameter is not { ContainingSymbol: IMethodSymbol method, RefKind: RefKind.None })
        {
            return false;
        }

        return !MayReturnSpan(argument.Parent, method)
            && !MayChangeRefStructReceiver(method)
            && !method.Parameters.Any(other => other.RefKind != RefKind.None && other.Type.IsRefLikeType);
    }

    public static bool MayReturnSpan(IOperation call, IMethodSymbol method) =>
        call.Type is { IsRefLikeType: true } || method.RefKind != RefKind.None;

    /// <summary>A span may prefer another overload than an array does. The framework's agree with each other.</summary>
    public static bool KeepsItsOverload(IArgumentOperation argument)
    {
        var (call, method) = (argument.Parent!, (IMethodSymbol)argument.Parameter!.ContainingSymbol);

        // An instance method that applies hides all extension methods.
        if (method.IsFramework() && (call as IInvocationOperation)?.Instance?.Type?.IsFramework() == true)
        {
            return true;
        }

        var callee = (call.Syntax as InvocationExpressionSyntax)?.Expression ?? call.Syntax;
        return !argument.SemanticModel!.GetMemberGroup(callee).OfType<IMethodSymbol>()
            .Where(other => !other.IsFramework())
            .Where(other => !(other.ReducedFrom ?? other).OriginalDefinition.IsSameAs(method.OriginalDefinition))
            .Any(other => other.Parameters.Any(MayTakeSpan));
    }

    /// <summary>A type parameter does if it <c>allows ref struct</c>.</summary>
    private static bool MayTakeSpan(IParameterSymbol parameter) =>
        parameter.Type.IsSpan() || parameter.Type is ITypeParameterSymbol;

    private static bool MayChangeRefStructReceiver(IMethodSymbol method) =>
        method is { IsStatic: false, IsReadOnly: false, ContainingType: { IsRefLikeType: true, IsReadOnly: false } };
}
