namespace Headroom.Analyzers.Semantics;

/// <summary>Recognises a loop that only does what a faster path leaves over, whoever wrote that path.</summary>
internal static class SlowPaths
{
    private const int LookBack = 8;

    private static readonly string[] BufferVerbs =
        ["Copy", "Fill", "Clear", "Reverse", "Count", "SequenceEqual", "CommonPrefix", "IndexOf", "Contains"];

    /// <summary>Whether the loop is the tail of a vector loop, or the fallback of vectors, a call or a span.</summary>
    public static bool IsTailOrFallback(this Loop loop) =>
        HasVectorsInOtherConfiguration(loop)
        || loop.Operation.Ancestors().Prepend(loop.Operation).TakeWhile(outer => !outer.IsFunction()).Any(holder =>
            IsOtherBranchFaster(holder, loop)
            || StatementsBefore(holder).Any(earlier => LeavesRestTo(loop, earlier, holder == loop.Operation)));

    private static bool HasVectorsInOtherConfiguration(Loop loop)
    {
        var member = loop.Operation.Root().Syntax;
        return Directives.DisabledTextMentions(member, "IsSupported")
            || Directives.DisabledTextMentions(member, "IsHardwareAccelerated");
    }

    /// <summary>The nearest first. A fast path is often under an <c>#if</c>, so directives do not end them.</summary>
    private static IEnumerable<IOperation> StatementsBefore(IOperation statement)
    {
        if (Paths.StatementList(statement.Parent) is not { } statements)
        {
            return [];
        }

        int index = Paths.IndexOf(statements, statement);
        return Enumerable.Range(1, Math.Max(0, Math.Min(index, LookBack))).Select(back => statements[index - back]);
    }

    /// <param name="holder">The loop, or a statement around it.</param>
    private static bool IsOtherBranchFaster(IOperation holder, Loop loop)
    {
        if (holder.Parent is not IConditionalOperation { WhenFalse: { } whenFalse } branch)
        {
            return false;
        }

        var other = holder == whenFalse ? branch.WhenTrue : whenFalse;
        return UsesVectors(branch.Condition)
            || UsesVectors(other)
            || (IsOnlyLoopIn(holder, loop) && IsFastPath(branch.Condition, other, loop));
    }

    /// <summary>Whether the branch holds no other loop than this one, or a nest with nothing else inside.</summary>
    private static bool IsOnlyLoopIn(IOperation branch, Loop loop)
    {
        if (branch.Statements().OfType<ILoopOperation>().ToList() is not { Count: 1 } loops)
        {
            return false;
        }

        var inside = loops[0].Body;
        return loops[0] == loop.Operation
            || (inside.Statements().Length == 1 && loop.Operation.IsWithin(inside) && IsOnlyLoopIn(inside, loop));
    }

    /// <param name="isSibling">Whether the earlier statement is in the loop's own block.</param>
    private static bool LeavesRestTo(Loop loop, IOperation earlier, bool isSibling)
    {
        if (earlier is IConditionalOperation branch && Paths.NeverCompletes(branch.WhenTrue))
        {
            return UsesVectors(branch) || (isSibling && IsFastPath(branch.Condition, branch.WhenTrue, loop));
        }

        if (isSibling && SpillsLanesInto(earlier, loop.Collection))
        {
            return true;
        }

        bool takesBlocks = UsesVectors(earlier) || (isSibling && IsUnrolled(earlier, loop));
        return takesBlocks && GoesOnFrom(earlier, loop);
    }

    /// <summary>Whether this is <c>vector.CopyTo(lanes)</c>, ahead of a loop over the lanes.</summary>
    private static bool SpillsLanesInto(IOperation statement, IOperation? lanes) =>
        statement is IExpressionStatementOperation { Operation: IInvocationOperation call }
        && UsesVectors(call)
        && call.Arguments.Any(argument => Expressions.AreSame(argument.Value, lanes));

