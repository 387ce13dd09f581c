namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Finds the call that a lookup guards, and checks that it can take the lookup's place.</summary>
internal static class RedundantGuardMatcher
{
    public static readonly string[] Lookups = ["Contains", "ContainsKey", "TryGetValue"];

    /// <param name="replacedReads">Reads of the entry that will not stay, as the lookup will give their value.</param>
    public static RedundantGuard? Find(IInvocationOperation guard, RuleContext context, List<IOperation> replacedReads)
    {
        if (!Lookups.Contains(guard.TargetMethod.Name)
            || Entry.Of(guard) is not { } entry
            || guard.Parent is IConditionalAccessOperation)
        {
            return null;
        }

        var found = InExpression(guard, entry)
            ?? Upserts.Match(guard, entry)
            ?? InBranch(guard, entry, context, replacedReads);
        if (found is null || !CanMoveText(found))
        {
            return null;
        }

        var state = new EntryWatch(entry).OfOperands
            .Then(new(found.ReviewReason))
            .Then(found.Method is null ? default : NoOpCalls.Check(entry, guard));
        return state.IsStale ? null : found with { ReviewReason = state.ReviewReason };
    }

    private static bool CanMoveText(RedundantGuard found)
    {
        var root = found.Guard.Syntax.SyntaxTree.GetRoot();
        if (found is not { Branch.Syntax: { } branch, Statement.Syntax: { } statement })
        {
            return !Directives.AreInside(root, found.Test.Syntax.Span);
        }

        var extent = TextSpan.FromBounds(branch.SpanStart, Math.Max(branch.Span.End, statement.Span.End));
        return !Directives.AreInside(root, extent)
            && !LookupSite.LeavesContext(statement, branch)
            && !LookupSite.LeavesContext(found.Guard.Syntax, branch);
    }

    /// <summary><c>set.Contains(x) &amp;&amp; set.Remove(x)</c>, and the same with <c>?:</c>.</summary>
    private static RedundantGuard? InExpression(IInvocationOperation guard, Entry entry)
    {
        var (test, isNegated) = LookupSite.WithNegations(guard);
        var action = test.Parent switch
        {
            IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd } chain when chain.LeftOperand == test =>
                chain.RightOperand,
            IConditionalOperation { WhenFalse.ConstantValue.Value: false } choice when choice.Condition == test =>
                choice.WhenTrue,
            _ => null,
        };
        string method = isNegated ? "Add" : "Remove";
        return guard.Arguments.Length == 1 && ReportsSuccess(action, entry, method)
            ? new(guard, entry, action!, method) { Test = test.Parent! }
            : null;
    }

    private static RedundantGuard? InBranch(
        IInvocationOperation guard, Entry entry, RuleContext context, List<IOperation> replacedReads)
    {
        var (test, isNegated) = LookupSite.WithNegations(guard);
        foreach (bool result in new[] { true, false })
        {
            if (BranchDecidedBy(test, result) is not { } branch)
            {
                continue;
            }

            var statements = LookupSite.StatementsAfter(branch, result);
            for (int i = 0; i < statements.Count; i++)
            {
                if (ActionIn(statements[i], guard, entry, isPresent: result != isNegated, context) is { } found)
                {
                    found = found with { Test = test, IsNegated = !result, Branch = branch, Statement = statements[i] };
                    return Hoisting.Check(found, statements.GetRange(0, i), replacedReads);
                }
            }
        }

        return null;
    }

    /// <summary>
    /// The <c>if</c> whose condition has <paramref name="result"/> exactly when the test runs and has it. That holds
    /// for the last operand of a chain: of <c>&amp;&amp;</c> for true, and of <c>||</c> for false.
    /// </summary>
    private static IConditionalOperation? BranchDecidedBy(IOperation test, bool result)
    {
        var kind = result ? BinaryOperatorKind.ConditionalAnd : BinaryOperatorKind.ConditionalOr;
        while (test.Parent is IBinaryOperation { OperatorMethod: null } chain
            && chain.OperatorKind == kind
            && chain.RightOperand == test)
        {
            test = chain;
        }

        return test.Parent is IConditionalOperation { Syntax: IfStatementSyntax } branch && branch.Condition == test
            ? branch
            : null;
    }

    private static bool ReportsSuccess(IOperation? action, Entry entry, string method) =>
        action is IInvocationOperation { Arguments.Length: 1, Type.SpecialType: SpecialType.System_Boolean }
        && entry.IsCall(action, method);

    private static RedundantGuard? ActionIn(
        IOperation statement, IInvocationOperation guard, Entry entry, bool isPresent, RuleContext context)
    {
        var action = statement is IReturnOperation { Kind: OperationKind.Return } exit
            ? exit.ReturnedValue
            : Entry.Action(statement);
        string method = isPresent ? "Remove" : "Add";
        if (guard.Arguments.For(1) is { } output and not IDiscardOperation)
        {
            return isPresent && ReportsSuccess(action, entry, method) && RemoveCanSet(output, guard, entry, context)
                ? new(guard, entry, action!, method) { Output = output.Parent!.Syntax }
                : null;
        }

        if (ReportsSuccess(action, entry, method))
        {
            return new(guard, entry, action!, method);
        }

        return isPresent || action is null ? null : AsTryAdd(statement, action, guard, entry, context);
    }

    private static bool RemoveCanSet(IOperation output, IOperation guard, Entry entry, RuleContext context) =>
        output is IDeclarationExpressionOperation or ILocalReferenceOperation
        && entry.RemovesWithValue(guard.Syntax, context)
        && new EntryWatch(entry).OfNames(guard).IsProven;

    private static RedundantGuard? AsTryAdd(
        IOperation statement, IOperation action, IInvocationOperation guard, Entry entry, RuleContext context)
    {
        var value = entry.IsCall(action, "TryAdd") && action is IInvocationOperation { Arguments.Length: 2 } call
            ? call.Arguments.For(1)
            : entry.AsStore(statement)?.Value;
        if (value is null || !entry.HasTryAdd(guard.Syntax, context))
        {
            return null;
        }

        // The value will be evaluated first, and also when the key is present.
        var effects = Effects.Of(value);
        if (!effects.IsPure || value.Has(IsCostly))
        {
            return null;
        }

        return new(guard, entry, action, "TryAdd")
        {
            Value = value,
            ReviewReason = EntryFailures.BeforeLookup(effects, entry, guard) is { } step
                ? $"{step.Quote()} may throw, and would also run when the key is present"
                : null,
        };
    }

    /// <summary>Whether making the value each time may cost more than the lookup that is saved.</summary>
    private static bool IsCostly(IOperation step) => step switch
    {
        { ConstantValue.HasValue: true } => false,
        IInvocationOperation call => KnownApis.Classify(call.TargetMethod) != ApiEffect.None,
        IConversionOperation conversion => conversion.GetConversion().IsBoxing,
        IObjectCreationOperation or IBinaryOperation => step.Type is { IsReferenceType: true },
        IPropertyReferenceOperation => Entry.Of(step) is not null,
        IArrayCreationOperation or IDelegateCreationOperation or IInterpolatedStringOperation => true,
        _ => step is IAnonymousObjectCreationOperation or { Syntax: CollectionExpressionSyntax },
    };
}
