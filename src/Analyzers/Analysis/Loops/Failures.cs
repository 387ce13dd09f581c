namespace Headroom.Analyzers.Analysis;

/// <summary>Refines <see cref="Effects.Throwers"/> for rewrites that move a check: which steps can really throw, and what a throw leaves to be seen.</summary>
internal static class Failures
{
    /// <summary>The reference that a step checks for null, if that is the only way in which it can throw.</summary>
    public static IOperation? OnlyDereferenced(IOperation step) => step switch
    {
        IFieldReferenceOperation field => field.Instance,
        IPropertyReferenceOperation { Property.IsIndexer: false } property
            when property.Instance?.Type is IArrayTypeSymbol || property.Instance?.Type.IsString() == true || Members.BackingField(property) is not null => property.Instance,
        IInvocationOperation { TargetMethod.Name: "GetLength" or "GetUpperBound" or "GetLowerBound" } call => Quantity.DimensionReadBy(call)?.Operation,
        _ => null,
    };

    /// <summary>Whether a listed thrower is in fact total, as the arithmetic of <c>Complex</c> is.</summary>
    public static bool IsTotal(IOperation step) => step switch
    {
        IBinaryOperation binary => IsOfComplex(binary.OperatorMethod),
        IUnaryOperation unary => IsOfComplex(unary.OperatorMethod),
        ICompoundAssignmentOperation compound => IsOfComplex(compound.OperatorMethod),
        IConversionOperation conversion => IsOfComplex(conversion.OperatorMethod),
        IPropertyReferenceOperation property => IsOfComplex(property.Property),
        IObjectCreationOperation creation => IsOfComplex(creation.Constructor),
        _ => false,
    };

    /// <summary>Whether an expression could be evaluated just before <paramref name="point"/> with nothing to tell.</summary>
    public static bool IsSafeAt(IOperation expression, IOperation point) =>
        Effects.Of(expression) is { IsPure: true } effects && effects.Throwers.All(step =>
            OnlyDereferenced(step) is { } reference ? Nullness.IsNotNull(reference, point)
            : step is IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract } && Linear.Of(step) is { } sum
                && sum.FactorOf(new Quantity(step)) == 0 && Ranges.At(point).Fits(sum));

    /// <summary>Whether nothing can see this write once an exception has been thrown near it.</summary>
    public static bool IsLostOnThrow(Access write)
    {
        if (write.Operation is IVariableDeclaratorOperation)
        {
            return true;
        }

        var body = Body.Of(write.Operation);
        bool isPrivate = write.Kind switch
        {
            AccessKind.Variable => !body.IsCaptured(write.Symbol!) && !body.IsAddressTaken(write.Symbol!),
            AccessKind.Element => write.Container is ILocalReferenceOperation array && IsNotYetShared(array, body),
            _ => false,
        };
        return isPrivate && write.Operation.Nearest(OperationKind.Try) is null;
    }

    /// <summary>Whether a new array has only been indexed and measured whenever this use of it runs.</summary>
    private static bool IsNotYetShared(ILocalReferenceOperation array, Body body)
    {
        if (body.IsUnshared(array.Local) || !body.IsFresh(array.Local) || body.IsCaptured(array.Local) || body.HasGoto)
        {
            return body.IsUnshared(array.Local);
        }

        var declaration = array.Local.Locations[0].SourceSpan;
        int end = array.Ancestors().TakeWhile(outer => outer is not IBlockOperation || !outer.Syntax.Span.Contains(declaration)).Last().Syntax.Span.End;
        return body.References(array.Local).All(use => use.Syntax.SpanStart >= end
            || (Element.Of(use.Parent) is { } element ? !Places.IsAddressTaken(element.Operation) : OnlyDereferenced(use.Parent!) is not null));
    }

    private static bool IsOfComplex(ISymbol? member) => member?.ContainingType.Is("System.Numerics.Complex") == true;
}
