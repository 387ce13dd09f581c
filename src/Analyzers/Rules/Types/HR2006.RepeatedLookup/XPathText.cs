namespace Headroom.Analyzers.Rules.Types;

/// <summary>Finds an XPath that is parsed on every call, where the callee would also take it compiled.</summary>
internal static class XPathText
{
    private const string Compiled = "System.Xml.XPath.XPathExpression";

    public static RepeatedLookup? Match(IInvocationOperation call, RuleContext context)
    {
        if (call.Arguments is not { Length: 1 } arguments || !arguments[0].Parameter!.Type.IsString())
        {
            return null;
        }

        var (method, text) = (call.TargetMethod, arguments[0].Value);
        bool isConstant = text.ConstantValue.Value is string;
        if ((!isConstant && !IsCallersPath(text, method)) || OverloadOf(method) is not { } overload)
        {
            return null;
        }

        if (call.Syntax is not InvocationExpressionSyntax { ArgumentList.Arguments: { Count: 1 } written } syntax
            || syntax.CalleeName() is null
            || written[0].NameColon is not null)
        {
            return null;
        }

        return CallResults.MayRunOften(call) && CachedValueHome.For(call, parts: [], context) is { } place
            ? new CachedXPath(call, text, overload, place)
            {
                ReviewReason = isConstant
                    ? "all threads then share one XPathExpression, and a bad path fails when its type is initialised"
                    : RepeatedLookup.KeepsKeys,
            }
            : null;
    }

    /// <summary>A method that hands its parameter to the navigator is most often given a few constants.</summary>
    private static bool IsCallersPath(IOperation text, IMethodSymbol method) =>
        text is IParameterReferenceOperation && method.ContainingType.Is("System.Xml.XPath.XPathNavigator");

    private static IMethodSymbol? OverloadOf(IMethodSymbol method)
    {
        foreach (var member in method.ContainingType.GetMembers(method.Name))
        {
            if (member is IMethodSymbol { Parameters.Length: 1, DeclaredAccessibility: Accessibility.Public } other
                && other.Parameters[0].Type.Is(Compiled)
                && other.IsStatic == method.IsStatic
                && other.ReturnType.IsSameAs(method.ReturnType))
            {
                return other;
            }
        }

        return null;
    }
}
