namespace Headroom.Analyzers.Semantics;

// Builds the view: where the induction variables start, and the limits that they run up to.
internal sealed partial class UnitStrideLoop
{
    /// <summary>Null if the loop has any other form.</summary>
    public static UnitStrideLoop? Of(LoopBody iteration)
    {
        var loop = iteration.Loop;
        bool hasIndex = loop.Condition is not null && loop.Elements.Any(element => !element.IsInGrid);
        if ((loop.Collection is null && !hasIndex) || !loop.FullIterationEffects.UnknownCode.All(IsGetter))
        {
            return null;
        }

        if (loop.InductionVariables.Any(variable => variable.Step is not (1 or -1)))
        {
            return null;
        }

        var view = new UnitStrideLoop(iteration);
        view._variables.AddRange(loop.InductionVariables);
        if (!Surroundings.HeaderAssignments(loop).TrueForAll(view.TryAddStart))
        {
            return null;
        }

        foreach (var variable in view._variables.Where(variable => view.HeaderStart(variable) is null))
        {
            view.AddEarlierStart(variable);
        }

        bool hasLimit = loop.Collection is { } source ? view.TryAddCollection(source) : view.TryAddLimits();
        return hasLimit ? view : null;
    }

    private static ITypeSymbol? ElementTypeOf(IOperation buffer) => buffer.Type switch
    {
        IArrayTypeSymbol array => array.Rank == 1 ? array.ElementType : null,
        { SpecialType: SpecialType.System_String } =>
            buffer.SemanticModel!.Compilation.GetSpecialType(SpecialType.System_Char),
        var span => (span as INamedTypeSymbol)?.TypeArguments[0],
    };

    private bool TryAddStart(HeaderAssignment assignment)
    {
        if (assignment is not ({ } target, { } value) || !IsLoopInvariant(value) || ExactValue(value) is not { } start)
        {
            return false;
        }

        _header.Add(value);
        if (_variables.Find(variable => target.IsSameAs(variable.Reference.Variable())) is { } started)
        {
            _firstValues[started] = start;
            _headerStarts[started] = value;
            return true;
        }

        _aliases[target] = start;
        return Loop.Operation.Locals.Include(target)
            && Body.Of(value).IsNeverReassigned(target)
            && value.Type?.SpecialType == SpecialType.System_Int32;
    }

    /// <summary>Takes in what a statement before the loop has set the variable to.</summary>
    private void AddEarlierStart(InductionVariable variable)
    {
        if (variable.Start is not { } start || AffineExpression.Of(start) is not { } value || !Facts.Fits(value))
        {
            return;
        }

        // A constant in the declaration can take the variable's place, so that the declaration may go.
        if (start is { ConstantValue.HasValue: true, Parent: IVariableInitializerOperation }
            && Read(start) is { } first)
        {
            _firstValues[variable] = first;
            return;
        }

        Facts = Facts.Assuming(variable.Value(), value).Assuming(value, variable.Value());
    }

    /// <summary>An invariant as a sum that is exactly its value. One that may wrap becomes a single term.</summary>
    private AffineExpression? ExactValue(IOperation expression)
    {
        if (Read(expression) is not { } sum || _variables.Exists(variable => sum.FactorOf(variable.Self) != 0))
        {
            return null;
        }

        if (CannotWrap(sum))
        {
            return sum;
        }

        return IsLoopInvariant(expression) ? AffineExpression.Of(new SymbolicValue(expression)) : null;
    }

    private bool CannotWrap(AffineExpression sum) => sum.IsSingle() || Facts.Fits(sum.Folded());

    private bool TryAddCollection(IOperation source)
    {
        // The loop may convert each element, and it evaluates its collection only once.
        if (Loop.Item?.Type.IsSameAs(ElementTypeOf(source)) != true
            || !IsLoopInvariant(source)
            || NewObjects.MayBeMadeIn(source))
        {
            return false;
        }

        var index =
            new InductionVariable(((IForEachLoopOperation)Loop.Operation).LoopControlVariable, 1, Loop.Operation);
        _variables.Add(index);
        _firstValues[index] = 0;
        _header.Add(source);
        TripCount = AffineExpression.LengthOf(source);
        _limits.Add(new(0, BinaryOperatorKind.LessThan, TripCount, TripCount));
        return true;
    }

    private bool TryAddLimits()
    {
        if (Loop.ExitTests.FirstOrDefault() is not { } test || Read(test.Bound) is not { } bound)
        {
            return false;
        }

        Converges = test.Kind != ExitTestKind.NotEqual && StrideOf(bound) == -1;
        if ((Converges ? ConvergingLimit(test, bound) : InvariantLimit(test)) is not { } limit)
        {
            return false;
        }

        _variables.Remove(test.Index);
        _variables.Add(test.Index);
        _header.Add(test.Bound);
        _limits.Add(limit);
        TripCount = limit.TripCount;

        bool mayStartBeyond = limit.IsInequality && !Facts.IsAtMost(0, TripCount.Folded());
        MayOverrun = mayStartBeyond || (!Converges && !CannotWrap(limit.First));
        if (!Converges && IsLessThan(test) && Loop.ExitTests.ElementAtOrDefault(1) is { } second && IsLessThan(second))
        {
            AddSecondLimit(limit, second);
        }

        return true;

        static bool IsLessThan(ExitTest exit) => exit.Operator == BinaryOperatorKind.LessThan;
    }

    /// <summary>Takes in the second half of <c>i &lt; a.Length &amp;&amp; i &lt; b.Length</c>.</summary>
    private void AddSecondLimit(LoopLimit first, ExitTest test)
    {
        bool movesVariable = _variables.Exists(variable => variable.Update.IsWithin(test.Comparison));
        if (!movesVariable && InvariantLimit(test) is { } limit && limit.First.IsSameAs(first.First))
        {
            LesserBound = new SymbolicValue(test.Comparison);
            var lesser = AffineExpression.Of(LesserBound);
            _limits.Add(limit);
            TripCount = lesser - first.First;
            Facts = Facts.Assuming(lesser, first.Bound.Folded()).Assuming(lesser, limit.Bound.Folded());
        }
    }

    private LoopLimit? InvariantLimit(ExitTest test) =>
        test.Stride is 1 or -1 && Read(test.Moving) is { } moving && ExactValue(test.Bound) is { } bound
            ? LoopLimit.Of(test, OnEntry(moving), bound)
            : null;

    /// <summary>The limit of <c>low &lt; high</c>, where both move.</summary>
    private LoopLimit? ConvergingLimit(ExitTest test, AffineExpression bound) =>
        test.Stride == 1 && Read(test.Moving) is { } moving && moving.IsSingle() && CannotWrap(OnEntry(bound))
            ? LoopLimit.Of(test, OnEntry(moving), OnEntry(bound))
            : null;
}
