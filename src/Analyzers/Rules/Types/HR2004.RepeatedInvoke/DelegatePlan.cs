namespace Headroom.Analyzers.Rules.Types;

/// <summary>A value that is passed, with the type that the delegate takes.</summary>
internal sealed record DelegateArgument(IOperation Value, ITypeSymbol Type);

/// <summary>How to turn an <c>Invoke</c> into the call of a delegate.</summary>
/// <param name="Anchor">The statement before which, or the field after which, the delegate is created.</param>
/// <param name="Arguments">The receiver comes first, if there is one.</param>
internal sealed record DelegatePlan(
    IMethodSymbol Method, SyntaxNode Anchor, List<DelegateArgument> Arguments, bool HasGenericFactory)
{
    /// <summary>The longest <c>Func</c> and <c>Action</c>.</summary>
    private const int MaxParameters = 16;

    /// <param name="repeater">The outermost loop or lambda in which the method stays the same, if any.</param>
    public static DelegatePlan? For(IInvocationOperation call, IOperation? repeater, RuleContext context)
    {
        var (search, anchor) = Origin(call, repeater, context);
        if (anchor is null || Resolve(search) is not { } method || Directives.AreInside(call.Syntax))
        {
            return null;
        }

        // Invoke gives null for a method that returns nothing.
        if (method.ReturnsVoid && call.Parent is not IExpressionStatementOperation)
        {
            return null;
        }

        if (ArgumentsOf(call, method) is not { Count: <= MaxParameters } arguments
            || !arguments.TrueForAll(argument => Converts(argument, context.Compilation)))
        {
            return null;
        }

        var types = arguments.Select(argument => argument.Type).Append(method.ReturnType);
        return types.All(type => CanBeTypeArgument(type) && call.SemanticModel!.IsAccessible(anchor.SpanStart, type))
            ? new(method, anchor, arguments, context.Supports(Capability.GenericCreateDelegate, anchor))
            : null;
    }

    /// <summary>The expression that looks the method up, and the place for the delegate.</summary>
    private static (IOperation? Search, SyntaxNode? Anchor) Origin(
        IInvocationOperation call, IOperation? repeater, RuleContext context)
    {
        var statement = repeater?.Syntax.FirstAncestorOrSelf<StatementSyntax>();
        switch (call.Instance)
        {
            case IFieldReferenceOperation { Field: { IsStatic: true } field }
                when field.ContainingType.IsSameAs(call.Owner()?.ContainingType)
                    && Fields.OnlyValue(field) is { } value
                    && value.SyntaxTree == call.Syntax.SyntaxTree:
                var initializer = call.SemanticModel!.GetOperation(value.Parent!, context.Cancellation);
                var declaration = value.FirstAncestorOrSelf<FieldDeclarationSyntax>();
                return ((initializer as IFieldInitializerOperation)?.Value, declaration);
            case ILocalReferenceOperation { Local: var local }
                when statement?.SpanStart > local.Locations[0].SourceSpan.End:
                return (Body.Of(call).OnlyValue(local), statement);
            case IInvocationOperation search:
                return (search, statement);
            default:
                return default;
        }
    }

    /// <summary>The one method that <c>typeof(T).GetMethod("Name")</c> can find.</summary>
    private static IMethodSymbol? Resolve(IOperation? search)
    {
        if (search is ICoalesceOperation orThrow && orThrow.WhenNull.WithoutImplicitConversions() is IThrowOperation)
        {
            search = orThrow.Value;
        }

        if (search is not IInvocationOperation { Instance: ITypeOfOperation { TypeOperand: var type } } call
            || !call.TargetMethod.Is("System.Type", "GetMethod")
            || type is not INamedTypeSymbol { IsUnboundGenericType: false })
        {
            return null;
        }

        if (call.Arguments.For(0)?.ConstantValue.Value is not string name
            || type.GetMembers(name) is not { Length: 1 } only)
        {
            return null;
        }

        return only[0] is IMethodSymbol { IsGenericMethod: false, RefKind: RefKind.None } method
            && method.Parameters.All(parameter => parameter.RefKind == RefKind.None)
            ? method
            : null;
    }

    private static List<DelegateArgument>? ArgumentsOf(IInvocationOperation call, IMethodSymbol method)
    {
        if (call.Arguments.Length != 2
            || Elements(call.Arguments.For(1)!) is not { } values
            || values.Count != method.Parameters.Length)
        {
            return null;
        }

        var receiver = call.Arguments.For(0)!;
        var arguments = values.Zip(method.Parameters, (value, parameter) => Pass(value, parameter.Type));
        if (method.IsStatic)
        {
            return Effects.Of(receiver).IsPure ? [.. arguments] : null;
        }

        return method.ContainingType.IsReferenceType ? [Pass(receiver, method.ContainingType), .. arguments] : null;

        static DelegateArgument Pass(IOperation value, ITypeSymbol type) =>
            new(value.WithoutImplicitConversions(), type);
    }

    private static List<IOperation>? Elements(IOperation array) => array.WithoutImplicitConversions() switch
    {
        IArrayCreationOperation { Initializer: { } initializer } => [.. initializer.ElementValues],
        IArrayCreationOperation empty when empty.DimensionSizes[0].IntegerConstant() == 0 => [],
        IInvocationOperation call when call.TargetMethod.Is("System.Array", "Empty") => [],
        { ConstantValue: { HasValue: true, Value: null } } => [],
        { Syntax: CollectionExpressionSyntax syntax } collection
            when syntax.Elements.All(element => element is ExpressionElementSyntax) => [.. collection.ChildOperations],
        _ => null,
    };

    private static bool Converts(DelegateArgument argument, Compilation compilation) =>
        argument.Value.Type is { } type
            ? compilation.ClassifyConversion(type, argument.Type).Exists
            : !argument.Type.IsValueType;

    private static bool CanBeTypeArgument(ITypeSymbol type) =>
        type is { IsRefLikeType: false, TypeKind: not TypeKind.Pointer };
}
