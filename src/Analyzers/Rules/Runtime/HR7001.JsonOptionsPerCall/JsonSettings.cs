namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Judges the values that go into a <c>JsonSerializerOptions</c>.</summary>
internal static class JsonSettings
{
    private const string Serialization = "System.Text.Json.Serialization.";
    private const string EncoderType = "System.Text.Encodings.Web.JavaScriptEncoder";
    private const string EnumConverterType = Serialization + "JsonStringEnumConverter";

    /// <summary>The framework's types whose instances hold nothing but settings.</summary>
    private static readonly string[] SettingsTypes =
    [
        EncoderType,
        EnumConverterType,
        EnumConverterType + "`1",
        JsonOptionsPerCall.OptionsType,
        Serialization + "JsonNumberEnumConverter`1",
        Serialization + "Metadata.DefaultJsonTypeInfoResolver",
        Serialization + "ReferenceHandler",
        "System.Text.Json.JsonNamingPolicy",
        "System.Text.Unicode.UnicodeRanges",
    ];

    /// <summary>False for an extension property, which may run any code.</summary>
    public static bool IsSetting(IOperation property) =>
        property.Callee()?.ContainingType.Is(JsonOptionsPerCall.OptionsType) == true;

    public static bool IsListAdd(IInvocationOperation call) =>
        call.TargetMethod.Is("System.Collections.Generic.ICollection`1", "Add");

    /// <summary>What an initialiser assigns or adds. An entry of any other form stands for itself.</summary>
    public static IEnumerable<IOperation> ValuesOf(IObjectOrCollectionInitializerOperation? initializer) =>
        initializer?.Initializers.SelectMany(entry => entry switch
        {
            ISimpleAssignmentOperation set when IsSetting(set.Target) => [set.Value],
            IMemberInitializerOperation list when IsSetting(list.InitializedMember) => ValuesOf(list.Initializer),
            IInvocationOperation add when IsListAdd(add) => [add.Arguments[0].Value],
            _ => [entry],
        }) ?? [];

    /// <summary>Whether the expression would not compile in a static field of the same type.</summary>
    public static bool NeedsItsMember(IOperation value) =>
        value.Has(part => NeedsMember(part) || IsOuterVariable(part.Variable(), value.Syntax))
        || value.Syntax.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>()
            .Any(name => IsMemberTypeParameter(value.SemanticModel!.GetSymbolInfo(name).Symbol));

    /// <summary>Whether the value never varies, holds no state and cannot throw, so that it can be made once.</summary>
    public static bool CanBeShared(IOperation value, RuleContext context)
    {
        Operations.GuardStack();
        value = value.WithoutImplicitConversions();
        if (value.ConstantValue.HasValue)
        {
            return IsAccepted(value);
        }

        return value switch
        {
            IPropertyReferenceOperation { Property: { IsStatic: true, SetMethod: null } property } =>
                IsSettingsType(property.ContainingType) || IsGeneratedContext(property),
            IInvocationOperation call => call.TargetMethod.Is(EncoderType, "Create") && ArgumentsCanBeShared(),
            IObjectCreationOperation { Type: INamedTypeSymbol type, Initializer: null } =>
                HasNoState(type) && ArgumentsCanBeShared(),
            IArrayCreationOperation { Initializer: { } items } => AllCanBeShared(items.ElementValues),

            // The params span of JavaScriptEncoder.Create, for which Roslyn 4.8 has no kind of operation.
            _ => value.IsImplicit && value.Type.IsSpan() && AllCanBeShared(value.ChildOperations),
        };

        bool HasNoState(INamedTypeSymbol type) =>
            IsSettingsType(type) || CustomConverters.IsStateless(type, value.Syntax, context);

        bool ArgumentsCanBeShared() =>
            AllCanBeShared(value.ChildOperations.OfType<IArgumentOperation>().Select(argument => argument.Value));

        bool AllCanBeShared(IEnumerable<IOperation> parts) => parts.All(part => CanBeShared(part, context));
    }

    private static bool NeedsMember(IOperation part) =>
        part is IAwaitOperation
            or IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
        || part.Callee() is IMethodSymbol { MethodKind: MethodKind.LocalFunction };

    private static bool IsOuterVariable(ISymbol? variable, SyntaxNode expression) =>
        variable is not null
        && !variable.Locations.Any(place =>
            place.SourceTree == expression.SyntaxTree && expression.Span.Contains(place.SourceSpan));

    /// <summary>That of a method, or of an extension block, which is a type with no name.</summary>
    private static bool IsMemberTypeParameter(ISymbol? symbol) =>
        symbol is ITypeParameterSymbol { ContainingSymbol: not INamedTypeSymbol { CanBeReferencedByName: true } };

    private static bool IsSettingsType(INamedTypeSymbol type) => SettingsTypes.Any(type.Is);

    private static bool IsGeneratedContext(IPropertySymbol property) =>
        property.Name == "Default"
        && property.Type.IsSameAs(property.ContainingType)
        && property.ContainingType.HasAttribute(Serialization + "JsonSerializableAttribute");

    /// <summary>A setter that threw in a static initialiser would throw another exception, and for good.</summary>
    private static bool IsAccepted(IOperation constant)
    {
        object? value = constant.ConstantValue.Value;
        var user = CodeMotion.Outermost(constant).Parent;
        if (user is not ISimpleAssignmentOperation { Target: IPropertyReferenceOperation setting })
        {
            return value is null ? user?.Parent?.Type.Is(EnumConverterType) == true : IsValid(constant);
        }

        return setting.Property.Name switch
        {
            "DefaultBufferSize" => value is > 0,
            "DefaultIgnoreCondition" => MemberFor(constant.Type, value) is { Name: not "Always" },
            "IgnoreNullValues" => !constant.Root().Has(other => other.Callee()?.Name == "DefaultIgnoreCondition"),
            "IndentCharacter" => value is ' ' or '\t',
            "IndentSize" => value is >= 0 and <= 127,
            "MaxDepth" => value is >= 0,
            "NewLine" => value is "\n" or "\r\n",
            "ReadCommentHandling" => MemberFor(constant.Type, value) is { Name: not "Allow" },
            _ => value is null || IsValid(constant),
        };
    }

    /// <summary>A <c>bool</c>, a member of an enum, or members of a flags enum.</summary>
    private static bool IsValid(IOperation constant) =>
        constant is IBinaryOperation { OperatorKind: BinaryOperatorKind.Or } flags
            ? flags.Type!.HasAttribute("System.FlagsAttribute") && flags.ChildOperations.All(IsValid)
            : constant.ConstantValue.Value is bool
                || MemberFor(constant.Type, constant.ConstantValue.Value) is not null;

    private static IFieldSymbol? MemberFor(ITypeSymbol? type, object? value) =>
        type?.TypeKind == TypeKind.Enum
            ? type.GetMembers().OfType<IFieldSymbol>().FirstOrDefault(member => Equals(member.ConstantValue, value))
            : null;
}
