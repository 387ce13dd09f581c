namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The ways in which people write a tally, and those in which the other dictionary rules leave it.</summary>
internal sealed class TallyShapes(Lookup lookup)
{
    private readonly Entry _entry = lookup.Entry;
    private ISymbol? _old = lookup.Output.Variable();

    /// <summary>Zero in every bit, which <c>-0.0</c> and <c>0.00m</c> are not.</summary>
    public static bool IsZero(IOperation? value) => value?.ConstantValue.Value switch
    {
        double number => BitConverter.DoubleToInt64Bits(number) == 0,
        float number => BitConverter.DoubleToInt64Bits(number) == 0,
        decimal number => decimal.GetBits(number).All(bits => bits == 0),
        _ => value.IntegerConstant() == 0,
    };

    public Tally? Find()
    {
        var statement = lookup.Statement;
        var (test, isNegated) = Calls.WithNegations(lookup.Call);
        if (statement is IConditionalOperation branch && branch.Condition == test)
        {
            var (present, missing) = isNegated != (lookup.Method == "TryAdd") ? (branch.WhenFalse, branch.WhenTrue) : (branch.WhenTrue, branch.WhenFalse);
            if (present is null)
            {
                return lookup.Method != "TryAdd" && missing.Statements() is { IsEmpty: false } seeds && seeds.All(SetsZero) ? WithNext() : null;
            }

            var seed = lookup.Method == "TryAdd" ? (missing is null ? lookup.Argument : null) : _entry.AsStore(Only(missing))?.Value;
            return InStatement(Only(present)) is { } step && IsFirst(seed, step) ? new(lookup, null, step) : null;
        }

        if (Entry.Action(statement) == lookup.Call)
        {
            return lookup.Method == "TryGetValue" || (lookup.Method == "TryAdd" && IsZero(lookup.Argument)) ? WithNext() : null;
        }

        if (statement.Syntax is LocalDeclarationStatementSyntax { Declaration.Variables.Count: 1 }
            && statement.Descendants().OfType<IVariableDeclaratorOperation>().First() is { Initializer.Value: var value } declarator && IsOldOrZero(value))
        {
            _old = declarator.Symbol;
            return WithNext();
        }

        return _entry.AsStore(statement) is { IsAdd: false } store && InValue(store.Value) is { } change ? new(lookup, null, change) : null;
    }

    private static IOperation? Only(IOperation? branch) => branch.Statements() is { Length: 1 } statements ? statements[0] : null;

    private static TallyStep NewStep(string symbol, IOperation? amount, bool isChecked) =>
        new(symbol, amount, symbol is not ("+" or "|" or "^" or "-") || (symbol == "-" && isChecked));

    private Tally? WithNext()
    {
        var next = Calls.Following(lookup.Statement).FirstOrDefault();
        bool needsEntry = next?.Descendants().Count(_entry.IsIndexer) > 1 || Update.Of(Entry.Action(next)) is not null;
        return (lookup.Stores || !needsEntry) && InStatement(next) is { } step ? new(lookup, next, step) : null;
    }

    private bool SetsZero(IOperation statement) =>
        _entry.AsStore(statement) is { } store
            ? (IsZero(store.Value) || IsVariable(store.Value)) && !Calls.Following(statement).Any()
            : Entry.Action(statement) is ISimpleAssignmentOperation assignment && IsVariable(assignment.Target) && IsZero(assignment.Value);

    /// <summary>Whether a new entry starts with what the step makes of zero. Adding to zero changes <c>-0.0</c>.</summary>
    private bool IsFirst(IOperation? seed, TallyStep step) =>
        seed is not null && step.Operator == "+" && (step.Amount is null
            ? seed.WithoutImplicitConversions().IntegerConstant() == 1
            : Expressions.AreSame(seed, step.Amount) && (_entry.ValueType.IsInteger() || seed.WithoutImplicitConversions().IntegerConstant() is not null));

    private bool IsVariable(IOperation value) => _old is not null && _old.IsSameAs(value.Variable());

    private bool IsOld(IOperation value) => IsVariable(value) || _entry.IsIndexer(value);

    private bool IsOldOrZero(IOperation value) =>
        value == lookup.Call
            ? lookup.Method == "GetValueOrDefault" && (lookup.Argument is null || IsZero(lookup.Argument))
            : Arms(value) is var (present, missing) && IsOld(present) && IsZero(missing);

    private (IOperation Present, IOperation Missing)? Arms(IOperation value) =>
        lookup.Method != "TryAdd" && value is IConditionalOperation { WhenFalse: { } other } choice && Calls.WithNegations(lookup.Call) is var (test, isNegated) && choice.Condition == test
            ? isNegated ? (other, choice.WhenTrue) : (choice.WhenTrue, other)
            : null;

    private TallyStep? InValue(IOperation value) =>
        Arms(value) is var (present, missing) ? (InSum(present, IsOld) is { } step && IsFirst(missing, step) ? step : null) : InSum(value, IsOldOrZero);

    private TallyStep? InStatement(IOperation? statement)
    {
        if (Update.Of(Entry.Action(statement)) is not { } update)
        {
            return _entry.AsStore(statement) is { IsAdd: false } store ? InSum(store.Value, IsOld) : null;
        }

        bool isChecked = update.Operation is ICompoundAssignmentOperation { IsChecked: true } or IIncrementOrDecrementOperation { IsChecked: true };
        return _entry.IsIndexer(update.Target) && update.Operation is not ICompoundAssignmentOperation { OperatorMethod: not null }
            ? NewStep(update.Operator, update.Amount, isChecked)
            : null;
    }

    private static TallyStep? InSum(IOperation value, Func<IOperation, bool> isOld) =>
        value is IBinaryOperation { OperatorMethod: null, Syntax: BinaryExpressionSyntax syntax } sum
        && (isOld(sum.LeftOperand) || (sum.OperatorKind == BinaryOperatorKind.Add && isOld(sum.RightOperand) && Effects.Of(sum.LeftOperand).IsHarmless))
            ? NewStep(syntax.OperatorToken.Text, isOld(sum.LeftOperand) ? sum.RightOperand : sum.LeftOperand, sum.IsChecked)
            : null;
}
