namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A load or a store of a wide vector.</summary>
/// <param name="Buffer">The pointer, reference, span or array, or the element itself.</param>
/// <param name="Index">An offset in elements that is passed apart from the buffer.</param>
/// <param name="Stored">The vector that is written, or null for a load.</param>
internal sealed record VectorAccess(IOperation Operation, IOperation Buffer, IOperation? Index, IOperation? Stored)
{
    /// <summary>The nearest loop that repeats it.</summary>
    public ILoopOperation? Loop { get; init; }

    /// <summary>The variable that the address starts from.</summary>
    public ISymbol? Variable => Buffer.DescendantsAndSelf().Select(part => part.Variable() ?? (part as IFieldReferenceOperation)?.Field).FirstOrDefault(variable => variable is not null);

    public static VectorAccess? Of(IOperation operation)
    {
        if (operation is IInvocationOperation { TargetMethod: var method } call)
        {
            var values = call.Arguments.Select(argument => argument.Value).ToList();
            var stored = values.Find(value => WideTypes.Is(value.Type));
            values.Remove(stored);
            bool isAccess = method.IsFramework() && values.Count > 0 && (WideTypes.Is(call.Type) || stored is not null)
                && (method.Name == "Create" ? PositionReader.IsBuffer(values[0])
                    : method.Name is "CopyTo" or "As" or "Read" or "ReadUnaligned" or "Write" or "WriteUnaligned" || method.Name.StartsWith("Load", StringComparison.Ordinal) || method.Name.StartsWith("Store", StringComparison.Ordinal));
            return isAccess ? new(call, values[0], values.ElementAtOrDefault(1), stored) : null;
        }

        bool isElement = operation is IArrayElementReferenceOperation or IPropertyReferenceOperation { Property.IsIndexer: true } or { Kind: OperationKind.None };
        return isElement && WideTypes.Is(operation.Type) ? new(operation, operation, null, operation.Parent is IAssignmentOperation write && write.Target == operation ? write.Value : null) : null;
    }

    public Position Address(PositionReader reader) => Index is null ? reader.Address(Buffer) : reader.Offset(Buffer, Index);
}
