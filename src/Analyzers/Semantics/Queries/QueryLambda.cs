namespace Headroom.Analyzers.Semantics;

/// <summary>A lambda that an operator is given, or the clause of a query expression that stands for one.</summary>
internal sealed record QueryLambda(IAnonymousFunctionOperation Function)
{
    /// <summary>What it returns, if it does nothing else.</summary>
    public IOperation? Value =>
        Function.Body.Operations is { Length: 1 } statements && !Function.Symbol.IsAsync
            ? (statements[0] as IReturnOperation)?.ReturnedValue
            : null;

    public IParameterSymbol Item => Function.Symbol.Parameters[0];

    public IReadOnlyList<IOperation> ItemUses => Body.Of(Function).References(Item);

    /// <summary>The effects of one call, as the code around it sees them.</summary>
    public Effects Effects => Effects.Of(Function.Body).WithoutWrites(IsOwnVariable) with { Jumps = [] };

    /// <summary>Whether it cannot return true for a null item.</summary>
    public bool RejectsNull =>
        Value is { } test && ItemUses.Count > 0 && Body.Of(test).IsNeverReassigned(Item)
        && Conditions.Split(test, holds: true).Any(fact => Nullness.FollowsFrom(fact, ItemUses[0]));

    public static QueryLambda? Of(IOperation? argument) =>
        argument is IDelegateCreationOperation { Target: IAnonymousFunctionOperation function }
        && !function.Symbol.Parameters.IsEmpty
            ? new(function)
            : null;

    /// <summary>Whether both compute the same from the same places, whatever they call their item.</summary>
    public bool IsSameAs(QueryLambda other)
    {
        if (Value is not { } value || other.Value is not { } twin)
        {
            return false;
        }

        // The tokens show operators and patterns, and the operations what the names mean.
        return Words(value).SequenceEqual(other.Words(twin))
            && Steps(value).SequenceEqual(other.Steps(twin), SymbolEqualityComparer.Default)
            && Overflows(value).SequenceEqual(Overflows(twin));
    }

    private static IEnumerable<bool> Overflows(IOperation value) => value.DescendantsAndSelf().Select(part =>
        part is IBinaryOperation { IsChecked: true } or IUnaryOperation { IsChecked: true }
            or IConversionOperation { IsChecked: true });

    private IEnumerable<string> Words(IOperation value) =>
        value.Syntax.DescendantTokens().Select(token => token.ValueText == Item.Name ? "" : token.Text);

    private IEnumerable<ISymbol?> Steps(IOperation value) => value.DescendantsAndSelf()
        .Select(part => Item.IsSameAs(part.Variable()) ? part.Type : part.Variable() ?? part.Callee() ?? part.Type);

    private bool IsOwnVariable(Access write) =>
        write.Kind == AccessKind.Variable && write.Symbol!.ContainingSymbol.IsSameAs(Function.Symbol);
}