    /// <summary>Whether the earlier loop moves the same index, several elements at a time.</summary>
    private static bool IsUnrolled(IOperation earlier, Loop loop) =>
        Loop.Of(earlier) is { Index: { Step: < -1 or > 1 } index } unrolled
        && index.Variable.IsSameAs(loop.Index?.Variable)
        && !unrolled.Exits.Any(exit => exit is IBranchOperation);

    /// <summary>Whether the loop starts where the earlier statement stopped.</summary>
    private static bool GoesOnFrom(IOperation earlier, Loop loop)
    {
        var header = Surroundings.HeaderAssignments(loop);
        var starts = header.Select(assignment => assignment.Value).OfType<IOperation>().ToList();
        var inherited = Effects.Of(starts.Append(loop.Condition ?? loop.Collection).OfType<IOperation>()).Reads
            .Select(read => read.Symbol)
            .OfType<ISymbol>()
            .Where(symbol => !header.Exists(assignment => symbol.IsSameAs(assignment.Variable)));
        return starts.Exists(IsWholeVectors) || inherited.Any(symbol =>
            Effects.Of(earlier).Writes.Any(write => symbol.IsSameAs(write.Symbol))
                && !IsResetAfter(earlier, symbol, loop));
    }

    private static bool IsResetAfter(IOperation earlier, ISymbol variable, Loop loop) =>
        StatementsBefore(loop.Operation)
            .TakeWhile(statement => statement.Syntax.SpanStart > earlier.Syntax.SpanStart)
            .Select(LoopBody.OnlyStep)
            .OfType<ISimpleAssignmentOperation>()
            .Any(store => store.Value.ConstantValue.HasValue && variable.IsSameAs(store.Target.Variable()));

    /// <summary>Whether a start looks like a length that is cut down to whole vectors.</summary>
    private static bool IsWholeVectors(IOperation start)
    {
        var value = start is ILocalReferenceOperation local ? Body.Of(local).OnlyValue(local.Local) ?? start : start;
        return UsesVectors(value) || value.Has(part => (part as IBinaryOperation)?.OperatorKind
            is BinaryOperatorKind.Remainder or BinaryOperatorKind.And or BinaryOperatorKind.Divide);
    }

    private static bool UsesVectors(IOperation region) => Body.Of(region).UsesVectors(region);

    /// <summary>
    /// Whether the other branch hands one of the loop's buffers to a bulk call, or takes a row of it.
    /// </summary>
    private static bool IsFastPath(IOperation condition, IOperation other, Loop loop)
    {
        var calls = other.Descendants().OfType<IInvocationOperation>().ToList();
        if (calls.Exists(call => call.TargetMethod.ContainingType.Is("System.Numerics.BitOperations")))
        {
            return loop.Elements.Count == 0;
        }

        var buffers = loop.Elements.Select(element => element.Buffer).Append(loop.Collection).ToList();
        return calls.Where(call => IsBulkMethod(call.TargetMethod) || IsRowHelper(call))
            .Concat(condition.DescendantsAndSelf().OfType<IInvocationOperation>().Where(IsRowHelper))
            .Any(call => call.Descendants().Any(part => buffers.Exists(buffer => Expressions.AreSame(part, buffer))));
    }

    /// <summary>Whether this calls the helper that HR4001 writes.</summary>
    private static bool IsRowHelper(IInvocationOperation call) =>
        call.TargetMethod.Name.StartsWith("TryGetRow", StringComparison.Ordinal);

    private static bool IsBulkMethod(IMethodSymbol method)
    {
        if (method.Is("System.Buffer", "BlockCopy")
            || method.Is("System.Runtime.InteropServices.MemoryMarshal", "CreateSpan"))
        {
            return true;
        }

        var type = method.ContainingType;
        bool isOfBuffers = type.IsSpan()
            || type.IsString()
            || type.Is("System.Array")
            || type.Is("System.MemoryExtensions");
        return isOfBuffers && BufferVerbs.Any(method.Name.Contains);
    }
}
