namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Narrows the index arithmetic of one part of a wide kernel. It picks the literals that stand for the width, and then checks
/// that both the original and the copy with those literals scaled walk their buffers one block after another.
/// </summary>
internal sealed class Strides
{
    private readonly Dictionary<IOperation, long> _scaled = [];
    private readonly HashSet<IOperation> _operations;
    private readonly HashSet<ISymbol> _indexes = new(SymbolEqualityComparer.Default);
    private readonly HashSet<long> _counts = [];
    private readonly List<VectorAccess> _accesses;
    private readonly List<ILoopOperation> _loops;
    private readonly KernelPart _part;
    private readonly Kernel _kernel;
    private readonly PortPlan _plan;
    private readonly PositionReader _wide;
    private readonly PositionReader _narrow;
    private readonly int _ratio;

    public Strides(KernelPart part, Kernel kernel, PortPlan plan)
    {
        (_part, _kernel, _plan, _ratio) = (part, kernel, plan, kernel.Width / 128);
        _operations = [.. part.Operations, .. part == kernel.Own ? AddedPath.Copied(kernel.Site).Append(kernel.Site.Condition).SelectMany(Kernel.OperationsOf) : []];
        _accesses = [.. part.Operations.Select(VectorAccess.Of).OfType<VectorAccess>()
            .Select(access => access with { Loop = (ILoopOperation?)access.Operation.Nearest(outer => outer.Kind == OperationKind.Loop && _operations.Contains(outer)) })];
        _loops = [.. _accesses.Select(access => access.Loop).OfType<ILoopOperation>().Distinct()];
        _wide = new(value => value.IntegerConstant() ?? WideTypes.CountOf(value) ?? OuterWidth(value), Definition, kernel.Width / 8);
        _narrow = new(value => _scaled.TryGetValue(value, out long scaled) ? scaled : Scaled(value), Definition, 16);

        // A stride is a multiple of a vector's count of the elements that a buffer holds.
        var buffers = _accesses.Select(access => access.Buffer.WithoutImplicitConversions().Type)
            .Concat(part.Operations.OfType<IInvocationOperation>().Where(call => call.TargetMethod.Name == "Cast" && WideTypes.IsIn(call.Type)).SelectMany(cast => cast.TargetMethod.TypeArguments));
        foreach (var buffer in buffers)
        {
            _counts.Add(kernel.Width / (Lane.Of(buffer)?.Bits ?? 8));
        }
    }

    public void Narrow(List<Strides> all)
    {
        var widths = Widths(all);
        FindIndexes();
        foreach (var value in _operations.Where(value => value.Type.IsInteger()).OrderBy(value => value.Syntax.SpanStart))
        {
            Scale(value, widths);
        }

        foreach (var loop in _loops)
        {
            if (new LoopSteps(loop, _wide, _narrow, _ratio, IsBlockCount).Fault([.. _accesses.Where(access => access.Loop == loop)]) is { } fault)
            {
                Refuse(fault);
            }
        }

        // Outside a loop, only the first or the last block of a buffer that a loop walks.
        foreach (var access in _accesses.Where(access => access.Loop is null))
        {
            var (wide, narrow) = (access.Address(_wide), access.Address(_narrow));
            if ((wide.Constant, narrow.Constant) != (0, 0) && (wide.Constant, narrow.Constant) != (-16 * _ratio, -16)
                || !_accesses.Any(other => other.Loop is not null && other.Variable.IsSameAs(access.Variable)))
            {
                Refuse(access.Operation);
            }
        }

        if (_part == _kernel.Own && all.All(other => other._loops.Count == 0 && !other._operations.Any(step => step is IForEachLoopOperation each && WideTypes.IsIn(each.Collection.WithoutImplicitConversions().Type))))
        {
            _plan.Refuse($"it works on one block of {_kernel.Width} bits");
        }
    }

    /// <summary>The numbers that may stand for the width: a vector's count of a buffer's elements, and the steps of the loops.</summary>
    private HashSet<long> Widths(List<Strides> all)
    {
        HashSet<long> widths = [];
        foreach (var source in _counts.Count > 0 ? [this] : all)
        {
            widths.UnionWith(source._counts);
        }

        foreach (var step in _loops.SelectMany(loop => LoopSteps.Of(loop, _wide).Values))
        {
            if (step is { Constant: > 1 or < -1 })
            {
                widths.Add(Math.Abs(step.Constant));
            }
        }

        return widths;
    }

    private void Refuse(IOperation cause) => _plan.Refuse($"{cause.Quote()} depends on the vector's width");

    private bool IsInside(ISymbol variable) => _part != _kernel.Own || AddedPath.Copied(_kernel.Site).Any(region => region.Syntax.Span.Contains(variable.Locations[0].SourceSpan));

