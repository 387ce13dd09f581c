namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class EntryUpdateAnalyzer() : OperationAnalyzer(Catalog.EntryUpdate, OperationKind.Invocation)
{
    protected override string[] Methods => Lookup.Methods;

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.EntryReferences);

    protected override Finding? Match(IOperation operation, RuleContext context) => EntryUpdate.Match((IInvocationOperation)operation, context);
}

/// <summary>A lookup after which the entry is sure to be set, so that one reference to it can serve both.</summary>
internal abstract record EntryUpdate(Lookup Lookup)
    : Finding(Lookup.Call.Syntax.GetLocation(), "Use CollectionsMarshal.GetValueRefOrAddDefault, which finds or adds the entry with one lookup")
{
    public static EntryUpdate? Match(IInvocationOperation call, RuleContext context)
    {
        if (Lookup.Of(call) is not { } lookup || !context.Supports(Capability.EntryReferences, call.Syntax) || RedundantGuard.Upsert(call, lookup.Entry) is not null)
        {
            return null;
        }

        var found = (EntryUpdate?)Tally.Match(lookup) ?? EntryReference.Match(lookup, context);
        return found is not null && new EntryWatch(lookup.Entry).OfOperands is { IsStale: false } operands ? found with { Doubt = operands.Doubt ?? found.Doubt } : null;
    }
}

/// <summary>A call that looks a key up in a <c>Dictionary</c>, and that runs whenever its statement does.</summary>
internal sealed record Lookup(IInvocationOperation Call, Entry Entry, IOperation Statement)
{
    public static readonly string[] Methods = ["ContainsKey", "TryGetValue", "GetValueOrDefault", "TryAdd"];

    public string Method => Call.TargetMethod.Name;

    /// <summary>The argument after the key: the output of <c>TryGetValue</c>, or the value that stands in for a missing one.</summary>
    public IOperation? Argument => Call.Arguments.For(Call.TargetMethod.IsStatic ? 2 : 1);

    /// <summary>The variable that <c>TryGetValue</c> sets.</summary>
    public IOperation? Output => Method == "TryGetValue" ? (Argument as IDeclarationExpressionOperation)?.Expression ?? Argument : null;

    /// <summary>Whether the lookup's own statement sets the entry.</summary>
    public bool Stores => Method == "TryAdd" || Statement.HasBelow(step => Entry.AsStore(step) is not null);

    public static Lookup? Of(IInvocationOperation call)
    {
        if (!Methods.Contains(call.TargetMethod.Name) || Entry.Of(call) is not { } entry
            || !entry.Collection.Type.Is("System.Collections.Generic.Dictionary`2") || entry.ValueType.TypeKind == TypeKind.Dynamic)
        {
            return null;
        }

        IOperation statement = call;
        while (statement is not (IExpressionStatementOperation or IVariableDeclarationGroupOperation or IConditionalOperation { Syntax: IfStatementSyntax }))
        {
            if (statement.Parent is null || !Calls.RunsWithParent(statement) || statement.Syntax is StatementSyntax)
            {
                return null;
            }

            statement = statement.Parent;
        }

        var lookup = new Lookup(call, entry, statement);
        return (statement.Syntax is StatementSyntax || statement.Syntax.Parent is LambdaExpressionSyntax or ArrowExpressionClauseSyntax)
            && lookup.Output is null or IDiscardOperation or ILocalReferenceOperation { Local.RefKind: RefKind.None } or IParameterReferenceOperation { Parameter.RefKind: RefKind.None }
                ? lookup
                : null;
    }
}
