namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class JsonOptionsPerCallAnalyzer() : OperationAnalyzer(Metadata, OperationKind.ObjectCreation)
{
    public static readonly RuleMetadata Metadata = new("HR7001", "Cache JsonSerializerOptions")
    {
        Message = "Keep these JsonSerializerOptions in a static field, "
            + "since each new instance has to look up or rebuild its metadata",
        Description = "The serialiser keeps what it has learnt about each type with the options. "
            + "A new instance has to find an equal one to share that with, or work it all out again.",
        SdkTwins = ["CA1869"],
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (!operation.Type.Is(JsonOptionsPerCall.OptionsType) || MemberHome.RunsOnce(operation))
        {
            return null;
        }

        if (ValueFlow.Ends(operation, throughFields: false) is not { } uses || !uses.Any(IsSerializerArgument))
        {
            return null;
        }

        if (uses.Any(use => IsStored(use) || use.IsInExpressionTree()))
        {
            return null;
        }

        var creation = (IObjectCreationOperation)operation;
        var local = CodeMotion.LocalOf(creation) is { Parent.Parent.Syntax: LocalDeclarationStatementSyntax } declarator
            ? declarator
            : null;
        var found = new JsonOptionsPerCall(creation, local, local is null ? [] : SetupStatement.After(local, creation));
        found = found with { Home = CachedValueHome.For(creation, found.Values, context) };
        return Obstacle(found, uses) is { } obstacle
            ? found with { ReviewReason = obstacle, HasRewrite = false }
            : found with { ReviewReason = ReviewReason(found, uses, context) };
    }

    /// <summary>Why there is no fix at all, or null.</summary>
    private static string? Obstacle(JsonOptionsPerCall found, List<IOperation> uses)
    {
        if (uses.Find(use => !IsSerializerArgument(use) && !ReadsSetting(use) && !found.IsSetup(use)) is { } other)
        {
            return $"{(other.Nearest(IsWorthQuoting) ?? other).Quote()} may change or keep them";
        }

        if (found.Values.FirstOrDefault(JsonSettings.NeedsItsMember) is { } value)
        {
            return $"they depend on {value.Quote()}";
        }

        var first = found.Local?.Parent ?? (IOperation)found.Creation;
        var last = found.Setup.LastOrDefault()?.Statement ?? found.Creation;
        var span = TextSpan.FromBounds(first.Syntax.SpanStart, last.Syntax.Span.End);
        return found.Home is null || Directives.AreInside(first.Root().Syntax, span)
            ? "there is no place for a field that every configuration compiles"
            : WarningContext.ReviewReason(found.Creation, found.MovedCode);
    }

    private static string? ReviewReason(JsonOptionsPerCall found, List<IOperation> uses, RuleContext context)
    {
        if (found.Values.FirstOrDefault(value => !JsonSettings.CanBeShared(value, context)) is { } varying)
        {
            return $"{varying.Quote()} may have state, or differ between calls";
        }

        if (found.Local is not null && uses.Exists(use => use.IsQuoted()))
        {
            return "a callee gets the name of the options through CallerArgumentExpression";
        }

        var calls = uses.Where(IsSerializerArgument).Select(use => (IInvocationOperation)use.Parent!.Parent!);
        return AttributeConverters.ReviewReason(found, calls, context);
    }

    private static bool IsWorthQuoting(IOperation operation) =>
        operation is IInvocationOperation or IAssignmentOperation or IReturnOperation or IObjectCreationOperation;

    /// <summary>Whether this hands the options to a framework method that only serialises with them.</summary>
    private static bool IsSerializerArgument(IOperation use) =>
        use.Parent is IArgumentOperation { Parent: IInvocationOperation call, Parameter: { } parameter }
        && parameter.OriginalDefinition.Type.Is(JsonOptionsPerCall.OptionsType)
        && IsSerializer(call.TargetMethod);

    private static bool IsSerializer(IMethodSymbol method)
    {
        var type = method.ContainingType;
        if (type.Is("System.Text.Json.JsonSerializer") || method.Is("System.Text.Json.Nodes.JsonNode", "ToJsonString"))
        {
            return true;
        }

        return type.IsFramework()
            ? type.IsInNamespace("System.Net.Http.Json")
            : type.ContainingAssembly.Name == "Microsoft.AspNetCore.Http.Extensions"
                && method.Name is "ReadFromJsonAsync" or "WriteAsJsonAsync";
    }

    /// <summary>Options that go into a field, a property or a collection are most likely cached already.</summary>
    private static bool IsStored(IOperation use) =>
        use.Parent is IAssignmentOperation store && store.Value == use && store.Target.Variable() is null;

    /// <summary>A setting with no setter, such as <c>IsReadOnly</c>, may change when the options are used.</summary>
    private static bool ReadsSetting(IOperation use) =>
        use.Parent is IPropertyReferenceOperation { Property.SetMethod: not null } property
        && JsonSettings.IsSetting(property)
        && property.Type.IsSimple()
        && !Places.MayBeWritten(property);
}
