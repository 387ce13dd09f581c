namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Lists the types that the serialiser may build metadata for.</summary>
internal static class SerializedTypes
{
    /// <summary>A generic type can lead to ever new ones.</summary>
    private const int MaxTypes = 500;

    /// <summary>The framework's types that hold no value of another type, besides those of the language.</summary>
    private static readonly string[] PlainTypes =
    [
        "System.DateOnly", "System.DateTime", "System.DateTimeOffset", "System.Guid", "System.TimeOnly",
        "System.TimeSpan", "System.Uri", "System.Version", "System.Text.Json.JsonElement",
    ];

    /// <summary>The call's type and all it leads to. Null stands for any that the source does not show.</summary>
    public static IEnumerable<ITypeSymbol?> Of(IInvocationOperation call, RuleContext context)
    {
        var seen = new HashSet<ITypeSymbol?>(SymbolEqualityComparer.Default);
        var pending = new Queue<ITypeSymbol?>([RootOf(call)]);
        while (pending.Count > 0 && seen.Count < MaxTypes)
        {
            var type = pending.Dequeue();
            if (seen.Add(type))
            {
                TypesIn(type, call.Syntax, context).ForEach(pending.Enqueue);
            }
        }

        return pending.Count == 0 ? seen : seen.Append(null);
    }

    /// <summary>The fields and properties that the serialiser may read or write.</summary>
    public static IEnumerable<ISymbol> MembersOf(ITypeSymbol type) => type.GetMembers()
        .Where(member => member is IFieldSymbol or IPropertySymbol && !member.IsStatic)
        .Where(member => member.DeclaredAccessibility == Accessibility.Public || !member.GetAttributes().IsEmpty);

    /// <summary>The <c>T</c> in <c>[Attribute(typeof(T))]</c>, or null.</summary>
    public static INamedTypeSymbol? TypeNamedBy(AttributeData attribute) => attribute.ConstructorArguments
        .Where(argument => argument.Kind == TypedConstantKind.Type)
        .Select(argument => argument.Value as INamedTypeSymbol)
        .FirstOrDefault();

    private static ITypeSymbol? RootOf(IInvocationOperation call) =>
        call.TargetMethod.TypeArguments.FirstOrDefault()
        ?? call.Arguments.Where(argument => argument.Parameter!.Type.Is("System.Type"))
            .Select(argument => (argument.Value as ITypeOfOperation)?.TypeOperand)
            .FirstOrDefault();

    private static List<ITypeSymbol?> TypesIn(ITypeSymbol? type, SyntaxNode site, RuleContext context) => type switch
    {
        IArrayTypeSymbol array => [array.ElementType],
        INamedTypeSymbol named when named.IsFramework() && (named.IsSimple() || PlainTypes.Any(named.Is)) => [],
        INamedTypeSymbol named when named.IsFramework() && IsContainer(named) => [.. named.TypeArguments],
        INamedTypeSymbol named when named.IsFullyVisible(site, context) =>
            [.. MembersOf(named).Select(TypeOf), .. Supertypes(named), .. Subtypes(named)],
        _ => [null],
    };

    private static bool IsContainer(INamedTypeSymbol type)
    {
        string home = type.ContainingNamespace.ToDisplayString();
        bool isCollection = home.StartsWith("System.Collections.", StringComparison.Ordinal);
        return type.IsGenericType && (isCollection || type.IsTupleType || type.Is("System.Nullable`1"));
    }

    private static ITypeSymbol TypeOf(ISymbol member) =>
        (member as IFieldSymbol)?.Type ?? ((IPropertySymbol)member).Type;

    /// <summary>Those that may give the type more members, or items.</summary>
    private static IEnumerable<ITypeSymbol> Supertypes(INamedTypeSymbol type)
    {
        var sequences = type.AllInterfaces.Where(face => face.Is("System.Collections.Generic.IEnumerable`1")).ToList();
        var items = sequences.Count > 0
            ? sequences
            : type.AllInterfaces.Where(face => face.Is("System.Collections.IEnumerable"));
        var bases = type.WithBaseTypes().Where(parent => parent.SpecialType == SpecialType.None);
        return [.. items, .. bases, .. type.AllInterfaces.Where(IsOwnOrAsync)];
    }

    private static bool IsOwnOrAsync(INamedTypeSymbol face) =>
        !face.IsFramework() || face.Is("System.Collections.Generic.IAsyncEnumerable`1");

    private static IEnumerable<ITypeSymbol?> Subtypes(INamedTypeSymbol type) => type.GetAttributes()
        .Where(attribute => attribute.AttributeClass.Is("System.Text.Json.Serialization.JsonDerivedTypeAttribute"))
        .Select(TypeNamedBy);
}
