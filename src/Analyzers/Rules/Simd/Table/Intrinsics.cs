namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Recognises and names the methods of the instruction sets, such as <c>Sse2.Add</c>.</summary>
internal static class Intrinsics
{
    public static bool IsIntrinsic(this IOperation operation) =>
        operation is IInvocationOperation call && InstructionSets.Include(call.TargetMethod.ContainingType);

    /// <summary>A prefetch has no result, so other CPUs may simply skip it.</summary>
    public static bool IsPrefetch(this IOperation operation) =>
        operation.IsIntrinsic() && operation.Callee()!.Name.StartsWith("Prefetch", StringComparison.Ordinal);

    /// <summary>Whether this calls an intrinsic or a method of a vector class.</summary>
    public static bool IsVectorCall(this IInvocationOperation call) =>
        call.IsIntrinsic() || call.TargetMethod.ContainingType.IsVector();

    /// <summary>The class and the method, as in <c>Sse42.X64.Crc32</c>.</summary>
    public static string NameOf(IMethodSymbol intrinsic) => $"{SetOf(intrinsic)}.{intrinsic.Name}";

    public static string SetOf(IMethodSymbol intrinsic) =>
        intrinsic.ContainingType is { ContainingType: { } outer } inner
            ? $"{outer.Name}.{inner.Name}"
            : intrinsic.ContainingType.Name;

    /// <summary>The syntax of the argument for a parameter, wherever the source names it.</summary>
    public static ArgumentSyntax ArgumentFor(this IInvocationOperation call, int parameter) =>
        call.Arguments.For(parameter)!.Syntax.FirstAncestorOrSelf<ArgumentSyntax>()!;

    /// <summary>The arguments in the order of the parameters, wherever the source names them.</summary>
    public static List<IOperation> OperandsInOrder(this IInvocationOperation call) =>
        [.. call.Arguments.OrderBy(argument => argument.Parameter?.Ordinal).Select(argument => argument.Value)];
}
