namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Scales the numbers that stand for a vector's width, as in <c>i += 32</c>, <c>n &amp; ~31</c> and <c>n >> 5</c>. A
/// number that may be the width but is not plainly part of an index makes it give up.
/// </summary>
internal sealed class WidthConstants(WidePart part, IndexReadings readings, HashSet<long> widths)
{
    /// <summary>How many assignments an index is traced back through.</summary>
    private const int LongestTrace = 3;

    private readonly HashSet<ISymbol> _indexes = IndexVariables(part);

    private IOperation Condition => part.Kernel.Guard.Condition;

    public void Scale()
    {
        var integers = part.Operations.Where(value => value.Type.IsInteger());
        foreach (var value in integers.OrderBy(value => value.Syntax.SpanStart))
        {
            if (IsRoundedOutside(value))
            {
                part.Refuse(value.Syntax);
            }
            else if (WholeConstant(value) is { } number)
            {
                Scale(value, number, value.Nearest(outer => !IsWrapping(outer))!);
            }
        }
    }

    /// <summary>The variables in addresses and in the conditions of vector loops, and those behind them.</summary>
    private static HashSet<ISymbol> IndexVariables(WidePart part)
    {
        var addresses = part.Accesses.SelectMany(access => access.AddressParts);
        var conditions = part.Loops.SelectMany(loop => loop.Condition.DescendantsAndSelf());
        var indexes = new HashSet<ISymbol>(
            VariablesAmong(addresses.Concat(conditions)), SymbolEqualityComparer.Default);
        for (int i = 0; i < LongestTrace; i++)
        {
            var stores = part.Operations
                .Where(store => AssignedBy(store) is { } target && indexes.Contains(target))
                .ToList();
            indexes.UnionWith(VariablesAmong(stores.SelectMany(store => store.DescendantsAndSelf())));
        }

        return indexes;
    }

    private static IEnumerable<ISymbol> VariablesAmong(IEnumerable<IOperation> operations) => operations
        .Where(use => use is not ILocalReferenceOperation || !use.Type.IsWideVector())
        .Select(Operations.Variable)
        .OfType<ISymbol>();

    private static ISymbol? AssignedBy(IOperation? store) => store switch
    {
        IAssignmentOperation assignment => assignment.Target.Variable(),
        IVariableDeclaratorOperation declarator => declarator.Symbol,
        IVariableInitializerOperation => AssignedBy(store.Parent),
        _ => null,
    };

    /// <summary>A cast, a sign or a complement, which stays around the scaled number.</summary>
    private static bool IsWrapping(IOperation operation) => operation is IConversionOperation or IUnaryOperation;

    private static bool IsIndexArithmetic(IOperation operation) => operation switch
    {
        IBinaryOperation => BooleanChains.AsChain(operation) is null,
        IInvocationOperation call => call.TargetMethod.Name is "Slice" or "Add" or "Subtract",
        IArgumentOperation or IRangeOperation or IImplicitIndexerReferenceOperation => true,
        _ => IsWrapping(operation),
    };

    /// <summary>
    /// A local that holds <c>Vector256&lt;T&gt;.Count</c> becomes the narrow count, and not its value.
    /// </summary>
    private static string NarrowText(IOperation value, long scaled)
    {
        var definition = value is ILocalReferenceOperation use ? Body.Of(use).OnlyValue(use.Local) : null;
        if (definition?.Has(Vectors.IsWideCount) == true && !definition.Syntax.ToString().Contains('\n'))
        {
            return definition.Syntax.ToString().Replace("Vector256", "Vector128").Replace("Vector512", "Vector128");
        }

        return (Lane.Of(value.Type) is { Bits: >= 32 } lane ? lane : Lane.Int32).Literal(scaled);
    }

    /// <summary>
    /// A bound that was rounded to wide blocks still holds for narrow ones, but only as a loop's bound.
    /// </summary>
    private bool IsRoundedOutside(IOperation value)
    {
        if (value is not ILocalReferenceOperation { ConstantValue.HasValue: false } use || part.Declares(use.Local))
        {
            return false;
        }

        if (readings.OuterConstant(use) is not null || part.Loops.Exists(loop => use.IsWithin(loop.Condition)))
        {
            return false;
        }

        return IndexReadings.InitializerOf(use).DescendantsAndSelf()
            .Any(term => Vectors.IsWideCount(term) || IsWidthOrMask(term.IntegerConstant() ?? 0));
    }

    /// <summary>The value, if this is a whole constant expression that is written in this place.</summary>
    private long? WholeConstant(IOperation value)
    {
        if (IsWrapping(value) || readings.Definition(value) is not null)
        {
            return null;
        }

        return value.Nearest(outer => !IsWrapping(outer)) is { ConstantValue.HasValue: false }
            ? readings.OuterConstant(value) ?? value.IntegerConstant()
            : null;
    }

