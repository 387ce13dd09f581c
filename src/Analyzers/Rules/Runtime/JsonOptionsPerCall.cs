namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class JsonOptionsPerCallAnalyzer() : OperationAnalyzer(Catalog.JsonOptionsPerCall, OperationKind.ObjectCreation)
{
    protected override Finding? Match(IOperation operation, RuleContext context) =>
        operation.Type is { Name: "JsonSerializerOptions" } type && type.Is(JsonSettings.OptionsType) ? JsonOptionsPerCall.Match((IObjectCreationOperation)operation) : null;
}

/// <summary>A statement that sets a property of new options, or adds a converter to them.</summary>
internal sealed record JsonSetup(IOperation Statement, IPropertyReferenceOperation Property, IOperation Value)
{
    public bool AddsConverter => Property.Property.Name == "Converters";

    public static JsonSetup? Of(IOperation statement, ILocalSymbol options) => (statement as IExpressionStatementOperation)?.Operation switch
    {
        ISimpleAssignmentOperation { Target: IPropertyReferenceOperation property } set when options.IsSameAs(property.Instance.Variable()) => new(statement, property, set.Value),
        IInvocationOperation { TargetMethod.Name: "Add", Arguments.Length: 1, Instance: IPropertyReferenceOperation { Property.Name: "Converters" } property } add
            when options.IsSameAs(property.Instance.Variable()) => new(statement, property, add.Arguments[0].Value),
        _ => null,
    };
}

/// <summary>A <c>JsonSerializerOptions</c> that is made anew for each use.</summary>
/// <param name="Local">The local that holds it and nothing else, if any.</param>
/// <param name="Setup">The statements right after that local's declaration that finish the options.</param>
internal sealed record JsonOptionsPerCall(IObjectCreationOperation Creation, IVariableDeclaratorOperation? Local, List<JsonSetup> Setup, MemberHome? Home)
    : Finding(Creation.Syntax.GetFirstToken().GetLocation(), "Keep these JsonSerializerOptions in a static field, since each new instance has to look up or rebuild its metadata")
{
    /// <summary>
    /// Whether a field at the top of the type will not do: it needs the member's <c>#if</c>, it may read the fields below it,
    /// or another part's initialisers may run before it.
    /// </summary>
    public bool NeedsHolder =>
        Home!.IsConditional || !IsProven || MemberHome.StaticInitializers(Home.Type).Any(value => value is not LiteralExpressionSyntax && !value.Ancestors().Contains(Home.Declaration));

    public static JsonOptionsPerCall? Match(IObjectCreationOperation creation)
    {
        if (MemberHome.RunsOnce(creation) || ValueFlow.Ends(creation, throughFields: false) is not { } uses || !uses.Any(IsSerializerArgument) || uses.Any(use => IsKept(use) || use.IsInExpressionTree()))
        {
            return null;
        }

        var local = Handoff.LocalOf(creation) is { Parent.Parent.Syntax: LocalDeclarationStatementSyntax } declarator ? declarator : null;
        var setup = local is null ? [] : SetupOf(creation, local);
        var home = MemberHome.For(creation);
        var stranger = uses.Find(use => !IsSerializerArgument(use) && !IsOnlyRead(use) && !setup.Any(step => step.Property.Instance == use));
        var parts = creation.Arguments.Select(argument => argument.Value).Concat(JsonSettings.ValuesOf(creation.Initializer)).Concat(setup.Select(step => step.Value)).ToList();
        var span = TextSpan.FromBounds((local?.Parent ?? (IOperation)creation).Syntax.SpanStart, (setup.LastOrDefault()?.Statement ?? creation).Syntax.Span.End);
        string? obstacle = stranger is not null ? $"{stranger.Ancestors().FirstOrDefault(IsStep)?.Quote() ?? stranger.Quote()} may change or keep them"
            : parts.Find(part => !JsonSettings.IsMovable(part)) is { } varying ? $"they depend on {varying.Quote()}"
            : home is null || Directives.AreInside(creation.Root().Syntax, span) ? "there is no place for a field that every configuration compiles"
            : null;
        return new(creation, local, setup, home)
        {
            HasRewrite = obstacle is null,
            Doubt = obstacle ?? (parts.Find(part => !JsonSettings.IsStable(part)) is { } unstable ? $"{unstable.Quote()} may have state, or differ between calls" : null),
        };
    }

    private static bool IsStep(IOperation operation) => operation is IInvocationOperation or IAssignmentOperation or IReturnOperation or IObjectCreationOperation;

    /// <summary>Whether this hands the options to a framework method that only serialises with them.</summary>
    private static bool IsSerializerArgument(IOperation use) =>
        use.Parent is IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var method }, Parameter: { } parameter } && parameter.OriginalDefinition.Type.Is(JsonSettings.OptionsType)
        && (method.ContainingType.Is("System.Text.Json.JsonSerializer") || method.Is("System.Text.Json.Nodes.JsonNode", "ToJsonString")
            || (method.IsFramework() && method.ContainingType.IsInNamespace("System.Net.Http.Json"))
            || (method.Name is "ReadFromJsonAsync" or "WriteAsJsonAsync" && method.ContainingType.IsInNamespace("Microsoft.AspNetCore.Http")));

    /// <summary>Options that are stored in a field, a property or a collection are most likely cached already.</summary>
    private static bool IsKept(IOperation use) => use.Parent is IAssignmentOperation store && store.Value == use && store.Target.Variable() is null;

    private static bool IsOnlyRead(IOperation use) =>
        use.Parent is IPropertyReferenceOperation { Property.SetMethod: not null } property && property.Type.IsSimple() && !Places.MayBeWritten(property);

    /// <summary>The run ends at a property that is set twice, which an object initialiser cannot do.</summary>
    private static List<JsonSetup> SetupOf(IObjectCreationOperation creation, IVariableDeclaratorOperation local)
    {
        var (statement, setup) = (local.Parent!.Parent!, new List<JsonSetup>());
        var named = new HashSet<string?>(creation.Initializer?.Initializers.Select(member => (member.ChildOperations.FirstOrDefault() as IMemberReferenceOperation)?.Member.Name) ?? []);
        if (Paths.StatementList(statement.Parent) is { } statements)
        {
            for (int i = Paths.IndexOf(statements, statement) + 1;
                i < statements.Length && JsonSetup.Of(statements[i], local.Symbol) is { } step && (named.Add(step.Property.Property.Name) || (step.AddsConverter && setup.Any(other => other.AddsConverter)));
                i++)
            {
                setup.Add(step);
            }
        }

        return setup;
    }
}
