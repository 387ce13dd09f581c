namespace Headroom.Analyzers.Rules.Runtime;

internal enum TryForm
{
    /// <summary><c>if (TryParse(…, out var value)) { … } else { … }</c>.</summary>
    Branches,

    /// <summary><c>if (!TryParse(…, out result)) { … }</c>.</summary>
    OnFailure,

    /// <summary><c>return TryParse(…, out _);</c>.</summary>
    Validity,

    /// <summary><c>return TryParse(…, out var value) ? value : fallback;</c>.</summary>
    ValueOrFallback,
}

/// <summary>A <c>try</c> that starts with a <c>Parse</c>, and whose handler deals with its failure.</summary>
internal sealed record CaughtParse(ITryOperation Attempt, ParseCall Parse, IBlockOperation Handler)
    : Finding(Parse.Call.Syntax.GetLocation())
{
    public TryStatementSyntax Code => (TryStatementSyntax)Attempt.Syntax;

    public bool DiscardsValue => Parse.Whole.Parent is IExpressionStatementOperation
        or ISimpleAssignmentOperation { Target: IDiscardOperation, Parent: IExpressionStatementOperation };

    /// <summary>The local that is set to the value, if nothing can read what it held before.</summary>
    public IOperation? UnsetLocal =>
        Parse.Whole.Parent is ISimpleAssignmentOperation { Parent: IExpressionStatementOperation } store
        && store.Target is ILocalReferenceOperation { Local: { RefKind: RefKind.None } local }
        && !Body.Of(store).IsCaptured(local)
        && !Body.Of(store).IsExposed(local)
        && !store.SemanticModel!.AnalyzeDataFlow(Code)!.DefinitelyAssignedOnEntry.Any(local.IsSameAs)
            ? store.Target
            : null;

    /// <summary>What the handler returns, if it does nothing else.</summary>
    public IOperation? Fallback => Handler.Operations.Length == 1 ? ReturnedBy(Handler.Operations[0]) : null;

    public TryForm Form => Attempt.Body.Operations switch
    {
        { Length: 1 } when !Handler.Operations.IsEmpty && (DiscardsValue || UnsetLocal is not null) =>
            TryForm.OnFailure,

        // The arms of a conditional expression would be converted to each other's type.
        { Length: 1 } steps when ReturnedBy(steps[0]) == Parse.Whole
            && Fallback is not (null or IConversionOperation) => TryForm.ValueOrFallback,
        { Length: 2 } steps when DiscardsValue && IsLiteral(ReturnedBy(steps[1]), true) && IsLiteral(Fallback, false) =>
            TryForm.Validity,
        _ => TryForm.Branches,
    };

    private static IOperation? ReturnedBy(IOperation statement) =>
        (statement as IReturnOperation)?.ReturnedValue;

    private static bool IsLiteral(IOperation? value, bool expected) =>
        value is ILiteralOperation && Equals(value.ConstantValue.Value, expected);
}