    private IOperation? Definition(IOperation value) =>
        value is ILocalReferenceOperation { Local: var local } && IsInside(local) && !WideTypes.Is(local.Type)
            ? Body.Of(value).OnlyValue(local) ?? (local.IsRef && !Body.Of(value).References(local).Any(use => use.Parent is ISimpleAssignmentOperation { IsRef: true }) ? Initializer(value, local) : null)
            : null;

    private static IOperation? Initializer(IOperation use, ILocalSymbol local) =>
        local.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is VariableDeclaratorSyntax declarator ? (use.SemanticModel!.GetOperation(declarator) as IVariableDeclaratorOperation)?.Initializer?.Value : null;

    /// <summary>The value of a local from outside the kernel that holds a number, such as a vector's count.</summary>
    private long? OuterWidth(IOperation value) =>
        value is ILocalReferenceOperation { Local: var local } && !IsInside(local) && local.Type.IsInteger() && Body.Of(value).OnlyValue(local) is { } defined
        && _wide.Number(defined) is { IsConstant: true } number ? number.Constant : null;

    private long? Scaled(IOperation value) => value switch
    {
        { ConstantValue.HasValue: true } and (IConversionOperation or ILocalReferenceOperation) when value.ChildOperations.Any() || Definition(value) is not null => null,
        _ => value.IntegerConstant() ?? WideTypes.CountOf(value) / _ratio ?? OuterWidth(value),
    };

    /// <summary>The variables in addresses and in the conditions of vector loops, and those that they are computed from.</summary>
    private void FindIndexes()
    {
        static IEnumerable<ISymbol> In(IOperation? value) => value?.DescendantsAndSelf().Select(Operations.Variable).OfType<ISymbol>().Where(variable => variable is not ILocalSymbol local || !WideTypes.Is(local.Type)) ?? [];
        _indexes.UnionWith(_accesses.SelectMany(access => In(access.Buffer).Concat(In(access.Index))).Concat(_loops.SelectMany(loop => In(LoopSteps.ConditionOf(loop)))));
        var stores = _operations.Where(step => Assigned(step) is not null).ToList();
        for (int round = 0; round < 3; round++)
        {
            _indexes.UnionWith(stores.FindAll(step => _indexes.Contains(Assigned(step)!)).SelectMany(In));
        }
    }

    private static ISymbol? Assigned(IOperation step) => (step as IAssignmentOperation)?.Target.Variable() ?? (step as IVariableDeclaratorOperation)?.Symbol;

