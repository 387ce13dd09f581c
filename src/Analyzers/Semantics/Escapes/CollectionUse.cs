namespace Headroom.Analyzers.Semantics;

internal enum UseKind
{
    /// <summary>It leaves the contents as they are, and cannot tell the object from an equal one.</summary>
    Read,

    /// <summary>It may change the contents.</summary>
    Write,

    /// <summary>It may do anything with the object, now or later.</summary>
    Escape,
}

/// <summary>
/// What the code around an expression does with the array, framework collection, builder or query that it gives.
/// </summary>
/// <param name="View">An expression through which the object can still be reached, such as <c>Keys</c>.</param>
internal sealed record CollectionUse(IOperation Value, UseKind Kind, IOperation? View = null)
{
    /// <summary>The call, element access or loop that uses the value.</summary>
    public IOperation? User => Value.Parent is IArgumentOperation argument ? argument.Parent : Value.Parent;

    public static CollectionUse Of(IOperation value) => value.Parent switch
    {
        _ when value.Syntax.Parent is SpreadElementSyntax => new(value, UseKind.Read),
        IConversionOperation conversion when KeepsTheObject(conversion) => new(value, UseKind.Read, conversion),
        ITranslatedQueryOperation query => new(value, UseKind.Read, query),
        IConditionalAccessOperation access => new(value, UseKind.Read, AfterNullTest(access, value)),
        IArrayElementReferenceOperation or IImplicitIndexerReferenceOperation => new(value, OfElement(value.Parent)),
        IForEachLoopOperation loop => new(value, OfLoop(loop)),
        IInvocationOperation or IPropertyReferenceOperation => CollectionMembers.UseAsReceiver(value),
        IArgumentOperation argument => CollectionMembers.UseAsArgument(argument),
        IExpressionStatementOperation => new(value, UseKind.Read),
        _ => new(value, IsNullTest(value.Parent) ? UseKind.Read : UseKind.Escape),
    };

    /// <summary>What is done with an element, or with the result of an indexer.</summary>
    public static UseKind OfElement(IOperation element)
    {
        // The range of a span is a view, and a reference may be used at any time.
        if (element.Type.IsSpan() || Places.IsAddressTaken(element))
        {
            return UseKind.Escape;
        }

        return Places.MayBeWritten(element) ? UseKind.Write : UseKind.Read;
    }

    private static UseKind OfLoop(IForEachLoopOperation loop) =>
        loop.Locals.Any(Places.IsReference) ? UseKind.Escape : UseKind.Read;

    private static bool KeepsTheObject(IConversionOperation conversion)
    {
        if (conversion.Type.IsSpan())
        {
            return conversion.OperatorMethod?.IsFramework() != false;
        }

        return conversion is { OperatorMethod: null, Type: { IsReferenceType: true, TypeKind: not TypeKind.Dynamic } };
    }

    private static IOperation? AfterNullTest(IConditionalAccessOperation access, IOperation value) =>
        value == access.Operation
            ? access.WhenNotNull.First(part => part is IConditionalAccessInstanceOperation)
            : access;

    private static bool IsNullTest(IOperation? test) => test switch
    {
        IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean } comparison =>
            comparison.LeftOperand.IsNullConstant() || comparison.RightOperand.IsNullConstant(),
        IIsPatternOperation { Pattern: var pattern } =>
            ((pattern as INegatedPatternOperation)?.Pattern ?? pattern) is IConstantPatternOperation,
        _ => false,
    };
}
