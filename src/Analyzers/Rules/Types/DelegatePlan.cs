using Headroom.Analyzers.Rules.Collections;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>How to turn an <c>Invoke</c> into the call of a delegate, which is known only if the source shows which method it is.</summary>
/// <param name="Anchor">The statement before which, or the field after which, the delegate is created.</param>
/// <param name="Source">The expression that gives the <c>MethodInfo</c> there.</param>
/// <param name="Arguments">Each argument, the receiver first if there is one, with the type that the delegate takes.</param>
internal sealed record DelegatePlan(IMethodSymbol Method, SyntaxNode Anchor, SyntaxNode Source, List<(IOperation Value, ITypeSymbol Type)> Arguments, bool HasGenericFactory)
{
    /// <summary>The longest <c>Func</c> and <c>Action</c>.</summary>
    private const int MostParameters = 16;

    public static DelegatePlan? For(IInvocationOperation call, IOperation method, IOperation? repeater, RuleContext context)
    {
        var (search, anchor) = method switch
        {
            IFieldReferenceOperation { Field: { IsStatic: true } field } when Fields.OnlyValue(field) is { } value && value.SyntaxTree == call.Syntax.SyntaxTree
                && field.ContainingType.IsSameAs(call.Owner()?.ContainingType) =>
                (call.SemanticModel!.GetOperation(value.Parent!, context.Cancellation)?.ChildOperations.First(), value.FirstAncestorOrSelf<FieldDeclarationSyntax>()),
            ILocalReferenceOperation { Local: var local } when repeater?.Syntax.Span.Contains(local.Locations[0].SourceSpan) == false =>
                (Body.Of(method).OnlyValue(local), StatementAfter(local, repeater)),
            IInvocationOperation => (method, repeater?.Syntax.FirstAncestorOrSelf<StatementSyntax>()),
            _ => ((IOperation?)null, (SyntaxNode?)null),
        };
        if (anchor is null || call.Arguments.Length != 2 || Directives.AreInside(call.Syntax) || Resolve(search) is not { } target
            || Values(call.Arguments.For(1)!) is not { } values || values.Count != target.Parameters.Length || (target.ReturnsVoid && call.Parent is not IExpressionStatementOperation))
        {
            return null;
        }

        var receiver = call.Arguments.For(0)!;
        var arguments = values.Zip(target.Parameters, (value, parameter) => (Value: value, parameter.Type)).ToList();
        arguments.InsertRange(0, target.IsStatic ? [] : [(receiver, target.ContainingType)]);
        arguments = arguments.ConvertAll(argument => (argument.Value.WithoutImplicitConversions(), argument.Type));
        bool CanName(ITypeSymbol type) => type is { IsRefLikeType: false, TypeKind: not TypeKind.Pointer } && call.SemanticModel!.IsAccessible(anchor.SpanStart, type);
        bool Converts(IOperation value, ITypeSymbol type) => value.Type is null ? !type.IsValueType : context.Compilation.ClassifyConversion(value.Type, type).Exists;
        return arguments.Count <= MostParameters && CanName(target.ReturnType) && arguments.TrueForAll(argument => CanName(argument.Type) && Converts(argument.Value, argument.Type))
            && (target.IsStatic ? Effects.Of(receiver).IsPure : target.ContainingType.IsReferenceType)
                ? new(target, anchor, method.Written(), arguments, context.Supports(Capability.GenericCreateDelegate, anchor))
                : null;
    }

    private static SyntaxNode? StatementAfter(ILocalSymbol local, IOperation repeater) =>
        repeater.Syntax.FirstAncestorOrSelf<StatementSyntax>() is { } statement && statement.SpanStart > local.Locations[0].SourceSpan.End ? statement : null;

    /// <summary>The one method that <c>typeof(T).GetMethod("Name")</c> can find.</summary>
    private static IMethodSymbol? Resolve(IOperation? search) =>
        (search is ICoalesceOperation orThrow && orThrow.WhenNull.WithoutImplicitConversions() is IThrowOperation ? orThrow.Value : search) is
            IInvocationOperation { TargetMethod.Name: "GetMethod", Instance: ITypeOfOperation { TypeOperand: INamedTypeSymbol { IsUnboundGenericType: false } type } } call
        && call.Arguments.For(0)?.ConstantValue.Value is string name && type.GetMembers(name) is { Length: 1 } members
        && members[0] is IMethodSymbol { IsGenericMethod: false, RefKind: RefKind.None } method && method.Parameters.All(parameter => parameter.RefKind == RefKind.None)
            ? method
            : null;

    private static List<IOperation>? Values(IOperation arguments) => arguments.WithoutImplicitConversions() switch
    {
        IArrayCreationOperation { Initializer: { } initializer } => [.. initializer.ElementValues],
        { Syntax: CollectionExpressionSyntax syntax } collection when syntax.Elements.All(element => element is ExpressionElementSyntax) => [.. collection.ChildOperations],
        { ConstantValue: { HasValue: true, Value: null } } or IInvocationOperation { TargetMethod.Name: "Empty" } => [],
        IArrayCreationOperation empty when empty.DimensionSizes[0].IntegerConstant() == 0 => [],
        _ => null,
    };
}
