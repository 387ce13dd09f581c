namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>The creation of a hash algorithm that has static <c>HashData</c> methods.</summary>
/// <param name="Algorithm">The class that has them.</param>
/// <param name="Key">The key of an HMAC.</param>
internal sealed record Hasher(IOperation Creation, INamedTypeSymbol Algorithm, IOperation? Key)
{
    public const string Namespace = "System.Security.Cryptography";

    /// <summary>Whether creating it may throw because the platform lacks the algorithm.</summary>
    public bool MayBeUnsupported => Algorithm.Name.Contains("SHA3_");

    public static Hasher? Of(IOperation creation)
    {
        if (creation.Callee() is not IMethodSymbol { ContainingType: var type } method
            || !type.IsInNamespace(Namespace)
            || !type.IsFramework())
        {
            return null;
        }

        // SHA256Managed and its kin derive from the algorithm.
        return (creation, method.Parameters.Length) switch
        {
            (IInvocationOperation, 0) when method.Name == "Create" && IsPlainHash(type) => new(creation, type, null),
            (IObjectCreationOperation { Initializer: null }, 0) when IsPlainHash(type.BaseType) =>
                new(creation, type.BaseType!, null),
            (IObjectCreationOperation { Initializer: null } call, 1) when HasHashData(type, "HMAC") =>
                new(creation, type, call.Arguments[0].Value),
            _ => null,
        };
    }

    private static bool IsPlainHash(INamedTypeSymbol? type) => HasHashData(type, "HashAlgorithm");

    private static bool HasHashData(INamedTypeSymbol? type, string baseType) =>
        type is not null && type.BaseType.Is($"{Namespace}.{baseType}") && !type.GetMembers("HashData").IsEmpty;
}
