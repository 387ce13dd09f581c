namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RedundantGuardAnalyzer() : OperationAnalyzer(Catalog.RedundantGuard, OperationKind.Invocation)
{
    protected override string[] Methods => RedundantGuard.Lookups;

    protected override Finding? Match(IOperation operation, RuleContext context) => RedundantGuard.Match((IInvocationOperation)operation, context);
}

/// <summary>A lookup that only decides whether to add or remove, which the collection can decide by itself.</summary>
/// <param name="Action">The guarded call, or the guarded store to the indexer.</param>
/// <param name="Method">What does both jobs: <c>Add</c>, <c>Remove</c> or <c>TryAdd</c>, or null for the indexer.</param>
/// <param name="Argument">What that method takes after the key.</param>
internal sealed record RedundantGuard(IInvocationOperation Guard, Entry Entry, IOperation Action, string? Method, SyntaxNode? Argument)
    : Finding(Guard.Syntax.GetLocation(), $"Drop this lookup: {Method ?? "the indexer"} makes the same one")
{
    public static readonly string[] Lookups = ["Contains", "ContainsKey", "TryGetValue"];

    /// <summary>The guard with the negations around it, which the call replaces.</summary>
    public IOperation Test { get; init; } = Guard;

    /// <summary>Whether the action runs when <see cref="Test"/> is false.</summary>
    public bool IsNegated { get; init; }

    /// <summary>The <c>if</c> whose condition ends in <see cref="Test"/>. Null if that is the whole expression, action included.</summary>
    public IConditionalOperation? Branch { get; init; }

    /// <summary>The statement that holds the action.</summary>
    public IOperation? Statement { get; init; }

    public static RedundantGuard? Match(IInvocationOperation call, RuleContext context) =>
        Find(call, context, []) is { } found
        && !(Neighbours.IsOn(Catalog.DoubleLookup, call, context) && DoubleLookup.Match(call, context) is { IsProven: true })
        && !(Neighbours.IsOn(Catalog.EntryUpdate, call, context) && EntryUpdate.Match(call, context) is { IsProven: true })
            ? found
            : null;

    /// <param name="answered">Reads of the entry that will not stay, because the lookup will give their value.</param>
    public static RedundantGuard? Find(IInvocationOperation call, RuleContext context, List<IOperation> answered)
    {
        if (!Lookups.Contains(call.TargetMethod.Name) || Entry.Of(call) is not { } entry
            || call.Syntax is not InvocationExpressionSyntax { Expression: not MemberBindingExpressionSyntax } || call.Parent is IConditionalAccessOperation)
        {
            return null;
        }

        var (test, isNegated) = Calls.WithNegations(call);
        var found = InExpression(call, entry, test, isNegated) ?? InBranch(call, entry, test, isNegated, context, answered);
        if (found is null || Directives.AreInside(call.Syntax.SyntaxTree.GetRoot(), Extent(found)))
        {
            return null;
        }

        var operands = new EntryWatch(entry).OfOperands;
        return operands.IsStale ? null : found with { Doubt = operands.Doubt ?? found.Doubt ?? (found.Method is null ? null : IdleCalls.Doubt(entry, call)) };
    }

    /// <summary>The store in <c>if (map.ContainsKey(k)) map[k] = v; else map.Add(k, v);</c>, which is all that the statement needs.</summary>
    public static Store? Upsert(IInvocationOperation guard, Entry entry)
    {
        var (test, isNegated) = Calls.WithNegations(guard);
        return guard.TargetMethod.Name == "ContainsKey" && test.Parent is IConditionalOperation { Syntax: IfStatementSyntax } branch
            && branch.WhenTrue.Statements() is { Length: 1 } first && branch.WhenFalse.Statements() is { Length: 1 } second
            && entry.AsStore((isNegated ? second : first)[0]) is { IsAdd: false } present && entry.AsStore((isNegated ? first : second)[0]) is { } missing
            && Expressions.AreSame(present.Value, missing.Value)
                ? present
                : null;
    }

    private static TextSpan Extent(RedundantGuard found) =>
        found.Branch is { Syntax.Span: var branch } ? TextSpan.FromBounds(branch.Start, Math.Max(branch.End, found.Statement!.Syntax.Span.End)) : found.Test.Syntax.Span;

    /// <summary><c>set.Contains(x) &amp;&amp; set.Remove(x)</c>, and the same with <c>?:</c>.</summary>
    private static RedundantGuard? InExpression(IInvocationOperation guard, Entry entry, IOperation test, bool isNegated)
    {
        var action = test.Parent switch
        {
            IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd } chain when chain.LeftOperand == test => chain.RightOperand,
            IConditionalOperation { WhenFalse.ConstantValue.Value: false } choice when choice.Condition == test => choice.WhenTrue,
            _ => null,
        };
        string method = isNegated ? "Add" : "Remove";
        return guard.Arguments.Length == 1 && ReportsSuccess(action, entry, method) ? new(guard, entry, action!, method, null) { Test = test.Parent! } : null;
    }

    private static RedundantGuard? InBranch(IInvocationOperation guard, Entry entry, IOperation test, bool isNegated, RuleContext context, List<IOperation> answered)
    {
        // Only the last operand of a chain settles its result: true for &&, false for ||.
        var (condition, settles) = (test, (bool?)null);
        while (condition.Parent is IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr, OperatorMethod: null } chain
            && chain.RightOperand == condition && (chain.OperatorKind == BinaryOperatorKind.ConditionalAnd) is var isAnd && settles != !isAnd)
        {
            (condition, settles) = (chain, isAnd);
        }

        if (condition.Parent is not IConditionalOperation { Syntax: IfStatementSyntax } branch || branch.Condition != condition)
        {
            return null;
        }

        if (Upsert(guard, entry) is { } store)
        {
            var state = new EntryWatch(entry).Of(store.Value);
            return state.IsStale ? null : new(guard, entry, Entry.Action(store.Statement)!, null, null) { Branch = branch, Statement = store.Statement, Doubt = state.Doubt };
        }

        foreach (bool result in settles is { } only ? [only] : new[] { true, false })
        {
            var statements = Calls.StatementsAfter(branch, result);
            for (int i = 0; i < statements.Count; i++)
            {
                if (ActionIn(statements[i], guard, entry, isPresent: result != isNegated, context) is { } found)
                {
                    return Hoisted(found with { Test = test, IsNegated = !result, Branch = branch, Statement = statements[i] }, statements.GetRange(0, i), answered);
                }
            }
        }

        return null;
    }

    private static bool ReportsSuccess(IOperation? action, Entry entry, string method) =>
        action is IInvocationOperation { Arguments.Length: 1, Type.SpecialType: SpecialType.System_Boolean } && entry.IsCall(action, method);

    private static RedundantGuard? ActionIn(IOperation statement, IInvocationOperation guard, Entry entry, bool isPresent, RuleContext context)
    {
        var action = statement is IReturnOperation { Kind: OperationKind.Return } exit ? exit.ReturnedValue : Entry.Action(statement);
        var output = guard.Arguments.For(1) is { } value and not IDiscardOperation ? value : null;
        string method = isPresent ? "Remove" : "Add";
        if (ReportsSuccess(action, entry, method))
        {
            bool takesValue = isPresent && output is IDeclarationExpressionOperation or ILocalReferenceOperation && entry.RemovesWithValue(guard.Syntax, context)
                && new EntryWatch(entry).OfNames(guard).Doubt is null;
            return output is null || takesValue ? new(guard, entry, action!, method, output?.Parent!.Syntax) : null;
        }

        var stored = entry.IsCall(action, "TryAdd") && action is IInvocationOperation { Arguments.Length: 2 } call ? call.Arguments.For(1) : entry.AsStore(statement)?.Value;
        if (isPresent || output is not null || stored is null || !entry.HasTryAdd(guard.Syntax, context)
            || stored.Has(IsCostly) || Effects.Of(stored) is not { IsPure: true } effects)
        {
            return null;
        }

        return new(guard, entry, action!, "TryAdd", stored.Written())
        {
            Doubt = Throwing.First(effects, entry, guard) is { } step ? $"{step.Quote()} may throw, and would also run when the key is present" : null,
        };
    }

    /// <summary>Whether making the value each time, and not only when it is needed, may cost more than the lookup.</summary>
    private static bool IsCostly(IOperation step) => !step.ConstantValue.HasValue && step switch
    {
        IInvocationOperation call => KnownApis.Classify(call.TargetMethod) != ApiEffect.None,
        IConversionOperation conversion => conversion.GetConversion().IsBoxing,
        IObjectCreationOperation or IBinaryOperation => step.Type is { IsReferenceType: true },
        IPropertyReferenceOperation => Entry.Of(step) is not null,
        _ => step is IArrayCreationOperation or IDelegateCreationOperation or IInterpolatedStringOperation or IAnonymousObjectCreationOperation
            || step.Syntax is CollectionExpressionSyntax,
    };

    /// <summary>Checks that the action may move up past the statements that come before it.</summary>
    private static RedundantGuard? Hoisted(RedundantGuard found, List<IOperation> earlier, List<IOperation> answered)
    {
        var entry = found.Entry;
        var watch = new EntryWatch(entry);
        var value = found.Method == "TryAdd" ? entry.AsStore(found.Statement)?.Value ?? ((IInvocationOperation)found.Action).Arguments.For(1) : null;
        string? doubt = found.Doubt;
        foreach (var statement in earlier)
        {
            var effects = entry.OtherEffects(statement);
            var state = watch.Of(statement);
            if (state.IsStale || effects.Jumps.Count > 0 || effects.Suspensions.Count > 0
                || statement is ILabeledOperation or ILocalFunctionOperation or ILoopOperation
                || statement.HasBelow(step => entry.IsIndexer(step) && !answered.Contains(step))
                || effects.Reads.Any(read => Expressions.AreSame(read.Container, entry.Collection))
                || (value is not null && (effects.Changing(value) is not null || value.Has(step => IsDeclaredIn(step, statement)))))
            {
                return null;
            }

            doubt ??= state.Doubt
                ?? (entry.IsSeenBy(effects) ? $"{statement.Quote()} may look at the collection before it changes" : null)
                ?? (Throwing.First(effects, entry, found.Guard) is { } step ? $"{step.Quote()} may throw before the collection changes" : null);
        }

        return found with { Doubt = doubt };
    }

    private static bool IsDeclaredIn(IOperation step, IOperation statement) =>
        step is ILocalReferenceOperation { Local.Locations: { IsEmpty: false } places } && statement.Syntax.Span.Contains(places[0].SourceSpan);
}
