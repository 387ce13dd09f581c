namespace Headroom.Analyzers.Analysis;

// Finds the cursors, where they start, and the limits.
internal sealed partial class Sweep
{
    /// <summary>Whether both sides of the first test move towards each other. <see cref="Count"/> is then their distance.</summary>
    public bool Converges { get; private set; }

    private bool FindCursors()
    {
        foreach (var write in Shape.Effects.Writes)
        {
            if (write.Kind != AccessKind.Element && write.Operation.Parent is { } update && Cursor.MovedBy(update) is { } cursor && RunsEveryRound(update)
                && Shape.Effects.Writes.Count(other => other.Kind != AccessKind.Element && Aliasing.MayOverlap(other, write)) == 1)
            {
                Cursors.Add(Loop.Operation.Locals.Include(cursor.Self.Variable) ? cursor : cursor with { Outlived = Loop });
            }
        }

        foreach (var (target, value) in Surroundings.HeaderAssignments(Loop))
        {
            if (value is null || !IsSteady(value) || Exact(value) is not { } start)
            {
                return false;
            }

            Header.Add(value);
            if (Cursors.FindIndex(cursor => target is not null && target.IsSameAs(cursor.Reference.Variable())) is var at and >= 0)
            {
                Cursors[at] = Cursors[at] with { First = start, HeaderStart = value };
            }
            else if (target is not null && Loop.Operation.Locals.Include(target) && Body.Of(value).IsNeverReassigned(target) && value.Type?.SpecialType == SpecialType.System_Int32)
            {
                _aliases.Add((target, start));
            }
            else
            {
                return false;
            }
        }

        for (int i = 0; i < Cursors.Count; i++)
        {
            Cursors[i] = Cursors[i].HeaderStart is null ? StartedEarlier(Cursors[i]) : Cursors[i];
        }

        return !Cursors.Exists(cursor => cursor is { IsOwn: true, HeaderStart: null });
    }

    private Cursor StartedEarlier(Cursor cursor)
    {
        if (cursor.Reference.Variable() is not { } variable || Places.IsReference(variable) || Places.IsState(variable)
            || new Induction(variable, cursor.Reference, cursor.Step, cursor.Update!, IsEmbedded: false).StartedBefore(Loop.Operation).Start is not { } start
            || Linear.Of(start) is not { } value || !Facts.Fits(value))
        {
            return cursor;
        }

        // A constant from the declaration can take the variable's place, since the declaration can go if nothing else reads it.
        if (start.ConstantValue.HasValue && start.Parent is IVariableInitializerOperation && Read(start) is { } constant)
        {
            return cursor with { First = constant };
        }

        Facts = Facts.Assuming(Linear.Of(cursor.Self), value).Assuming(value, Linear.Of(cursor.Self));
        return cursor;
    }

    private bool RunsEveryRound(IOperation update)
    {
        var inner = update;
        for (; !Shape.Parts.Contains(inner); inner = inner.Parent)
        {
            bool always = inner.Parent switch
            {
                IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr } chain => chain.LeftOperand == inner,
                IConditionalOperation branch => branch.Condition == inner,
                IBinaryOperation or IUnaryOperation or IConversionOperation or IArrayElementReferenceOperation or IPropertyReferenceOperation or IArgumentOperation
                    or ISimpleAssignmentOperation or ICompoundAssignmentOperation => true,
                _ => false,
            };
            if (!always || inner.Parent is null)
            {
                return false;
            }
        }

        return true;
    }

    /// <summary>A steady expression as a sum that is exactly its value, which takes it whole if it may wrap.</summary>
    private Linear? Exact(IOperation expression) =>
        Read(expression) is not { } sum || Cursors.Exists(cursor => sum.FactorOf(cursor.Self) != 0) ? null
        : sum.IsSingle() || Facts.Fits(sum.Folded()) ? sum
        : IsSteady(expression) ? Linear.Of(new Quantity(expression))
        : null;

    private bool WalkAll(IOperation source)
    {
        var element = source.Type is IArrayTypeSymbol { Rank: 1 } array ? array.ElementType
            : source.Type.IsString() ? source.SemanticModel!.Compilation.GetSpecialType(SpecialType.System_Char)
            : (source.Type as INamedTypeSymbol)?.TypeArguments[0];
        if (Loop.Item is not { } item || !item.Type.IsSameAs(element) || !IsSteady(source) || MakesObject(source))
        {
            return false;
        }

        Cursors.Add(new(((IForEachLoopOperation)Loop.Operation).LoopControlVariable, 1, null) { First = 0 });
        Limits.Add(new(0, BinaryOperatorKind.LessThan, Linear.LengthOf(source), 1));
        Header.Add(source);
        Count = Limits[0].Count;
        return true;
    }

    private bool FindLimits()
    {
        if (Shape.Tests[0] is not IBinaryOperation test || LimitOf(test) is not var (limit, side, bound))
        {
            return false;
        }

        Limits.Add(limit);
        Header.Add(bound);
        Count = limit.Count;
        MayRunOn = (!Converges && !limit.First.IsSingle() && !Facts.Fits(limit.First.Folded())) || (limit.Kind == BinaryOperatorKind.NotEquals && !Facts.IsAtMost(0, Count.Folded()));
        var tested = Cursors.FindAll(cursor => side.FactorOf(cursor.Self) != 0);
        Cursors.RemoveAll(tested.Contains);
        Cursors.AddRange(tested);

        if (limit.Kind == BinaryOperatorKind.LessThan && !Converges && Shape.Tests.ElementAtOrDefault(1) is IBinaryOperation second && !Cursors.Exists(cursor => cursor.Update!.IsWithin(second))
            && LimitOf(second) is ({ Kind: BinaryOperatorKind.LessThan } other, _, _) && other.First.IsSameAs(limit.First))
        {
            Limits.Add(other);
            var lesser = Linear.Of(LesserBound = new Quantity(second));
            Count = lesser - limit.First;
            Facts = Facts.Assuming(lesser, limit.Bound.Folded()).Assuming(lesser, other.Bound.Folded());
        }

        return tested.Count == 1;
    }

    private (Limit Limit, Linear Side, IOperation Bound)? LimitOf(IBinaryOperation test)
    {
        if (test.OperatorMethod is not null || test.OperatorKind.Opposite() == BinaryOperatorKind.None || Read(test.LeftOperand) is not { } left || Read(test.RightOperand) is not { } right)
        {
            return null;
        }

        bool isMirrored = StrideOf(left) == 0 || (StrideOf(left) < 0 && StrideOf(right) > 0);
        var (side, other, bound, kind) = isMirrored ? (right, left, test.LeftOperand, test.OperatorKind.Mirrored()) : (left, right, test.RightOperand, test.OperatorKind);
        long step = StrideOf(side);
        if ((kind, step) is not ((BinaryOperatorKind.LessThan or BinaryOperatorKind.LessThanOrEqual, 1) or (BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual, -1)
            or (BinaryOperatorKind.NotEquals, 1 or -1)))
        {
            return null;
        }

        if (Limits.Count == 0 && StrideOf(other) == -1 && kind != BinaryOperatorKind.NotEquals && side.IsSingle() && (other.IsSingle() || Facts.Fits(OnEntry(other).Folded())))
        {
            Converges = true;
            return (new(OnEntry(side), kind, OnEntry(other), 1), side, bound);
        }

        return Exact(bound) is { } end ? (new(OnEntry(side), kind, end, (int)step), side, bound) : null;
    }
}
