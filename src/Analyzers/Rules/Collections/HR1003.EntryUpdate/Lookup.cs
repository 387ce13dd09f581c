namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A call that looks a key up in a <c>Dictionary</c>, and that runs whenever its statement does.</summary>
internal sealed record Lookup(IInvocationOperation Call, Entry Entry, IOperation Statement)
{
    public const string ContainsKey = nameof(ContainsKey);
    public const string TryGetValue = nameof(TryGetValue);
    public const string GetValueOrDefault = nameof(GetValueOrDefault);
    public const string TryAdd = nameof(TryAdd);

    public static readonly string[] Methods = [ContainsKey, TryGetValue, GetValueOrDefault, TryAdd];

    public string Method => Call.TargetMethod.Name;

    /// <summary>The argument after the key: an output, or the value that stands in for a missing one.</summary>
    public IOperation? Argument => Call.Arguments.For(Call.TargetMethod.IsStatic ? 2 : 1);

    /// <summary>The variable that <c>TryGetValue</c> sets.</summary>
    public IOperation? Output =>
        Method == TryGetValue ? (Argument as IDeclarationExpressionOperation)?.Expression ?? Argument : null;

    /// <summary>Whether the lookup's own statement sets the entry.</summary>
    public bool Stores => Method == TryAdd || Statement.HasBelow(step => Entry.AsStore(step) is not null);

    /// <summary>The call with the negations around it, and the value of that when the key was there.</summary>
    public (IOperation Test, bool WhenFound) Condition
    {
        get
        {
            var (test, isNegated) = LookupSite.WithNegations(Call);
            return (test, isNegated == (Method == TryAdd));
        }
    }

    public static Lookup? Of(IInvocationOperation call)
    {
        if (!Methods.Contains(call.TargetMethod.Name) || Entry.Of(call) is not { } entry)
        {
            return null;
        }

        if (!entry.Collection.Type.Is("System.Collections.Generic.Dictionary`2")
            || entry.ValueType.TypeKind == TypeKind.Dynamic
            || StatementOf(call) is not { } statement)
        {
            return null;
        }

        // The dictionary and the key move to the start of the statement.
        var lookup = new Lookup(call, entry, statement);
        bool hasArithmetic = call.Has(part => part is IBinaryOperation or IUnaryOperation or IConversionOperation);
        if (hasArithmetic && LookupSite.LeavesContext(call.Syntax, statement.Syntax))
        {
            return null;
        }

        return IsPlainOutput(lookup.Output) ? lookup : null;
    }

    /// <summary>The statement, or the expression body, that always runs the call.</summary>
    private static IOperation? StatementOf(IOperation part)
    {
        while (part is not (IExpressionStatementOperation or IVariableDeclarationGroupOperation
            or IConditionalOperation { Syntax: IfStatementSyntax }))
        {
            if (!part.RunsWithParent() || part.Syntax is StatementSyntax)
            {
                return null;
            }

            part = part.Parent!;
        }

        return part.Syntax is StatementSyntax or { Parent: LambdaExpressionSyntax or ArrowExpressionClauseSyntax }
            ? part
            : null;
    }

    private static bool IsPlainOutput(IOperation? output) =>
        output is null or IDiscardOperation || (output.Variable() is { } variable && !Places.IsReference(variable));
}
