namespace Headroom.Analyzers.Analysis;

/// <summary>An <c>int</c> local or parameter that a loop changes in one place, by a constant, once in every full round.</summary>
/// <param name="Reference">The variable as <paramref name="Update"/> names it.</param>
/// <param name="Update">The <c>i++</c>, <c>i -= 2</c> or <c>i = i + 1</c>.</param>
/// <param name="IsEmbedded">Whether the update is an index, as in <c>a[p++]</c>, and the loop's only use of the variable. Other updates end the round.</param>
internal sealed record Induction(ISymbol Variable, IOperation Reference, int Step, IOperation Update, bool IsEmbedded)
{
    /// <summary>What the header or an earlier statement of the block sets it to, if that still gives its value on entry.</summary>
    public IOperation? Start { get; init; }

    /// <summary>Whether <see cref="Start"/> stands in the header of a <c>for</c>, so that it goes when the loop goes.</summary>
    public bool StartsInHeader { get; init; }

    /// <summary>Whether the header of a <c>for</c> declares it.</summary>
    public bool IsDeclaredInHeader { get; init; }

    /// <summary>Its value on entry. If nothing is known of that, the variable stands for it.</summary>
    public Linear First => Linear.Of(Start) ?? Linear.Of(new Quantity(Reference));

    /// <summary>The variable and the amount, if <paramref name="update"/> adds a constant to an <c>int</c> local or parameter.</summary>
    public static (IOperation Reference, int Step)? Read(IOperation update)
    {
        var (target, step) = (update is IExpressionStatementOperation statement ? statement.Operation : update) switch
        {
            IIncrementOrDecrementOperation unit => (unit.Target, unit.Kind == OperationKind.Increment ? 1 : -1),
            ICompoundAssignmentOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } add => (add.Target, add.Value.IntegerConstant()),
            ICompoundAssignmentOperation { OperatorKind: BinaryOperatorKind.Subtract, OperatorMethod: null } subtract => (subtract.Target, -subtract.Value.IntegerConstant()),
            ISimpleAssignmentOperation { Target: ILocalReferenceOperation or IParameterReferenceOperation, Value: IBinaryOperation, IsRef: false } set =>
                (set.Target, Linear.Of(set.Value) is { } sum ? (sum - Linear.Of(new Quantity(set.Target))).Value : null),
            _ => (update, (long?)null),
        };
        return step is not 0 and >= -1024 and <= 1024 && target.Variable() is not null && target.Type?.SpecialType == SpecialType.System_Int32 ? (target, (int)step) : null;
    }

    /// <summary>Fills in how the variable starts.</summary>
    public Induction StartedBefore(ILoopOperation loop)
    {
        var header = (loop as IForLoopOperation)?.Before ?? ImmutableArray<IOperation>.Empty;
        var later = new List<IOperation>();
        var result = this with { IsDeclaredInHeader = loop.Locals.Include(Variable) };
        foreach (var step in result.IsDeclaredInHeader && header.Length == 1 && header[0].Declarators() is { Length: 1 } only
            ? only
            : header.Reverse().Concat(Conditions.StatementsBefore(loop, most: 8)).SelectMany(statement => Enumerable.Reverse(statement.Declarators())))
        {
            var value = step switch
            {
                IVariableDeclaratorOperation declarator when declarator.Symbol.IsSameAs(Variable) => declarator.Initializer?.Value,
                IExpressionStatementOperation { Operation: ISimpleAssignmentOperation set } when Variable.IsSameAs(set.Target.Variable()) => set.Value,
                _ => null,
            };
            if (value is not null)
            {
                var reads = Effects.Of(value);
                bool holds = reads.IsPure && !reads.Reads.Exists(read => Variable.IsSameAs(read.Symbol))
                    && (later.Count == 0 || (Effects.Of(later) is var since && since.Changing(Reference) is null && since.Changing(reads) is null));
                return holds ? result with { Start = value, StartsInHeader = header.Any(value.IsWithin) } : result;
            }

            later.Add(step);
        }

        return result;
    }
}

internal enum LoopTestKind
{
    /// <summary><c>i &lt; n</c> counting up, or <c>i &gt; n</c> counting down.</summary>
    Exclusive,

    /// <summary><c>i &lt;= n</c> counting up, or <c>i &gt;= n</c> counting down.</summary>
    Inclusive,

    /// <summary><c>i != n</c> with a step of one. An index that starts beyond the bound runs on.</summary>
    NotEqual,
}

/// <summary>The comparison of an induction variable that ends a loop, whichever way round it is written.</summary>
/// <param name="Bound">The other operand. It may change: see <see cref="Loop.IsCounted"/>.</param>
/// <param name="Rest">What the condition goes on to test after <c>&amp;&amp;</c>, in order.</param>
internal sealed record LoopTest(IBinaryOperation Comparison, Induction Index, LoopTestKind Kind, IOperation Bound, ImmutableArray<IOperation> Rest)
{
    /// <summary>The first operand of a chain of <c>&amp;&amp;</c>, and the others in order.</summary>
    public static (IOperation? First, ImmutableArray<IOperation> Others) Conjuncts(IOperation? condition)
    {
        Stack<IOperation>? others = null;
        for (; condition is IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd, OperatorMethod: null } chain; condition = chain.LeftOperand)
        {
            (others ??= new()).Push(chain.RightOperand);
        }

        return (condition, others?.ToImmutableArray() ?? ImmutableArray<IOperation>.Empty);
    }

    public static LoopTest? Read(IOperation? condition, Func<ISymbol, Induction?> inductionOf)
    {
        var (first, rest) = Conjuncts(condition);
        return first is IBinaryOperation { OperatorMethod: null, IsLifted: false } comparison
            ? Read(comparison, comparison.LeftOperand, comparison.RightOperand, 1) ?? Read(comparison, comparison.RightOperand, comparison.LeftOperand, -1)
            : null;

        LoopTest? Read(IBinaryOperation test, IOperation variable, IOperation bound, int side)
        {
            var index = variable.Variable() is { } symbol ? inductionOf(symbol) : null;
            LoopTestKind? kind = (test.OperatorKind, index?.Step * side) switch
            {
                (BinaryOperatorKind.LessThan, > 0) or (BinaryOperatorKind.GreaterThan, < 0) => LoopTestKind.Exclusive,
                (BinaryOperatorKind.LessThanOrEqual, > 0) or (BinaryOperatorKind.GreaterThanOrEqual, < 0) => LoopTestKind.Inclusive,
                (BinaryOperatorKind.NotEquals, 1 or -1) => LoopTestKind.NotEqual,
                _ => null,
            };
            return kind is null ? null : new(test, index!, kind.Value, bound, rest);
        }
    }
}
