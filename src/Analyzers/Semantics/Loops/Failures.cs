namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Refines <see cref="Effects.Throwers"/> for rewrites that move a check: what a step can really throw, and what a
/// throw leaves to be seen.
/// </summary>
internal static class Failures
{
    /// <summary>The reference that a step checks for null, if that is the only way in which it can throw.</summary>
    public static IOperation? OnlyDereferenced(IOperation step) => step switch
    {
        IFieldReferenceOperation field => field.Instance,
        IPropertyReferenceOperation property when IsPlainRead(property) => property.Instance,
        IInvocationOperation call => SymbolicValue.DimensionReadBy(call)?.Operation,
        _ => null,
    };

    /// <summary>The element that a step uses, if only a null buffer or a bad index can make it throw.</summary>
    public static Element? OnlyIndexed(IOperation step) =>
        Element.Of(step) is { HasIntIndices: true } element && !(element.MayBeWritten && element.MayBeCovariant)
            ? element
            : null;

    /// <summary>Whether a listed thrower in fact cannot throw, as the arithmetic of <c>Complex</c> cannot.</summary>
    public static bool IsTotal(IOperation step) =>
        step.Callee() is IPropertySymbol or IMethodSymbol { MethodKind: not MethodKind.Ordinary }
        && step.Callee()!.ContainingType.Is("System.Numerics.Complex");

    /// <summary>Whether an expression could be evaluated just before a point with nothing to tell.</summary>
    public static bool IsSafeAt(IOperation expression, IOperation point) =>
        Effects.Of(expression) is { IsPure: true } effects && effects.Throwers.All(step => CannotThrow(step, point));

    /// <summary>Whether nothing can see this write once an exception has been thrown near it.</summary>
    public static bool IsLostOnThrow(Access write)
    {
        if (write.Operation is IVariableDeclaratorOperation)
        {
            return true;
        }

        return write.Kind switch
        {
            AccessKind.Variable => !write.Operation.SurvivesThrow(),
            AccessKind.Element => write.Container is ILocalReferenceOperation array
                && IsNotYetShared(array)
                && write.Operation.Nearest(OperationKind.Try) is null,
            _ => false,
        };
    }

    /// <summary>The <c>Length</c> of a multidimensional array is left out, as it overflows for a huge one.</summary>
    private static bool IsPlainRead(IPropertyReferenceOperation property) =>
        SymbolicValue.LengthReadBy(property) is not null
        || property.Property.Is("System.Array", "LongLength")
        || property.Property.Is("System.Array", "Rank")
        || Members.BackingField(property) is not null;

    private static bool CannotThrow(IOperation step, IOperation point)
    {
        if (OnlyDereferenced(step) is { } reference)
        {
            return EntryValues.IsNotNull(reference, point);
        }

        // A sum that is too large to spell out stands for itself, and would fit by definition.
        return step is IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract }
            && AffineExpression.Of(step) is { } sum
            && sum.FactorOf(new SymbolicValue(step)) == 0
            && Ranges.At(point).Fits(sum);
    }

    /// <summary>Whether a new array has only been indexed and measured whenever this use of it runs.</summary>
    private static bool IsNotYetShared(ILocalReferenceOperation array)
    {
        var body = Body.Of(array);
        if (body.IsUnshared(array.Local))
        {
            return true;
        }

        if (!body.IsFresh(array.Local) || body.IsCaptured(array.Local) || body.HasGoto)
        {
            return false;
        }

        // No loop leads back here from beyond the outermost statement that lies in the array's scope.
        var declaration = array.Local.Locations[0].SourceSpan;
        var statement = array.Ancestors()
            .TakeWhile(outer => outer is not IBlockOperation || !outer.Syntax.Span.Contains(declaration))
            .Last();
        return body.References(array.Local)
            .All(use => use.Syntax.SpanStart >= statement.Syntax.Span.End || OnlyInspects(use.Parent!));
    }

    private static bool OnlyInspects(IOperation user) =>
        Element.Of(user) is { } element
            ? !Places.IsAddressTaken(element.Operation)
            : OnlyDereferenced(user) is not null;
}
