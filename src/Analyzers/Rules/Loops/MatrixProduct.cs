namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Finds the textbook i-j-k matrix product, whose innermost loop walks down a column of the right operand.</summary>
internal static class MatrixProduct
{
    public static ColumnOrder? Match(Loop rows)
    {
        if (Nest.OnlyLoopIn(rows) is not { Statements: { Length: >= 1 and <= 3 } steps } columns
            || steps[steps.Length == 1 ? 0 : 1] is not IForLoopOperation innermost || Loop.Of(innermost) is not { Statements.Length: 1 } terms
            || terms.Statements[0] is not IExpressionStatementOperation { Operation: var update } || Addition(update) is not var (sum, term)
            || term.WithoutImplicitConversions() is not IBinaryOperation { OperatorKind: BinaryOperatorKind.Multiply } product
            || Operand(product.LeftOperand) is not { } left || Operand(product.RightOperand) is not { } right
            || !new[] { rows, columns, terms }.All(Nest.HasPlainHeader))
        {
            return null;
        }

        var cell = Element.Of(steps.Length == 3 ? Store(steps[2]) is { } last && Expressions.AreSame(last.Value, sum) ? last.Target : null : sum);
        var zero = steps.Length == 1 ? null : StartOf(sum, steps[0]);
        (left, right) = IsAt(left, rows, terms) ? (left, right) : (right, left);
        if (cell is null || !IsAt(cell, rows, columns) || !IsAt(left, rows, terms) || !IsAt(right, terms, columns)
            || (steps.Length > 1 && (zero?.WithoutImplicitConversions().ConstantValue.Value is not (0 or 0L or 0f or 0d or 0m) || update is not ICompoundAssignmentOperation))
            || (steps.Length == 3 && sum is not ILocalReferenceOperation) || Expressions.AreSame(cell.Buffer, left.Buffer) || Expressions.AreSame(cell.Buffer, right.Buffer)
            || new[] { columns, terms }.Any(loop => loop.IsShort || !loop.Index!.IsDeclaredInHeader || !columns.IsFixed(loop.Index.Start!) || !columns.IsFixed(loop.Test!.Bound))
            || (steps.Length == 3 && !columns.DeclaresInRound(sum.Variable()) && columns.IsReadAfterwards(sum.Variable()!)) || !ColumnOrderMatcher.KeepsItsNames(columns, [terms]))
        {
            return null;
        }

        string order = string.Join("-", new[] { rows, terms, columns }.Select(loop => loop.Index!.Variable.Name));
        bool mayAlias = Aliasing.MayAlias(cell.Buffer, left.Buffer) || Aliasing.MayAlias(cell.Buffer, right.Buffer);
        return new(rows, columns, terms, $"Multiply in {order} order to walk {right.Buffer.Quote()} row by row")
        {
            Product = zero is null ? null : new(sum, cell, zero, IsUntouched(cell, rows)),
            Doubt = mayAlias ? $"{cell.Buffer.Quote()} must not be one of the operands, and an exception would leave other cells written" : "operands of the wrong shape would throw at another point",
        };
    }

    private static (IOperation Sum, IOperation Term)? Addition(IOperation update) => update switch
    {
        ICompoundAssignmentOperation { OperatorKind: BinaryOperatorKind.Add } add => (add.Target, add.Value),
        ISimpleAssignmentOperation { Value: IBinaryOperation { OperatorKind: BinaryOperatorKind.Add } add } store when Expressions.AreSame(store.Target, add.LeftOperand) => (store.Target, add.RightOperand),
        _ => null,
    };

    private static Element? Operand(IOperation factor) => Element.Of(factor is IConversionOperation { OperatorMethod: null } cast ? cast.Operand : factor);

    private static ISimpleAssignmentOperation? Store(IOperation statement) => (statement as IExpressionStatementOperation)?.Operation as ISimpleAssignmentOperation;

    private static IOperation? StartOf(IOperation sum, IOperation statement) =>
        Store(statement) is { } store ? Expressions.AreSame(store.Target, sum) ? store.Value : null
        : statement.Descendants().OfType<IVariableDeclaratorOperation>().ToList() is { Count: 1 } declared && declared[0].Symbol.IsSameAs(sum.Variable()) ? declared[0].Initializer?.Value
        : null;

    private static bool IsAt(Element element, Loop row, Loop column) =>
        element.Indices.Length == 2 && row.Index!.Variable.IsSameAs(element.Indices[0].Variable()) && column.Index!.Variable.IsSameAs(element.Indices[1].Variable());

    /// <summary>Whether the array is new, and nothing has used its elements when the product starts.</summary>
    private static bool IsUntouched(Element cell, Loop rows) =>
        cell.Buffer is ILocalReferenceOperation { Local: var local } && Body.Of(cell.Buffer) is var body && body.IsUnshared(local)
        && rows.Operation.Parent is IBlockOperation block && block.Locals.Contains(local, SymbolEqualityComparer.Default)
        && body.OnlyValue(local)?.WithoutImplicitConversions() is IArrayCreationOperation { Initializer: null }
        && body.References(local).All(use => use.Syntax.SpanStart > rows.Syntax.SpanStart || (use.Parent is { } user && Failures.OnlyDereferenced(user) is not null));
}
