namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Finds code that views the same bytes as numbers of different sizes. Every x86 and Arm test implies a little-endian
/// CPU, but <c>Vector128.IsHardwareAccelerated</c> does not, so such code needs a test of its own.
/// </summary>
internal static class ByteOrder
{
    private const int DeepestWrapper = 4;

    /// <summary>Stands for the size of an element that is not a number, such as a struct or <c>void</c>.</summary>
    private const int UnknownBits = -1;

    /// <summary>Whether a big-endian CPU may get another result from the function.</summary>
    public static bool MattersIn(IOperation function) =>
        function.Has(IsView) || Directives.HideCode(function.Syntax, function.Syntax.Span);

    /// <summary>Whether only a little-endian CPU gets to the point.</summary>
    public static bool IsTestedAt(IOperation point, IsaAnalysis isa) =>
        Conditions.At(point).Any(fact => ImpliesLittleEndian(fact, isa, depth: 0));

    private static bool ImpliesLittleEndian(Fact fact, IsaAnalysis isa, int depth)
    {
        if (fact.Test.Callee().Is("System.BitConverter", "IsLittleEndian"))
        {
            return fact.Holds;
        }

        return depth < DeepestWrapper
            && isa.Wrappers.OnlyValue(fact.Test) is { } value
            && Conditions.Split(value, fact.Holds).Any(part => ImpliesLittleEndian(part, isa, depth + 1));
    }

    private static bool IsView(IOperation operation) => operation switch
    {
        // A void* is no view until it is read, which takes a cast or a method of Unsafe.
        IConversionOperation { Type: IPointerTypeSymbol { PointedAtType.SpecialType: SpecialType.System_Void } } =>
            false,
        IConversionOperation { Type: IPointerTypeSymbol to, Operand.Type: { } from } =>
            ElementBits(to) != ElementBits(from) || from.IsInteger(),
        IFieldReferenceOperation use => use.Field.HasAttribute("System.Runtime.InteropServices.FieldOffsetAttribute"),
        IInvocationOperation call when MayReinterpret(call.TargetMethod) =>
            ViewedTypes(call).Select(ElementBits).Distinct().Count() > 1,
        IInvocationOperation call when call.TargetMethod.ContainingType.Is("System.BitConverter") =>
            call.Type is IArrayTypeSymbol || call.TargetMethod.Parameters.Any(parameter => IsBuffer(parameter.Type)),
        _ => false,
    };

    private static bool MayReinterpret(IMethodSymbol method)
    {
        var type = method.ContainingType;
        if (type.IsVector() || type.Is("System.Numerics.Vector"))
        {
            return method.Name.StartsWith("As", StringComparison.Ordinal);
        }

        return type.Is("System.Runtime.CompilerServices.Unsafe")
            || type.Is("System.Runtime.InteropServices.MemoryMarshal");
    }

    /// <summary>The types as which a call sees memory. Its other parameters are offsets and lengths.</summary>
    private static IEnumerable<ITypeSymbol?> ViewedTypes(IInvocationOperation call)
    {
        var buffers = call.Arguments
            .Where(argument => argument.Parameter is { } parameter && HoldsElements(parameter))
            .Select(argument => argument.Value.WithoutImplicitConversions().Type);
        var viewed = buffers.Concat(call.TargetMethod.TypeArguments);
        return call.Type is INamedTypeSymbol { Arity: 1 } ? viewed.Append(call.Type) : viewed;
    }

    private static bool HoldsElements(IParameterSymbol parameter) =>
        parameter.RefKind != RefKind.None || IsBuffer(parameter.Type) || parameter.Type.IsVector();

    private static bool IsBuffer(ITypeSymbol type) => type is IPointerTypeSymbol or IArrayTypeSymbol || type.IsSpan();

    private static int ElementBits(ITypeSymbol? type) => type switch
    {
        IPointerTypeSymbol pointer => ElementBits(pointer.PointedAtType),
        IArrayTypeSymbol array => ElementBits(array.ElementType),
        INamedTypeSymbol { Arity: 1 } generic => ElementBits(generic.TypeArguments[0]),
        _ when type.IsString() => Lane.UInt16.Bits,
        _ when type.Is("System.Numerics.Vector4") => Lane.Single.Bits,
        _ => Lane.Of(type)?.Bits ?? UnknownBits,
    };
}
