namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A statement that copies all of a byte array to another array or to a span.</summary>
/// <param name="Offset">Where in an array the bytes go. Null for its start, and for a span.</param>
/// <param name="Count">The <c>bytes.Length</c> that says how many are copied, if the call has one.</param>
internal sealed record ByteCopy(
    IInvocationOperation Call, IOperation Destination, IOperation? Offset, IOperation? Count)
{
    public bool GoesToArray => Destination.Type is IArrayTypeSymbol;

    public static ByteCopy? From(IOperation bytes)
    {
        var source = CodeMotion.Outermost(bytes);
        if (CallWith(source) is { Arguments.Length: 1 } view
            && view.TargetMethod.Is("System.MemoryExtensions", "AsSpan"))
        {
            source = view;
        }

        if (CallWith(source) is not { Parent: IExpressionStatementOperation { Syntax: ExpressionStatementSyntax } } call
            || PlainCall.Of(call) is null
            || Read(call, [.. call.Arguments.Select(argument => argument.Value)]) is not { } copy)
        {
            return null;
        }

        bool copiesAll = copy.Count is null
            || (bytes.Variable() is { } array && array.IsSameAs(LengthOwner(copy.Count).Variable()));
        bool hasPlainOffset = copy.Offset is null or { Type.SpecialType: SpecialType.System_Int32 };
        var destination = copy.Destination.WithoutImplicitConversions();
        var offset = copy.Offset is ILiteralOperation { ConstantValue.Value: 0 } ? null : copy.Offset;
        return copiesAll && hasPlainOffset && HoldsBytes(destination.Type)
            ? copy with { Destination = destination, Offset = offset }
            : null;
    }

    /// <summary>The array of <c>array.Length</c>, or null.</summary>
    public static IOperation? LengthOwner(IOperation? length) =>
        length.Callee().Is("System.Array", "Length") ? ((IPropertyReferenceOperation)length!).Instance : null;

    /// <summary>The call that has the value as its receiver or its first argument.</summary>
    private static IInvocationOperation? CallWith(IOperation value) =>
        value.Parent is IArgumentOperation { Parameter.Ordinal: 0, Parent: IInvocationOperation call }
            ? call.TargetMethod.IsStatic ? call : null
            : value.Parent as IInvocationOperation;

    private static ByteCopy? Read(IInvocationOperation call, IOperation[] values)
    {
        var method = call.TargetMethod;
        if (method.Is("System.Array", "Copy") || method.Is("System.Buffer", "BlockCopy"))
        {
            return values.Length switch
            {
                3 => new(call, values[1], Offset: null, values[2]),
                5 when values[1].IntegerConstant() == 0 => new(call, values[2], values[3], values[4]),
                _ => null,
            };
        }

        if (method.Is("System.Array", "CopyTo"))
        {
            return new(call, values[0], values[1], Count: null);
        }

        bool copiesToSpan = method.Is("System.MemoryExtensions", "CopyTo") || method.Is("System.Span`1", "CopyTo");
        return copiesToSpan ? new(call, values.Last(), Offset: null, Count: null) : null;
    }

    private static bool HoldsBytes(ITypeSymbol? type)
    {
        var element = type.Is("System.Span`1") ? ((INamedTypeSymbol)type).TypeArguments[0] : null;
        element ??= type is IArrayTypeSymbol { IsSZArray: true } array ? array.ElementType : null;
        return element?.SpecialType == SpecialType.System_Byte;
    }
}
