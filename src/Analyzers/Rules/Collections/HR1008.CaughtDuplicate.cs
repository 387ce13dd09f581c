namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CaughtDuplicateAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Try)
{
    public static readonly RuleMetadata Metadata = new("HR1008", "Use TryAdd instead of catching a duplicate key")
    {
        Message = "Use TryAdd, which does not throw for a duplicate key",
        Description = "Throwing and catching an exception takes microseconds. TryAdd returns false in nanoseconds.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        CaughtDuplicate.Match((ITryOperation)operation, context);
}

/// <summary>A <c>try</c> that starts with <c>Dictionary.Add</c>, and whose <c>catch</c> is for the duplicate.</summary>
internal sealed record CaughtDuplicate(TryStatementSyntax Try, PlainCall Add) : Finding(Add.Member.Name.GetLocation())
{
    public static CaughtDuplicate? Match(ITryOperation attempt, RuleContext context)
    {
        if (attempt is not { Catches.Length: 1, Finally: null, Syntax: TryStatementSyntax syntax }
            || attempt.Body.Operations.FirstOrDefault() is not IExpressionStatementOperation { Operation: var first })
        {
            return null;
        }

        if (first is not IInvocationOperation { Instance: { } dictionary } add
            || !add.TargetMethod.Is("System.Collections.Generic.Dictionary`2", "Add")
            || !dictionary.Type.IsSameAs(add.TargetMethod.ContainingType))
        {
            return null;
        }

        var handler = attempt.Catches[0];
        bool takesAll = handler.ExceptionType.SpecialType == SpecialType.System_Object
            || handler.ExceptionType.Is("System.Exception");
        if ((!takesAll && !handler.ExceptionType.Is("System.ArgumentException")) || NeedsTheException(handler))
        {
            return null;
        }

        // An `if` in this place could take the `else` of another.
        if (PlainCall.Of(add) is not { } call
            || Directives.AreInside(syntax)
            || syntax.GetLastToken().GetNextToken().IsKind(SyntaxKind.ElseKeyword))
        {
            return null;
        }

        return context.Supports(Capability.TryAdd, syntax)
            ? new(syntax, call) { ReviewReason = OtherCause(attempt, add, takesAll, context) }
            : null;
    }

    private static bool NeedsTheException(ICatchClauseOperation handler) =>
        handler.Filter is not null
        || handler.Locals.Any(local => Body.Of(handler).References(local).Count > 0)
        || handler.Handler.Has(step => step is IThrowOperation { Exception: null });

    /// <summary>Something besides a duplicate that the <c>catch</c> may take, or null.</summary>
    private static string? OtherCause(
        ITryOperation attempt, IInvocationOperation add, bool takesAll, RuleContext context)
    {
        var (dictionary, key) = (add.Instance!, add.Arguments.For(0)!);
        if (!Nullness.IsNotNull(key))
        {
            return "the catch also takes the exception for a null key";
        }

        if (takesAll && !Nullness.IsNotNull(dictionary))
        {
            return $"{dictionary.Quote()} may be null, which the catch also takes";
        }

        var others = Effects.Of([.. add.ChildOperations, .. attempt.Body.Operations.Skip(1)]);
        if (others.UnknownCode.Concat(others.Throwers.Where(MayBeCaught)).FirstOrDefault() is { } step)
        {
            return $"the catch also takes what {step.Quote()} may throw";
        }

        var keyType = add.TargetMethod.Parameters[0].Type;
        return Hashing.IsStable(keyType, context) && Comparers.AreKnown(dictionary, context)
            ? null
            : "the catch also takes what the comparer may throw";

        bool MayBeCaught(IOperation thrower) => takesAll || !ThrowsNoArgumentException(thrower);
    }

    /// <summary>The exceptions for null, a bad array index, a bad cast and an overflow are not of that kind.</summary>
    private static bool ThrowsNoArgumentException(IOperation step) => step switch
    {
        IArrayElementReferenceOperation element => element.Indices.All(index => index.Type.IsInteger()),
        IBinaryOperation or ICompoundAssignmentOperation or IIncrementOrDecrementOperation or IConversionOperation =>
            step.Callee() is null && !step.Type.IsSpan(),
        _ => Failures.OnlyDereferenced(step) is not null,
    };
}
