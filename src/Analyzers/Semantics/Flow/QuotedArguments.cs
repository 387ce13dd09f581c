namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Code whose text a callee gets through <c>CallerArgumentExpression</c>, so that any edit of it shows.
/// </summary>
internal static class QuotedArguments
{
    private const string Attribute = "System.Runtime.CompilerServices.CallerArgumentExpressionAttribute";

    /// <summary>Whether an expression or statement lies in an argument whose text the callee gets.</summary>
    public static bool IsQuoted(this IOperation code) =>
        code.Ancestors().OfType<IArgumentOperation>()
            .Any(argument => IsAssertion(argument.Parent) || IsCaptured(argument));

    /// <summary>Whether the site is quoted, or sets a local that a larger quoted expression uses.</summary>
    public static bool MayShowFixOf(IOperation site) =>
        site.IsQuoted()
        || (CodeMotion.LocalOf(site) is { } local
            && Body.Of(site).References(local.Symbol).Any(use => (use.Parent as IArgumentOperation ?? use).IsQuoted()));

    /// <summary>An assertion with no message takes the text of its condition on newer targets only.</summary>
    private static bool IsAssertion(IOperation? call) =>
        call is IInvocationOperation { Arguments.Length: 1, TargetMethod: var method }
        && (method.Is("System.Diagnostics.Debug", "Assert") || method.Is("System.Diagnostics.Trace", "Assert"));

    private static bool IsCaptured(IArgumentOperation argument) =>
        argument.Parent!.ChildOperations.OfType<IArgumentOperation>()
            .Where(other => other.ArgumentKind == ArgumentKind.DefaultValue)
            .SelectMany(other => other.Parameter?.GetAttributes() ?? ImmutableArray<AttributeData>.Empty)
            .Any(attribute => attribute.AttributeClass.HasName(Attribute)
                && attribute.ConstructorArguments.Any(name => Equals(name.Value, argument.Parameter?.Name)));
}
