namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Tells code that computes with vectors from code that only builds one or reads its lanes, as a scalar fallback may.
/// </summary>
internal static class VectorWork
{
    /// <summary>Stands for the width of an intrinsic that has no vector operand, such as a population count.</summary>
    public const int Scalar = 1;

    private const int DeepestCall = 2;

    /// <summary>How the names start of the methods that only move values into or out of a vector.</summary>
    private static readonly string[] Moves = ["As", "Create", "Get", "To", "With", "CopyTo", "TryCopyTo"];

    public static bool Is(IOperation operation) => WidthOf(operation) > 0;

    /// <summary>The width at which an operation computes, <see cref="Scalar"/>, or 0 if it is ordinary code.</summary>
    public static int WidthOf(IOperation operation) => operation switch
    {
        IInvocationOperation call when call.IsIntrinsic() =>
            Computes(call) ? Math.Max(Vectors.WidestIn(call.TargetMethod), Scalar) : 0,
        IInvocationOperation { TargetMethod: var method } => OnlyMoves(method) ? 0 : WidthOf(method.ContainingType),
        IBinaryOperation binary => WidthOf(binary.LeftOperand.Type),
        IUnaryOperation or ICompoundAssignmentOperation => WidthOf(operation.Type),
        _ => 0,
    };

    public static bool IsIn(IOperation region, SourceIndex source) => Runs(region, source, Is);

    /// <summary>Whether a guard has no fallback and nothing but prefetches behind it.</summary>
    public static bool OnlyPrefetches(Guard guard) =>
        guard is { Branch: { } branch, Fallback: null }
        && branch.Statements().All(statement =>
            statement is IExpressionStatementOperation call && call.Operation.IsPrefetch());

    /// <summary>
    /// Whether an operation passes the test, in the region or in the project's methods that it calls.
    /// </summary>
    public static bool Runs(IOperation region, SourceIndex source, Func<IOperation, bool> test)
    {
        HashSet<SyntaxNode> seen = [region.Root().Syntax];
        List<IOperation> level = [region];
        for (int depth = 0; !level.Exists(code => code.Has(test)); depth++)
        {
            if (depth == DeepestCall)
            {
                return false;
            }

            var callees = level.SelectMany(code => code.DescendantsAndSelf().OfType<IInvocationOperation>())
                .Select(call => source.CodeOf(call.TargetMethod, call))
                .OfType<IOperation>();
            level = [.. callees.Where(code => seen.Add(code.Syntax))];
        }

        return true;
    }

    /// <summary>False for a prefetch, a fence, a pause and a question about the CPU.</summary>
    private static bool Computes(IInvocationOperation intrinsic) =>
        !intrinsic.IsPrefetch() && !intrinsic.Arguments.IsEmpty && intrinsic.TargetMethod.Name != "CpuId";

    private static bool OnlyMoves(IMethodSymbol method) =>
        Moves.Any(start => method.Name.StartsWith(start, StringComparison.Ordinal));

    /// <summary><c>Vector&lt;T&gt;</c> is as wide as the CPU allows, so it serves as a 128-bit path.</summary>
    private static int WidthOf(ITypeSymbol? type) =>
        type.Is("System.Numerics.Vector") || type.Is("System.Numerics.Vector`1") ? 128 : Vectors.WidthOf(type);
}
