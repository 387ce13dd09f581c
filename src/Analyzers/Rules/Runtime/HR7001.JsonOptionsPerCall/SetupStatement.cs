namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A statement that sets a property of new options, or adds a converter to them.</summary>
internal sealed record SetupStatement(IOperation Statement, IPropertyReferenceOperation Property, IOperation Value)
{
    private const string Converters = nameof(Converters);

    public bool AddsConverter => Property.Property.Name == Converters;

    /// <summary>The statements after the local's declaration that an object initialiser can take over.</summary>
    public static List<SetupStatement> After(IVariableDeclaratorOperation local, IObjectCreationOperation creation)
    {
        var initialized = new HashSet<string?>(
            creation.Initializer?.Initializers.Select(member => member.ChildOperations.FirstOrDefault().Callee()?.Name)
            ?? []);
        var setup = new List<SetupStatement>();
        foreach (var statement in StatementsAfter(local.Parent!.Parent!))
        {
            // An initialiser names each property once, though it can list many converters.
            if (Of(statement, local.Symbol) is not { } step || initialized.Contains(step.Property.Property.Name))
            {
                break;
            }

            setup.Add(step);
            if (!step.AddsConverter)
            {
                initialized.Add(step.Property.Property.Name);
            }
        }

        return setup;
    }

    private static IEnumerable<IOperation> StatementsAfter(IOperation statement) =>
        Paths.StatementList(statement.Parent) is { } statements
            ? statements.Skip(Paths.IndexOf(statements, statement) + 1)
            : [];

    private static SetupStatement? Of(IOperation statement, ILocalSymbol options)
    {
        var (target, value) = (statement as IExpressionStatementOperation)?.Operation switch
        {
            ISimpleAssignmentOperation set => (set.Target, set.Value),
            IInvocationOperation add when JsonSettings.IsListAdd(add) && add.Instance.Callee()?.Name == Converters =>
                (add.Instance, add.Arguments[0].Value),
            _ => (null, null),
        };
        return target is IPropertyReferenceOperation property
            && options.IsSameAs(property.Instance.Variable())
            && JsonSettings.IsSetting(property)
                ? new(statement, property, value!)
                : null;
    }
}