    /// <summary>Whether a value counts whole vectors in both the original and the copy.</summary>
    private bool IsBlockCount(IOperation value)
    {
        Operations.GuardStack();
        return value switch
        {
            IConversionOperation conversion => IsBlockCount(conversion.Operand),
            IPropertyReferenceOperation { Property.Name: "Length", Instance.Type: var type } => WideTypes.IsIn(type),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Divide } division => _wide.Number(division.RightOperand) is { IsConstant: true, Constant: var by } && by == _narrow.Number(division.RightOperand).Constant * _ratio,
            IBinaryOperation { OperatorKind: BinaryOperatorKind.RightShift } shift => _scaled.ContainsKey(shift.RightOperand),
            ILocalReferenceOperation { Local: var local } => IsInside(local) && Initializer(value, local) is { } first && !first.Syntax.Contains(value.Syntax) && IsBlockCount(first),
            _ => false,
        };
    }

    private void Scale(IOperation value, HashSet<long> widths)
    {
        var outer = OuterWidth(value);
        if (outer is null && value is ILocalReferenceOperation { ConstantValue.HasValue: false, Local: var local } && !IsInside(local))
        {
            // A bound that was rounded to the wide blocks still holds for the narrow ones, but only as a loop's bound.
            if (Initializer(value, local)?.Has(part => WideTypes.IsCount(part) || IsWidth(part.IntegerConstant(), widths)) == true && !_loops.Any(loop => value.IsWithin(LoopSteps.ConditionOf(loop))))
            {
                Refuse(value);
            }

            return;
        }

        // Of a constant expression, the whole counts, but not a cast, a sign or a complement around it.
        static bool IsWrapper(IOperation? operation) => operation is IConversionOperation or IUnaryOperation;
        if ((outer ?? value.IntegerConstant()) is not { } number || IsWrapper(value) || Definition(value) is not null || value.Nearest(outer => !IsWrapper(outer)) is not { ConstantValue.HasValue: false } user)
        {
            return;
        }

        bool isShift = user is IBinaryOperation { OperatorKind: BinaryOperatorKind.RightShift or BinaryOperatorKind.LeftShift } && number is > 0 and < 32;
        long size = isShift ? 1L << (int)number : number;
        bool isBlock = widths.Any(width => size >= width && size % width == 0) || (!isShift && widths.Contains(size + 1));
        if (!isBlock || size < 2 || IsData(value))
        {
            return;
        }

        bool isThreshold = user is IBinaryOperation { Type.SpecialType: SpecialType.System_Boolean } || value.IsWithin(_kernel.Site.Condition);
        if ((IsWidth(size, widths) || IsInAddress(value)) && IsIndex(value, user))
        {
            long scaled = isShift ? number - (_ratio / 2) : size % 2 == 1 ? ((size + 1) / _ratio) - 1 : size / _ratio;
            _scaled[value] = scaled;
            _plan.InCopies.Add(TextSwap.Of(value.Syntax, NarrowText(value, scaled)));
        }
        else if (!isThreshold || (IsWidth(size, widths) && !value.IsWithin(_kernel.Site.Condition)))
        {
            Refuse(user);
        }
    }

    private bool IsInAddress(IOperation value) => _accesses.Any(access => value.IsWithin(access.Buffer) || value.IsWithin(access.Index));

    private static bool IsWidth(long? number, HashSet<long> widths) => number is > 1 and { } size && (widths.Contains(size) || widths.Contains(size + 1));

    private static string NarrowText(IOperation value, long scaled) =>
        value is ILocalReferenceOperation { Local: var local } && Body.Of(value).OnlyValue(local) is { } defined && defined.Has(WideTypes.IsCount) && !defined.Syntax.ToString().Contains('\n')
            ? defined.Syntax.ToString().Replace("Vector256", "Vector128").Replace("Vector512", "Vector128")
            : (Lane.Of(value.Type) is { Bits: >= 32 } lane ? lane : Lane.Int32).Literal(scaled);

    /// <summary>An argument of a vector operation, or a number in a scalar loop or a store to an element, is data whatever its value.</summary>
    private bool IsData(IOperation value)
    {
        if (IsInAddress(value))
        {
            return false;
        }

        var loop = (ILoopOperation?)value.Nearest(OperationKind.Loop);
        bool isInScalarLoop = loop is not null && _operations.Contains(loop) && loop.Body.Syntax.Contains(value.Syntax) && !loop.HasBelow(step => WideTypes.IsIn(step.Type))
            && !loop.Ancestors().Any(_loops.Contains);
        return isInScalarLoop || value.Ancestors().TakeWhile(outer => outer.Type is not null || outer is IArgumentOperation).Any(outer => Lane.WidthOf(outer.Type) > 0);
    }

    private bool IsIndex(IOperation value, IOperation user)
    {
        // The start of the current block, as in 'i - 32', may also be part of a result.
        if (IsInAddress(value) || _accesses.SelectMany(access => access.Buffer.Descendants().Concat(access.Index.DescendantsAndSelf())).Any(part => part is IBinaryOperation && Expressions.AreSame(part, user))
            || (user is IBinaryOperation { OperatorKind: BinaryOperatorKind.Multiply or BinaryOperatorKind.LeftShift } product && product.ChildOperations.Any(IsBlockCount)))
        {
            return true;
        }

        var whole = value.Ancestors().TakeWhile(outer => outer is IBinaryOperation or IConversionOperation or IUnaryOperation or IArgumentOperation or IRangeOperation or IImplicitIndexerReferenceOperation
            or IInvocationOperation { TargetMethod.Name: "Slice" or "Add" or "Subtract" } && MachineTests.AsChain(outer) is null).LastOrDefault() ?? value;
        var target = Assigned(whole.Parent is IVariableInitializerOperation initializer ? initializer.Parent! : whole.Parent!);
        if (target is null)
        {
            var parts = whole.DescendantsAndSelf().ToList();
            return whole.Type?.SpecialType == SpecialType.System_Boolean && parts.Any(part => part.Variable() is { } variable && _indexes.Contains(variable))
                && !parts.Any(part => part is IArrayElementReferenceOperation or IPropertyReferenceOperation { Property.IsIndexer: true } or { Kind: OperationKind.None });
        }

        // Outside a loop, 'i = 32' or 'p += 32' may as well skip a header.
        bool isNamed = whole.Parent is IVariableInitializerOperation && Body.Of(value).IsNeverReassigned(target);
        bool isStep = _loops.Any(loop => value.IsWithin(loop) && !(loop is IForLoopOperation counted && counted.Before.Any(value.IsWithin)));
        return _indexes.Contains(target) && (isStep || (isNamed && whole.ConstantValue.HasValue)
            || (user is IBinaryOperation { OperatorKind: not (BinaryOperatorKind.Add or BinaryOperatorKind.Multiply or BinaryOperatorKind.LeftShift) }));
    }
}
