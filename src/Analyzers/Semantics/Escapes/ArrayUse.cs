namespace Headroom.Analyzers.Semantics;

/// <summary>A use of an array that a span can serve too, without the span escaping.</summary>
/// <param name="Slice">
/// Null if the use stays as it is written. Otherwise the code, starting with the array, that becomes a slice.
/// </param>
/// <param name="Bounds">The start, or start and length, of that slice.</param>
internal sealed record ArrayUse(TextSpan? Slice, SyntaxNode Array, IReadOnlyList<ArgumentSyntax> Bounds)
{
    /// <param name="mayWrite">False if the span will be read-only.</param>
    public static ArrayUse? Of(IOperation array, bool mayWrite, RuleContext context)
    {
        // `array!` hides from the checks below what the array is written in.
        if (array.Syntax.Parent is PostfixUnaryExpressionSyntax)
        {
            return null;
        }

        if (array.Parent is not IArgumentOperation argument)
        {
            return ServesAsWritten(array, mayWrite) ? Unchanged(array) : null;
        }

        // The call may be written anew, which a callee that gets its text would see.
        if (array.IsQuoted())
        {
            return null;
        }

        if (argument.Parent is IInvocationOperation call && call.TargetMethod.Is("System.MemoryExtensions", "AsSpan"))
        {
            return mayWrite ? OfAsSpan(call) : null;
        }

        return context.Supports(Capability.TextSpans, array.Syntax) ? OfSpanOverload(argument) : null;
    }

    /// <summary>
    /// Whether a span or a string takes the same index. They have no <c>long</c> indexer, and a range would not copy.
    /// </summary>
    public static bool HasPlainIndex(IArrayElementReferenceOperation element) =>
        element.Indices[0].Type is { } index
        && (index.SpecialType == SpecialType.System_Int32 || index.Is("System.Index"));

    /// <summary>Whether this is <c>BitConverter.ToInt32(bytes, offset)</c> or one of its kin.</summary>
    public static bool ReadsAtOffset(IMethodSymbol method) =>
        method.ContainingType.Is("System.BitConverter")
        && method is { Parameters.Length: 2, ReturnType.IsValueType: true }
        && method.Parameters[0].Type is IArrayTypeSymbol;

    private static ArrayUse Unchanged(IOperation array) => new(Slice: null, array.Syntax, Bounds: []);

    private static bool ServesAsWritten(IOperation array, bool mayWrite)
    {
        if (SpanPlaces.IsIterated(array))
        {
            return !array.IsInStateMachine();
        }

        if (SpanPlaces.Conversion(array) is { Parent: IArgumentOperation argument } conversion)
        {
            return (mayWrite || conversion.Type.Is("System.ReadOnlySpan`1"))
                && array.Syntax.Parent is ArgumentSyntax
                && SpanArguments.StaysWithCall(argument)
                && SpanArguments.KeepsItsOverload(argument);
        }

        if (array.Parent is IArrayElementReferenceOperation element)
        {
            return HasPlainIndex(element)
                && !Places.IsAddressTaken(element)
                && (mayWrite || !Places.MayBeWritten(element));
        }

        return array.Parent.Callee().Is("System.Array", "Length");
    }

    /// <summary>The array is the first argument of a framework method that has an overload for a span.</summary>
    private static ArrayUse? OfSpanOverload(IArgumentOperation argument)
    {
        if (argument is not { Parameter.Ordinal: 0, Parent: { } call, Syntax.Parent: ArgumentListSyntax list }
            || BoundCount(call, list.Arguments.Count) is not { } bounds)
        {
            return null;
        }

        if (!PlainCall.IsPositional(list) || Directives.AreInside(list) || SpanPlaces.MayCrossAwait(call))
        {
            return null;
        }

        var arguments = list.Arguments;
        return bounds == 0
            ? Unchanged(argument.Value)
            : new(arguments.Span, argument.Value.Syntax, [.. arguments.Skip(1)]);
    }

    /// <summary>How many arguments after the array give its bounds, or null if no overload takes a span.</summary>
    private static int? BoundCount(IOperation call, int argumentCount)
    {
        if (call.Callee() is not IMethodSymbol method
            || method.Parameters[0].Type is not IArrayTypeSymbol
            || call.Syntax is ImplicitObjectCreationExpressionSyntax)
        {
            return null;
        }

        bool matches = argumentCount switch
        {
            1 => TakesWholeArray(method) || TakesOptionalBounds(method, call),
            2 => ReadsAtOffset(method),
            3 => TakesOptionalBounds(method, call),
            _ => false,
        };
        return matches ? argumentCount - 1 : null;
    }

    private static bool TakesWholeArray(IMethodSymbol method) =>
        method.Is("System.Text.StringBuilder", "Append")
        || method.Is("System.Guid", ".ctor")
        || method.Is($"System.Security.Cryptography.{method.ContainingType.Name}", "HashData");

    private static bool TakesOptionalBounds(IMethodSymbol method, IOperation call)
    {
        // A user's encoding may override only the overload for arrays.
        if (method.Is("System.Text.Encoding", "GetString"))
        {
            return ((IInvocationOperation)call).Instance is IPropertyReferenceOperation { Instance: null } encoding
                && encoding.Property.ContainingType.Is("System.Text.Encoding");
        }

        return method.Is("System.String", ".ctor")
            || method.Is("System.Convert", "ToHexString")
            || method.Is("System.Convert", "ToBase64String");
    }

    private static ArrayUse? OfAsSpan(IInvocationOperation call)
    {
        if (PlainCall.Of(call) is not { } plain || plain.Receiver != call.Arguments[0].Value.Syntax)
        {
            return null;
        }

        // Slice takes no Index and no Range.
        if (call.TargetMethod.Parameters.Skip(1).Any(bound => bound.Type.SpecialType != SpecialType.System_Int32))
        {
            return null;
        }

        var span = SpanPlaces.Conversion(call) ?? (IOperation)call;
        bool staysHere = span.Parent switch
        {
            IArgumentOperation argument => SpanArguments.StaysWithCall(argument),
            IInvocationOperation user => !SpanArguments.MayReturnSpan(user, user.TargetMethod),
            _ => false,
        };
        return staysHere ? new(plain.Syntax.Span, plain.Receiver, plain.Syntax.ArgumentList.Arguments) : null;
    }
}
