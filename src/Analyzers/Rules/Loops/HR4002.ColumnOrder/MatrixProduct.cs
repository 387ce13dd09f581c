namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Finds the textbook i-j-k matrix product, whose innermost loop walks down a column.</summary>
internal static class MatrixProduct
{
    public static ColumnOrder? Match(Loop rows)
    {
        // The k loop stands alone, or after `sum = 0` and perhaps before `cell = sum`.
        if (Nest.OnlyLoopIn(rows) is not { Statements: { Length: >= 1 and <= 3 } steps } columns
            || Loop.Of(steps[Math.Min(1, steps.Length - 1)]) is not { Statements.Length: 1 } terms
            || !new[] { rows, columns, terms }.All(Nest.HasPlainHeader))
        {
            return null;
        }

        var addition = SelfUpdate.ReadAnyOperator((terms.Statements[0] as IExpressionStatementOperation)?.Operation);
        if (addition is not { Kind: BinaryOperatorKind.Add } || Factors(addition.Operand) is not var (left, right))
        {
            return null;
        }

        (left, right) = IsAt(left, rows, terms) ? (left, right) : (right, left);
        if (!IsAt(left, rows, terms) || !IsAt(right, terms, columns) || !MaySwap(columns, terms))
        {
            return null;
        }

        if (CellOf(addition.Target, columns) is not { } cell || !IsAt(cell, rows, columns))
        {
            return null;
        }

        IOperation[] operands = [left.Buffer, right.Buffer];
        var zero = steps.Length == 1 ? null : ZeroOf(addition, steps[0]);
        if ((steps.Length > 1 && zero is null) || operands.Any(operand => Expressions.AreSame(cell.Buffer, operand)))
        {
            return null;
        }

        string order = string.Join("-", new[] { rows, terms, columns }.Select(Nest.NameOf));
        return new(rows, columns, terms, $"Multiply in {order} order", right.Buffer)
        {
            Product = zero is null ? null : new(addition.Target, cell, zero, IsUntouched(cell, rows)),
            ReviewReason = operands.Any(operand => Aliasing.MayAlias(cell.Buffer, operand))
                ? $"{cell.Buffer.Quote()} must not be one of the operands, "
                    + "and an exception would leave other cells written"
                : "operands of the wrong shape would throw at another point",
        };
    }

    private static (Element Left, Element Right)? Factors(IOperation? term) =>
        term?.WithoutImplicitConversions() is IBinaryOperation { OperatorKind: BinaryOperatorKind.Multiply } product
        && Factor(product.LeftOperand) is { } left
        && Factor(product.RightOperand) is { } right
            ? (left, right)
            : null;

    private static Element? Factor(IOperation factor) =>
        Element.Of(factor is IConversionOperation { OperatorMethod: null } cast ? cast.Operand : factor);

    private static bool IsAt(Element element, Loop row, Loop column) =>
        element.Indices.Length == 2 && row.Index!.Is(element.Indices[0]) && column.Index!.Is(element.Indices[1]);

    private static bool MaySwap(Loop columns, Loop terms) =>
        new[] { columns, terms }.All(loop =>
            loop is { IsShort: false, Index.IsDeclaredInHeader: true }
            && Nest.LimitsOf(loop).All(columns.IsLoopInvariant))
        && new Nest([columns, terms]).KeepsItsNames();

    private static ISimpleAssignmentOperation? Store(IOperation statement) =>
        (statement as IExpressionStatementOperation)?.Operation as ISimpleAssignmentOperation;

    /// <summary>The element that gets the sum: the sum itself, or where a third statement stores it.</summary>
    private static Element? CellOf(IOperation sum, Loop columns)
    {
        if (columns.Statements.Length < 3)
        {
            return Element.Of(sum);
        }

        // The fix no longer sets the local.
        if (sum is not ILocalReferenceOperation || columns.IsReadAfterwards(sum))
        {
            return null;
        }

        return Store(columns.Statements[2]) is { } last && Expressions.AreSame(last.Value, sum)
            ? Element.Of(last.Target)
            : null;
    }

    /// <summary>
    /// The zero that a statement starts the sum with, if the fix can put the cell in the sum's place.
    /// </summary>
    private static IOperation? ZeroOf(SelfUpdate addition, IOperation statement)
    {
        var start = statement.Declarators() is { Length: 1 } only ? StartOf(addition.Target, only[0]) : null;
        bool isZero = start?.WithoutImplicitConversions().ConstantValue.Value is 0 or 0L or 0f or 0d or 0m;
        return isZero && !addition.IsSpelledOut ? start : null;
    }

    private static IOperation? StartOf(IOperation sum, IOperation step) => step switch
    {
        IVariableDeclaratorOperation declarator when declarator.Symbol.IsSameAs(sum.Variable()) =>
            declarator.Initializer?.Value,
        _ when Store(step) is { } store && Expressions.AreSame(store.Target, sum) => store.Value,
        _ => null,
    };

    /// <summary>Whether the array is new, and nothing has used its elements when the product starts.</summary>
    private static bool IsUntouched(Element cell, Loop rows)
    {
        // In an outer block, the array may have been through the product before.
        if (cell.Buffer is not ILocalReferenceOperation { Local: var local }
            || (rows.Operation.Parent as IBlockOperation)?.Locals.Include(local) != true)
        {
            return false;
        }

        var body = Body.Of(cell.Buffer);
        return body.IsUnshared(local)
            && Buffers.Origin(cell.Buffer) is IArrayCreationOperation { Initializer: null }
            && body.References(local)
                .Where(use => use.Syntax.SpanStart < rows.Syntax.SpanStart)
                .All(use => Failures.OnlyDereferenced(use.Parent!) is not null);
    }
}
