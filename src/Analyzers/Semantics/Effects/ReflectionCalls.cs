namespace Headroom.Analyzers.Semantics;

/// <summary>The framework's methods that search metadata, and so give an equal answer to the same question.</summary>
internal static class ReflectionCalls
{
    public static readonly string[] MemberLookups =
    [
        "GetConstructor", "GetDeclaredField", "GetDeclaredMethod", "GetDeclaredProperty", "GetEvent", "GetField",
        "GetInterface", "GetMethod", "GetProperty", "GetRuntimeField", "GetRuntimeMethod", "GetRuntimeProperty",
        "MakeGenericMethod", "MakeGenericType",
    ];

    public static readonly string[] MemberLists =
    [
        "GetConstructors", "GetFields", "GetInterfaces", "GetMember", "GetMembers", "GetMethods", "GetProperties",
        "GetRuntimeFields", "GetRuntimeMethods", "GetRuntimeProperties",
    ];

    public static readonly string[] AttributeLookups = ["GetCustomAttribute", "GetCustomAttributes", "IsDefined"];

    public static bool OnlyReadsMetadata(IMethodSymbol method) =>
        method.Is("System.Object", "GetType") || (IsSearch(method.Name) && IsReflection(method.ContainingType));

    /// <summary>Whether values of the type stand for a type or a member.</summary>
    public static bool IsMetadata(ITypeSymbol? type) =>
        type?.WithBaseTypes().Any(level => level.Is("System.Reflection.MemberInfo")) == true;

    private static bool IsSearch(string name) =>
        name == "GetTypeInfo"
        || MemberLookups.Contains(name)
        || MemberLists.Contains(name)
        || AttributeLookups.Contains(name);

    private static bool IsReflection(INamedTypeSymbol type) =>
        type.Is("System.Type")
        || type.Is("System.Attribute")
        || (type.IsFramework() && type.IsInNamespace("System.Reflection"));
}
