namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Judges the values that go into a <c>JsonSerializerOptions</c>.</summary>
internal static class JsonSettings
{
    public const string OptionsType = "System.Text.Json.JsonSerializerOptions";

    /// <summary>What an initialiser assigns or adds, at any depth.</summary>
    public static IEnumerable<IOperation> ValuesOf(IObjectOrCollectionInitializerOperation? initializer)
    {
        Operations.GuardStack();
        return initializer?.Initializers.SelectMany(member => member switch
        {
            ISimpleAssignmentOperation set => [set.Value],
            IMemberInitializerOperation { InitializedMember: IPropertyReferenceOperation { Property.Name: "Converters" or "TypeInfoResolverChain" } } nested => ValuesOf(nested.Initializer),
            IInvocationOperation add => add.Arguments.Select(argument => argument.Value),
            _ => [member],
        }) ?? [];
    }

    /// <summary>Whether the expression compiles in a static field of the same type.</summary>
    public static bool IsMovable(IOperation value) =>
        !value.Has(part => part is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance } or IAwaitOperation
            || (part.Variable() is { } variable && !variable.Locations.Any(place => place.SourceTree == value.Syntax.SyntaxTree && value.Syntax.Span.Contains(place.SourceSpan)))
            || ((part as IInvocationOperation)?.TargetMethod ?? (part as IMethodReferenceOperation)?.Method)?.MethodKind == MethodKind.LocalFunction)
        && !value.Syntax.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>()
            .Any(name => MayBeTypeParameter(name) && value.SemanticModel!.GetSymbolInfo(name).Symbol is ITypeParameterSymbol { ContainingSymbol: not INamedTypeSymbol { CanBeReferencedByName: true } });

    private static bool MayBeTypeParameter(IdentifierNameSyntax name) => name.Ancestors().Any(outer =>
        ((outer as MethodDeclarationSyntax)?.TypeParameterList ?? (outer as LocalFunctionStatementSyntax)?.TypeParameterList ?? (outer as TypeDeclarationSyntax)?.TypeParameterList) is { } list
        && list.Parameters.Any(parameter => parameter.Identifier.ValueText == name.Identifier.ValueText));

    /// <summary>Whether one evaluation serves as well as many: the value never varies, holds no state, and runs no user code when it is made.</summary>
    public static bool IsStable(IOperation value)
    {
        Operations.GuardStack();
        value = value.WithoutImplicitConversions();
        return value switch
        {
            { ConstantValue.HasValue: true } => IsAccepted(value),
            IDefaultValueOperation => true,
            IPropertyReferenceOperation { Property: { IsStatic: true, SetMethod: null } property } =>
                IsJsonType(property.ContainingType) || (property.Name == "Default" && property.ContainingType.BaseType.Is("System.Text.Json.Serialization.JsonSerializerContext")),
            IInvocationOperation call => call.TargetMethod.Is("System.Text.Encodings.Web.JavaScriptEncoder", "Create") && call.Arguments.All(argument => IsStable(argument.Value)),
            IObjectCreationOperation { Type: INamedTypeSymbol type, Initializer: null } creation =>
                (IsJsonType(type) || IsStatelessConverter(type)) && creation.Arguments.All(argument => IsStable(argument.Value)),
            IArrayCreationOperation { Initializer: { } items } => items.ElementValues.All(IsStable),

            // The params list of JavaScriptEncoder.Create, which this Roslyn may not have a name for.
            _ => value is { IsImplicit: true, Parent: IArgumentOperation or IConversionOperation, Type: { } list } && list.IsSpan() && value.ChildOperations.All(IsStable),
        };
    }

    /// <summary>A setter that throws in a static initialiser would take the whole type down.</summary>
    private static bool IsAccepted(IOperation constant) =>
        (((Handoff.Outermost(constant).Parent as ISimpleAssignmentOperation)?.Target as IPropertyReferenceOperation)?.Property.Name, constant.ConstantValue.Value) switch
        {
            (null, null) => Handoff.Outermost(constant).Parent is IArgumentOperation { Parent: IObjectCreationOperation { Type.Name: "JsonStringEnumConverter" } },
            ("NewLine", var text) => text is "\n" or "\r\n",
            ("IndentCharacter", var character) => character is ' ' or '\t',
            ("IndentSize", var size) => size is >= 0 and <= 127,
            ("DefaultBufferSize", var size) => size is > 0,
            ("DefaultIgnoreCondition", var condition) => condition is not 1,
            ("ReadCommentHandling", var handling) => handling is 0 or 1 or (byte)0 or (byte)1,
            ("IgnoreNullValues", _) => !constant.Root().HasBelow(other => other is IPropertyReferenceOperation { Property.Name: "DefaultIgnoreCondition" }),
            (_, var other) => other is not < 0 && (constant is not IConversionOperation { IsImplicit: false } || constant.Type?.TypeKind != TypeKind.Enum),
        };

    private static bool IsJsonType(INamedTypeSymbol type) =>
        type.IsFramework() && type.Name is "JsonSerializerOptions" or "JsonNamingPolicy" or "ReferenceHandler" or "JsonStringEnumConverter" or "JsonNumberEnumConverter"
            or "DefaultJsonTypeInfoResolver" or "JavaScriptEncoder" or "UnicodeRanges";

    /// <summary>A converter with no data and no constructor, of which the serialiser calls nothing once and then remembers the answer.</summary>
    private static bool IsStatelessConverter(INamedTypeSymbol type)
    {
        for (var level = type; level is not null; level = level.BaseType)
        {
            if (level.Is("System.Text.Json.Serialization.JsonConverter`1"))
            {
                return true;
            }

            // A compiled assembly may hide its private fields.
            if (!level.Locations.All(place => place.IsInSource) || !level.GetMembers().All(member => member switch
            {
                IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } => member.IsImplicitlyDeclared,
                IMethodSymbol { IsOverride: true } => member.Name is "Read" or "Write" or "ReadAsPropertyName" or "WriteAsPropertyName" or "get_HandleNull",
                IPropertySymbol { IsOverride: true } => member.DeclaringSyntaxReferences[0].GetSyntax() is PropertyDeclarationSyntax { ExpressionBody.Expression: LiteralExpressionSyntax },
                IFieldSymbol or IEventSymbol => member.IsStatic,
                _ => true,
            }))
            {
                return false;
            }
        }

        return false;
    }
}
