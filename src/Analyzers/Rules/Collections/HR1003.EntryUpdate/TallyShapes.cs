namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The ways in which people write a tally, and those in which the other dictionary rules leave it.</summary>
/// <param name="copy">The variable that holds the entry's old value, or zero if it had none.</param>
internal sealed class TallyShapes(Lookup lookup, ISymbol? copy)
{
    private readonly Entry _entry = lookup.Entry;

    public static Tally? Find(Lookup lookup) => new TallyShapes(lookup, lookup.Output.Variable()).Find();

    private Tally? Find()
    {
        var statement = lookup.Statement;
        if (statement is IConditionalOperation branch && Arms(branch) is { } arms)
        {
            return InBranches(arms.Present, arms.Missing);
        }

        // d.TryGetValue(k, out var v); or d.TryAdd(k, 0);
        if (Entry.Action(statement) == lookup.Call)
        {
            bool startsAtZero = lookup.Method == Lookup.TryGetValue
                || (lookup.Method == Lookup.TryAdd && Updates.IsZero(lookup.Argument));
            return startsAtZero ? WithNextStatement() : null;
        }

        // int v = d.GetValueOrDefault(k);
        if (statement.Declarators() is { Length: 1 } declared
            && declared[0] is IVariableDeclaratorOperation { Initializer.Value: var value } declarator)
        {
            return IsOldOrZero(value) ? new TallyShapes(lookup, declarator.Symbol).WithNextStatement() : null;
        }

        // d[k] = d.GetValueOrDefault(k) + n;
        return _entry.AsStore(statement) is { IsAdd: false } store && InValue(store.Value) is { } step
            ? new(lookup, Next: null, step)
            : null;
    }

    private Tally? InBranches(IOperation? present, IOperation? missing)
    {
        // if (!d.ContainsKey(k)) d[k] = 0;
        if (present is null)
        {
            var steps = missing.Statements();
            return lookup.Method != Lookup.TryAdd && !steps.IsEmpty && steps.All(SetsZero) ? WithNextStatement() : null;
        }

        // if (d.ContainsKey(k)) d[k] += n; else d[k] = n;
        var seed = _entry.AsStore(OnlyStatement(missing))?.Value;
        if (lookup.Method == Lookup.TryAdd)
        {
            seed = missing is null ? lookup.Argument : null;
        }

        return InStatement(OnlyStatement(present)) is { } step && IsStepFromZero(seed, step)
            ? new(lookup, Next: null, step)
            : null;
    }

    private Tally? WithNextStatement()
    {
        if (LookupSite.Following(lookup.Statement).FirstOrDefault() is not { } next)
        {
            return null;
        }

        // Unless the lookup has added the entry, reading the indexer throws for a missing key.
        bool readsIndexer = next.Descendants().Count(_entry.IsIndexer) > 1
            || Updates.Read(Entry.Action(next)) is not null;
        return (lookup.Stores || !readsIndexer) && InStatement(next) is { } step ? new(lookup, next, step) : null;
    }

    private bool SetsZero(IOperation statement)
    {
        if (_entry.AsStore(statement) is { } store)
        {
            return (Updates.IsZero(store.Value) || IsCopy(store.Value)) && !LookupSite.Following(statement).Any();
        }

        return Entry.Action(statement) is ISimpleAssignmentOperation assignment
            && IsCopy(assignment.Target)
            && Updates.IsZero(assignment.Value);
    }

    /// <summary>Whether a new entry starts with what the step makes of zero.</summary>
    private bool IsStepFromZero(IOperation? seed, TallyStep step)
    {
        if (seed is null || step.Operator != "+")
        {
            return false;
        }

        long? constant = seed.WithoutImplicitConversions().IntegerConstant();
        if (step.Amount is null)
        {
            return constant == 1;
        }

        // Adding to zero changes -0.0.
        return Expressions.AreSame(seed, step.Amount) && (_entry.ValueType.IsInteger() || constant is not null);
    }

    private bool IsCopy(IOperation value) => copy is not null && copy.IsSameAs(value.Variable());

    private bool IsOld(IOperation value) => IsCopy(value) || _entry.IsIndexer(value);

    private bool IsOldOrZero(IOperation value)
    {
        if (value == lookup.Call)
        {
            return lookup.Method == Lookup.GetValueOrDefault
                && (lookup.Argument is null || Updates.IsZero(lookup.Argument));
        }

        return Arms(value) is ({ } present, { } missing) && IsOld(present) && Updates.IsZero(missing);
    }

    /// <summary>The branches of an <c>if</c> or <c>?:</c> whose whole condition is the lookup.</summary>
    private (IOperation? Present, IOperation? Missing)? Arms(IOperation value)
    {
        var (test, whenFound) = lookup.Condition;
        if (value is not IConditionalOperation choice || choice.Condition != test)
        {
            return null;
        }

        // As a value, TryAdd's result says nothing of what it has added, and that of GetValueOrDefault is no test.
        if (lookup.Method == Lookup.GetValueOrDefault || (lookup.Method == Lookup.TryAdd && choice.Type is not null))
        {
            return null;
        }

        return whenFound ? (choice.WhenTrue, choice.WhenFalse) : (choice.WhenFalse, choice.WhenTrue);
    }

    private TallyStep? InValue(IOperation value)
    {
        if (Arms(value) is not ({ } present, { } missing))
        {
            return InSum(value, IsOldOrZero);
        }

        return InSum(present, IsOld) is { } step && IsStepFromZero(missing, step) ? step : null;
    }

    private TallyStep? InStatement(IOperation? statement)
    {
        if (Updates.Read(Entry.Action(statement)) is { } update)
        {
            return update.OperatorMethod is null && _entry.IsIndexer(update.Target)
                ? new(update.Symbol(), update.Operand, update.IsChecked)
                : null;
        }

        return _entry.AsStore(statement) is { IsAdd: false } store ? InSum(store.Value, IsOld) : null;
    }

    private static TallyStep? InSum(IOperation value, Func<IOperation, bool> isOld)
    {
        // d[k] = ++v;
        if (Updates.Read(value) is { Operand: null } unit && unit.Target.Variable() is not null && isOld(unit.Target))
        {
            return new(unit.Symbol(), Amount: null, unit.IsChecked);
        }

        if (value is not IBinaryOperation { OperatorMethod: null, Syntax: BinaryExpressionSyntax syntax } sum)
        {
            return null;
        }

        if (isOld(sum.LeftOperand))
        {
            return new(syntax.OperatorToken.Text, sum.RightOperand, sum.IsChecked);
        }

        return sum.OperatorKind == BinaryOperatorKind.Add
            && isOld(sum.RightOperand)
            && Effects.Of(sum.LeftOperand).IsHarmless
            ? new("+", sum.LeftOperand, sum.IsChecked)
            : null;
    }

    private static IOperation? OnlyStatement(IOperation? branch) =>
        branch.Statements() is { Length: 1 } statements ? statements[0] : null;
}
