namespace Headroom.Analyzers.Semantics;

/// <summary>The operations that do nothing of their own, and only evaluate their parts.</summary>
internal static class InertOperations
{
    public static bool Include(IOperation operation) => IsAlwaysInert(operation.Kind) || operation switch
    {
        IForLoopOperation or IWhileLoopOperation => true,
        ISwitchExpressionOperation choice => choice.IsExhaustive,

        // A delegate for a method of null throws.
        IMethodReferenceOperation method => method.Instance is null or IInstanceReferenceOperation,
        IRecursivePatternOperation pattern => pattern.DeconstructionSubpatterns.IsEmpty,
        IConversionOperation => false,
        _ => IsEmptyCollection(operation),
    };

    private static bool IsEmptyCollection(IOperation value) =>
        value.Syntax is CollectionExpressionSyntax { Elements.Count: 0 }
        && (value.Type is IArrayTypeSymbol || (value.Type is INamedTypeSymbol type && KnownApis.IsSelfContained(type)));

    private static bool IsAlwaysInert(OperationKind kind) =>
        kind is OperationKind.Block or OperationKind.ExpressionStatement or OperationKind.Empty or OperationKind.Labeled
            or OperationKind.Conditional or OperationKind.Switch or OperationKind.SwitchCase or OperationKind.CaseClause
            or OperationKind.SwitchExpressionArm or OperationKind.Try or OperationKind.CatchClause
            or OperationKind.VariableDeclarationGroup or OperationKind.VariableDeclaration
            or OperationKind.VariableInitializer or OperationKind.DeclarationExpression
            or OperationKind.SimpleAssignment or OperationKind.CoalesceAssignment or OperationKind.Discard
            or OperationKind.Argument or OperationKind.Literal or OperationKind.Utf8String or OperationKind.DefaultValue
            or OperationKind.TypeOf or OperationKind.SizeOf or OperationKind.Tuple or OperationKind.ArrayInitializer
            or OperationKind.ObjectOrCollectionInitializer or OperationKind.MemberInitializer
            or OperationKind.AnonymousObjectCreation or OperationKind.DelegateCreation or OperationKind.Range
            or OperationKind.AddressOf or OperationKind.InterpolatedString or OperationKind.InterpolatedStringText
            or OperationKind.ConditionalAccess or OperationKind.ConditionalAccessInstance
            or OperationKind.IsType or OperationKind.IsPattern or OperationKind.ConstantPattern
            or OperationKind.DeclarationPattern or OperationKind.DiscardPattern or OperationKind.TypePattern
            or OperationKind.RelationalPattern or OperationKind.NegatedPattern or OperationKind.BinaryPattern
            or OperationKind.PropertySubpattern;
}
