namespace Headroom.Analyzers.Rules.Collections;

/// <summary>All that a type does with one of its private <c>Hashtable</c> fields.</summary>
internal sealed class TableUses
{
    public const string Hashtable = "System.Collections.Hashtable";

    /// <summary>Whether other code may get hold of the table, or may have made it.</summary>
    private bool _isShared;

    /// <summary>Whether some use would not carry over to a <c>Dictionary</c> as it is written.</summary>
    public bool HasNoEquivalent { get; private set; }

    /// <summary>The type of each key that is used. Null stands for the null constant.</summary>
    public List<ITypeSymbol?> Keys { get; } = [];

    /// <summary>The type of each value that is stored. Null stands for the null constant.</summary>
    public List<ITypeSymbol?> Values { get; } = [];

    /// <summary>The type in each <c>new Hashtable()</c>.</summary>
    public List<TypeSyntax> Creations { get; } = [];

    /// <summary>The type of the variable in each <c>foreach</c> over the entries.</summary>
    public List<TypeSyntax> EntryTypes { get; } = [];

    public List<SimpleNameSyntax> ContainsCalls { get; } = [];

    public List<IPropertyReferenceOperation> Reads { get; } = [];

    /// <summary>Null if other code may get hold of the table, or may have made it.</summary>
    public static TableUses? Of(IFieldSymbol field, VariableDeclaratorSyntax variable, RuleContext context)
    {
        var uses = new TableUses();
        if (variable.Initializer is { } clause)
        {
            var initializer = context.ModelOf(variable.SyntaxTree).GetOperation(clause, context.Cancellation);
            uses.AddSource((initializer as IFieldInitializerOperation)?.Value);
        }

        var references = Fields.Mentions(field)
            .Select(name => Fields.Bind(field, name, context.ModelOf(name.SyntaxTree), context.Cancellation))
            .OfType<IOperation>()
            .ToList();
        if (references.Exists(use => Body.Of(use).HasErrors))
        {
            return null;
        }

        references.ForEach(uses.Add);
        return uses._isShared ? null : uses;
    }

    private void Add(IOperation table)
    {
        switch (table.Parent)
        {
            case (ISimpleAssignmentOperation or ICoalesceAssignmentOperation) and IAssignmentOperation store
                when store.Target == table:
                AddSource(store.Value);
                break;
            case IPropertyReferenceOperation { Property.IsIndexer: true } or IInvocationOperation:
                AddMember(table.Parent);
                break;
            case IPropertyReferenceOperation { Property.Name: "Keys" or "Values" } view:
                HasNoEquivalent |= view.Parent is not (IForEachLoopOperation or { Parent: IForEachLoopOperation });
                break;
            case IPropertyReferenceOperation { Property.Name: "SyncRoot" } or IConditionalAccessOperation:
                HasNoEquivalent = true;
                break;
            case IPropertyReferenceOperation { Property.Name: "Count" }:
            case IIsPatternOperation { Pattern.Syntax: ConstantPatternSyntax or UnaryPatternSyntax }:
            case ILockOperation or IBinaryOperation or INameOfOperation:
                break;
            case IForEachLoopOperation { Syntax: ForEachStatementSyntax syntax } loop:
                EntryTypes.Add(syntax.Type);
                HasNoEquivalent |= !loop.Locals.All(entry => ReadsOnlyKeyAndValue(entry, loop));
                break;
            case IConversionOperation { IsImplicit: true } conversion
                when conversion.Parent is IBinaryOperation or IForEachLoopOperation or ILockOperation:
                Add(conversion);
                break;
            default:
                _isShared = true;
                break;
        }
    }

    private static bool ReadsOnlyKeyAndValue(ILocalSymbol entry, IOperation loop) =>
        entry.Type.Is("System.Collections.DictionaryEntry")
        && Body.Of(loop).References(entry).All(use => use.Parent is IPropertyReferenceOperation);

    private void AddSource(IOperation? value)
    {
        if (value?.WithoutImplicitConversions() is not IObjectCreationOperation creation
            || !creation.Type.Is(Hashtable))
        {
            _isShared |= value?.IsNullConstant() != true
                && value?.Syntax is not CollectionExpressionSyntax { Elements.Count: 0 };
            return;
        }

        HasNoEquivalent |= creation.Arguments.Any(argument => argument.Parameter?.Name != "capacity");
        if (creation.Syntax is ObjectCreationExpressionSyntax syntax)
        {
            Creations.Add(syntax.Type);
        }

        foreach (var item in creation.Initializer?.Initializers.AsEnumerable() ?? [])
        {
            AddMember((item as ISimpleAssignmentOperation)?.Target ?? item);
        }
    }

    private void AddMember(IOperation member)
    {
        switch (member)
        {
            case IPropertyReferenceOperation indexer:
                AddIndexer(indexer);
                break;
            case IInvocationOperation { TargetMethod.Name: not "Clone" } call:
                AddCall(call);
                break;
            default:
                _isShared = true;
                break;
        }
    }

    private void AddIndexer(IPropertyReferenceOperation indexer)
    {
        Keys.Add(TypeOf(indexer.Arguments.For(0)));
        if (indexer.Parent is IAssignmentOperation store && store.Target == indexer)
        {
            Values.Add(TypeOf(store.Value));
            HasNoEquivalent |= store is not ISimpleAssignmentOperation;
        }
        else
        {
            Reads.Add(indexer);
            HasNoEquivalent |= Places.IsStoredTo(indexer);
        }
    }

    private void AddCall(IInvocationOperation call)
    {
        string name = call.TargetMethod.Name;
        HasNoEquivalent |= name is not ("Add" or "Remove" or "Contains" or "ContainsKey" or "ContainsValue" or "Clear");
        if (name is "Add" or "Remove" or "Contains" or "ContainsKey")
        {
            Keys.Add(TypeOf(call.Arguments.For(0)));
        }

        if (name is "Add" or "ContainsValue")
        {
            Values.Add(TypeOf(call.Arguments.For(call.Arguments.Length - 1)));
        }

        if (name == "Contains" && call.Syntax is InvocationExpressionSyntax syntax)
        {
            ContainsCalls.Add(syntax.CalleeName()!);
        }
    }

    private static ITypeSymbol? TypeOf(IOperation? value) =>
        value is null || value.IsNullConstant() ? null : value.WithoutImplicitConversions().Type;
}
