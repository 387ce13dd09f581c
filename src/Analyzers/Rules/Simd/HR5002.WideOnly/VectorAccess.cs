namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A load or a store of a wide vector.</summary>
/// <param name="Buffer">The pointer, reference, span or array, or the element itself.</param>
/// <param name="Index">An offset in elements that is passed apart from the buffer.</param>
/// <param name="Stored">The vector that is written, or null for a load.</param>
internal sealed record VectorAccess(IOperation Operation, IOperation Buffer, IOperation? Index, IOperation? Stored)
{
    /// <summary>The nearest loop of the kernel that repeats it.</summary>
    public Loop? Loop { get; init; }

    /// <summary>The variable that the address starts from.</summary>
    public ISymbol? Variable => Buffer.DescendantsAndSelf()
        .Select(part => part.Variable() ?? (part as IFieldReferenceOperation)?.Field)
        .FirstOrDefault(variable => variable is not null);

    /// <summary>All operations that compute the address.</summary>
    public IEnumerable<IOperation> AddressParts => Buffer.DescendantsAndSelf().Concat(Index.DescendantsAndSelf());

    public static VectorAccess? Of(IOperation operation)
    {
        if (operation is IInvocationOperation call)
        {
            return OfCall(call);
        }

        if (!PositionReader.IsElement(operation) || !operation.Type.IsWideVector())
        {
            return null;
        }

        var stored = operation.Parent is IAssignmentOperation store && store.Target == operation ? store.Value : null;
        return new(operation, operation, Index: null, stored);
    }

    public Position Address(PositionReader reader) =>
        Index is null ? reader.Address(Buffer) : reader.Offset(Buffer, Index);

    private static VectorAccess? OfCall(IInvocationOperation call)
    {
        var operands = call.OperandsInOrder();
        var stored = operands.Find(operand => operand.Type.IsWideVector());
        operands.Remove(stored);
        if (operands.Count == 0 || (stored is null && !call.Type.IsWideVector()))
        {
            return null;
        }

        return TouchesMemory(call.TargetMethod, operands[0])
            ? new(call, operands[0], operands.ElementAtOrDefault(1), stored)
            : null;
    }

    private static bool TouchesMemory(IMethodSymbol method, IOperation first) => method.Name switch
    {
        _ when !method.IsFramework() => false,
        "Create" => PositionReader.IsBuffer(first),
        "CopyTo" or "As" or "Read" or "ReadUnaligned" or "Write" or "WriteUnaligned" => true,
        var name => name.StartsWith("Load", StringComparison.Ordinal)
            || name.StartsWith("Store", StringComparison.Ordinal),
    };
}