    /// <param name="user">The operation that takes the number as an operand.</param>
    private void Scale(IOperation value, long number, IOperation user)
    {
        bool isShift = number is > 0 and < 32
            && user is IBinaryOperation { OperatorKind: BinaryOperatorKind.RightShift or BinaryOperatorKind.LeftShift };
        long size = isShift ? 1L << (int)number : number;
        bool mayBeWidth = IsMultipleOfWidth(size) || (!isShift && widths.Contains(size + 1));
        if (size < 2 || !mayBeWidth || IsData(value))
        {
            return;
        }

        if ((IsWidthOrMask(size) || IsInAddress(value)) && IsPartOfIndex(value, user))
        {
            long scaled = isShift ? number - (part.Ratio / 2) : Narrowed(size);
            readings.Scale(value, scaled);
            part.Replace(new ExpressionReplacement(value.Syntax, NarrowText(value, scaled)));
        }
        else if (!IsThreshold(value, size, user))
        {
            part.Refuse(user.Syntax);
        }
    }

    /// <summary>An odd number is a mask, one less than a width.</summary>
    private long Narrowed(long size) => size % 2 == 1 ? ((size + 1) / part.Ratio) - 1 : size / part.Ratio;

    private bool IsWidthOrMask(long number) => number > 1 && (widths.Contains(number) || widths.Contains(number + 1));

    private bool IsMultipleOfWidth(long number) => widths.Any(width => number >= width && number % width == 0);

    /// <summary>A size from which the vector path is used, which is as right for the narrow one.</summary>
    private bool IsThreshold(IOperation value, long size, IOperation user) =>
        value.IsWithin(Condition)
        || (user is IBinaryOperation { Type.SpecialType: SpecialType.System_Boolean } && !IsWidthOrMask(size));

    private bool IsInAddress(IOperation value) =>
        part.Accesses.Exists(access => value.IsWithin(access.Buffer) || value.IsWithin(access.Index));

    /// <summary>An argument of a vector operation, or a number in a scalar loop, is data whatever its value.</summary>
    private bool IsData(IOperation value)
    {
        var expression = value.Ancestors().TakeWhile(outer => outer.Type is not null || outer is IArgumentOperation);
        return !IsInAddress(value) && (expression.Any(outer => outer.Type.IsVector()) || IsInScalarLoop(value));
    }

    private bool IsInScalarLoop(IOperation value)
    {
        if (value.Nearest(OperationKind.Loop) is not ILoopOperation loop || !part.Operations.Contains(loop))
        {
            return false;
        }

        return value.IsWithin(loop.Body)
            && !loop.HasBelow(step => step.Type.HoldsWideVector())
            && !part.Loops.Exists(outer => loop.IsWithin(outer.Operation));
    }

    private bool IsPartOfIndex(IOperation value, IOperation user)
    {
        if (IsInAddress(value) || IsStartOfBlock(user) || IsLengthOfBlocks(user))
        {
            return true;
        }

        var whole = value.Ancestors().TakeWhile(IsIndexArithmetic).LastOrDefault() ?? value;
        if (AssignedBy(whole.Parent) is not { } target)
        {
            return IsTestOfIndex(whole);
        }

        // Outside a loop, 'i = 32' or 'p += 32' may as well skip a header.
        bool namesWidth = whole is { Parent: IVariableInitializerOperation, ConstantValue.HasValue: true }
            && Body.Of(value).IsNeverReassigned(target);
        bool rounds = user is IBinaryOperation
        {
            OperatorKind: not (BinaryOperatorKind.Add or BinaryOperatorKind.Multiply or BinaryOperatorKind.LeftShift),
        };
        return _indexes.Contains(target) && (IsInIteration(value) || namesWidth || rounds);
    }

    /// <summary>The <c>i - 32</c> of an address may also be part of a result.</summary>
    private bool IsStartOfBlock(IOperation sum) =>
        sum is IBinaryOperation
        && part.Accesses.SelectMany(access => access.AddressParts).Any(term => Expressions.AreSame(term, sum));

    private bool IsLengthOfBlocks(IOperation product) =>
        product is IBinaryOperation { OperatorKind: BinaryOperatorKind.Multiply or BinaryOperatorKind.LeftShift }
        && product.ChildOperations.Any(readings.CountsBlocks);

    private bool IsTestOfIndex(IOperation expression) =>
        expression.Type?.SpecialType == SpecialType.System_Boolean
        && VariablesAmong(expression.DescendantsAndSelf()).Any(_indexes.Contains)
        && !expression.Has(PositionReader.IsElement);

    private bool IsInIteration(IOperation value) =>
        part.Loops.Exists(loop => value.IsWithin(loop.Operation) && !loop.Initializers.Any(value.IsWithin));
}
