namespace Headroom.Analyzers.Semantics;

/// <summary>The expressions that are never null, whatever was tested before them. Any other may be.</summary>
internal static class NonNullSources
{
    /// <summary>An array with more uses than this is not searched for writes.</summary>
    private const int MostUses = 64;

    public static bool Include(IOperation value) => value switch
    {
        { ConstantValue.HasValue: true } => value.ConstantValue.Value is not null,
        { Type: { IsValueType: true } type } => type.WithoutNullable().IsSameAs(type),
        IObjectCreationOperation or IArrayCreationOperation or IDelegateCreationOperation => true,
        IInstanceReferenceOperation or IInterpolatedStringOperation => true,
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } => value.Type.IsString(),
        ICoalesceOperation { WhenNull: var fallback } =>
            fallback.WithoutImplicitConversions() is IThrowOperation || Nullness.IsNotNull(fallback),
        IInvocationOperation call => NeverReturnsNull(call),
        IFieldReferenceOperation field => field.Field.Is("System.String", "Empty") || Fields.IsAlwaysNew(field),
        IArrayElementReferenceOperation element => HoldsNoNull(element.ArrayReference),
        ILocalReferenceOperation { Local.IsForEach: true } item => IsItemOfNonNulls(item),
        ILocalReferenceOperation local =>
            Body.Of(local).OnlyValue(local.Local) is { } first && !local.IsWithin(first) && Nullness.IsNotNull(first),

        // The builder of any other collection may return null.
        { Syntax: CollectionExpressionSyntax, Type: var type } =>
            type is IArrayTypeSymbol || type?.IsFramework() == true,
        _ => false,
    };

    /// <summary>An encoding of the user's own may return anything.</summary>
    public static bool IsFrameworkEncoding(IOperation? encoding) =>
        encoding is IPropertyReferenceOperation { Property: { IsStatic: true } property }
        && property.ContainingType.Is("System.Text.Encoding");

    private static bool NeverReturnsNull(IInvocationOperation call)
    {
        var (method, type) = (call.TargetMethod, call.TargetMethod.ContainingType);
        if (type.IsSimple() || type.Is("System.Text.StringBuilder"))
        {
            return !method.Is("System.String", "IsInterned");
        }

        return method.Name switch
        {
            "ToArray" or "ToList" =>
                type.Is("System.Linq.Enumerable") || type.IsSpan() || KnownApis.IsSelfContained(type),
            "GetBytes" when type.Is("System.BitConverter") => true,
            "GetBytes" or "GetString" => IsFrameworkEncoding(call.Instance),
            _ => false,
        };
    }

    private static bool IsItemOfNonNulls(ILocalReferenceOperation item) =>
        item.Ancestors().OfType<IForEachLoopOperation>().Any(loop =>
            loop.LoopControlVariable is IVariableDeclaratorOperation declarator
            && declarator.Symbol.IsSameAs(item.Local)
            && HoldsNoNull(loop.Collection.WithoutImplicitConversions()));

    /// <summary>The pieces of a <c>Split</c> and the lines of a file, as long as nothing stores into them.</summary>
    private static bool HoldsNoNull(IOperation items)
    {
        if (items is not ILocalReferenceOperation { Local: var local })
        {
            return MakesPieces(items);
        }

        var body = Body.Of(items);
        return MakesPieces(body.OnlyValue(local))
            && body.References(local) is { Count: <= MostUses } uses
            && uses.All(IsOnlyRead);
    }

    private static bool MakesPieces(IOperation? items) =>
        items is IInvocationOperation { TargetMethod: var method }
        && (method.Is("System.String", "Split")
            || method.Is("System.IO.File", "ReadLines")
            || method.Is("System.IO.File", "ReadAllLines"));

    private static bool IsOnlyRead(IOperation array) => array.Parent switch
    {
        IArrayElementReferenceOperation element => !Places.MayBeWritten(element) && !Places.IsAddressTaken(element),
        IForEachLoopOperation or IConversionOperation { IsImplicit: true, Parent: IForEachLoopOperation } => true,
        IPropertyReferenceOperation property => property.Property.Is("System.Array", "Length"),
        _ => false,
    };
}
