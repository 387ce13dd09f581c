namespace Headroom.Analyzers.Semantics;

/// <summary>The framework calls the user's code only through an object that it is given, now or earlier.</summary>
internal static class FrameworkCalls
{
    private static readonly string[] DataTypes =
    [
        "System.DateTime", "System.DateTimeOffset", "System.Guid", "System.Index", "System.Nullable`1",
        "System.Numerics.BigInteger", "System.Range", "System.ReadOnlySpan`1", "System.Span`1", "System.TimeSpan",
        "System.Runtime.Intrinsics.Vector128`1", "System.Runtime.Intrinsics.Vector256`1",
    ];

    private static readonly string[] BuiltInServices = ["System.Globalization.CultureInfo", "System.Text.Encoding"];

    /// <summary>Whether <paramref name="step"/>, which calls <paramref name="method"/>, runs no user code.</summary>
    public static bool StaysInside(IMethodSymbol method, IOperation step)
    {
        if (!method.IsFramework() || method.MethodKind == MethodKind.DelegateInvoke)
        {
            return false;
        }

        // A type argument brings its code along, as in `T.Zero` or `Deserialize<Node>(text)`.
        if (method is { IsStatic: true, ContainingType.TypeKind: TypeKind.Interface }
            || !method.TypeArguments.All(IsData))
        {
            return false;
        }

        // These call writers, listeners and constructors that they find by themselves.
        var type = method.ContainingType;
        if (type.Is("System.Console") || type.Is("System.Activator") || type.IsInNamespace("System.Diagnostics"))
        {
            return false;
        }

        return step.ChildOperations.All(IsData);
    }

    private static bool IsData(IOperation operand)
    {
        var value = ((operand as IArgumentOperation)?.Value ?? operand).WithoutImplicitConversions();
        if (value is IPropertyReferenceOperation { Instance: null } property)
        {
            return BuiltInServices.Any(property.Property.ContainingType.Is) || IsData(value.Type);
        }

        return value.ConstantValue.HasValue || IsData(value.Type);
    }

    private static bool IsData(ITypeSymbol? type)
    {
        Operations.GuardStack();
        return type switch
        {
            IArrayTypeSymbol array => IsData(array.ElementType),
            INamedTypeSymbol named when KnownApis.IsSelfContained(named) || DataTypes.Any(named.Is) =>
                named.TypeArguments.All(IsData),
            _ => type.IsSimple(),
        };
    }
}
