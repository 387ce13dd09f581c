namespace Headroom.Analyzers.Rules.Collections;

/// <summary>All that a type does with one of its private <c>Hashtable</c> fields.</summary>
internal sealed class TableUses
{
    /// <summary>Whether some use would not carry over to a <c>Dictionary</c> as it is written.</summary>
    public bool HasNoEquivalent { get; private set; }

    /// <summary>The type of each key that is used and of each value that is stored. Null stands for the constant.</summary>
    public List<ITypeSymbol?> Keys { get; } = [];

    /// <inheritdoc cref="Keys"/>
    public List<ITypeSymbol?> Values { get; } = [];

    /// <summary>Where the source names the type: in each creation, and in each <c>foreach</c> over its entries.</summary>
    public List<TypeSyntax> Creations { get; } = [];

    /// <inheritdoc cref="Creations"/>
    public List<TypeSyntax> EntryTypes { get; } = [];

    public List<SimpleNameSyntax> ContainsCalls { get; } = [];

    public List<IPropertyReferenceOperation> Reads { get; } = [];

    /// <summary>Null if other code may get hold of the table, or may have made it.</summary>
    public static TableUses? Of(IFieldSymbol field, VariableDeclaratorSyntax variable, RuleContext context)
    {
        var uses = new TableUses();
        var references = Fields.Mentions(field).Select(name => Fields.Bind(field, name, context.ModelOf(name.SyntaxTree), context.Cancellation)).OfType<IOperation>().ToList();
        var model = context.ModelOf(variable.SyntaxTree);
        bool isOwn = variable.Initializer is null || (model.GetOperation(variable.Initializer, context.Cancellation) is IFieldInitializerOperation start && uses.AddSource(start.Value));
        return isOwn && references.TrueForAll(use => !Body.Of(use).HasErrors && uses.Add(use)) ? uses : null;
    }

    private bool Add(IOperation table)
    {
        switch (table.Parent)
        {
            case ISimpleAssignmentOperation or ICoalesceAssignmentOperation when ((IAssignmentOperation)table.Parent).Target == table:
                return AddSource(((IAssignmentOperation)table.Parent).Value);
            case IPropertyReferenceOperation { Property.IsIndexer: true } or IInvocationOperation:
                return AddMember(table.Parent);
            case IPropertyReferenceOperation { Property.Name: "Keys" or "Values" } view:
                HasNoEquivalent |= (view.Parent is IConversionOperation ? view.Parent.Parent : view.Parent) is not IForEachLoopOperation;
                return true;
            case IPropertyReferenceOperation { Property.Name: "SyncRoot" } or IConditionalAccessOperation:
                return HasNoEquivalent = true;
            case IPropertyReferenceOperation { Property.Name: "Count" } or ILockOperation or IIsPatternOperation { Pattern.Syntax: ConstantPatternSyntax or UnaryPatternSyntax }
                or IBinaryOperation or INameOfOperation:
                return true;
            case IForEachLoopOperation { Syntax: ForEachStatementSyntax loop } each:
                EntryTypes.Add(loop.Type);
                HasNoEquivalent |= each.Locals.Any(entry => entry.Type.Name != "DictionaryEntry" || Body.Of(each).References(entry).Any(use => use.Parent is not IPropertyReferenceOperation));
                return true;
            default:
                return table.Parent is IConversionOperation { IsImplicit: true, Parent: IBinaryOperation or IForEachLoopOperation or ILockOperation } && Add(table.Parent);
        }
    }

    private bool AddSource(IOperation value)
    {
        if (value.WithoutImplicitConversions() is not IObjectCreationOperation creation || !creation.Type.Is("System.Collections.Hashtable"))
        {
            return value.IsNullConstant() || value.Syntax is CollectionExpressionSyntax { Elements.Count: 0 };
        }

        HasNoEquivalent |= creation.Arguments.Any(argument => argument.Parameter?.Name != "capacity");
        Creations.AddRange(creation.Syntax is ObjectCreationExpressionSyntax syntax ? [syntax.Type] : []);
        return creation.Initializer?.Initializers.All(item => AddMember((item as ISimpleAssignmentOperation)?.Target ?? item)) != false;
    }

    private bool AddMember(IOperation member)
    {
        static ITypeSymbol? TypeOf(IOperation? value) => value is null || value.IsNullConstant() ? null : value.WithoutImplicitConversions().Type;
        if (member is IPropertyReferenceOperation indexer)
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

            return true;
        }

        var call = member as IInvocationOperation;
        string? name = call?.TargetMethod.Name;
        Keys.AddRange(name is "Add" or "Remove" or "Contains" or "ContainsKey" ? [TypeOf(call!.Arguments.For(0))] : []);
        Values.AddRange(name is "Add" or "ContainsValue" ? [TypeOf(call!.Arguments.Last().Value)] : []);
        ContainsCalls.AddRange(name == "Contains" && call!.Syntax is InvocationExpressionSyntax syntax ? [Calls.NameOf(syntax)!] : []);
        HasNoEquivalent |= name is not ("Add" or "Remove" or "Contains" or "ContainsKey" or "ContainsValue" or "Clear");
        return name is not (null or "Clone");
    }
}
