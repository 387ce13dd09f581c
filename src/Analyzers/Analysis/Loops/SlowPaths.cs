namespace Headroom.Analyzers.Analysis;

/// <summary>Recognises a loop that only does what a faster path beside it leaves over, whether a fix or a person wrote that path.</summary>
internal static class SlowPaths
{
    private const int LookBack = 8;

    /// <summary>Whether the loop is the tail of a vector loop, or the fallback of a vector path, a bulk call or a row span.</summary>
    public static bool IsTailOrFallback(this Loop loop)
    {
        for (IOperation? inner = loop.Operation; inner is not null && !inner.IsFunction(); inner = inner.Parent)
        {
            if (inner.Parent is IConditionalOperation branch && (inner == branch.WhenTrue ? branch.WhenFalse : branch.WhenTrue) is { } other
                && (UsesVectors(branch.Condition) || UsesVectors(other) || (IsOnly(loop, inner) && IsFastPath(branch.Condition, other, loop))))
            {
                return true;
            }

            foreach (var earlier in Conditions.StatementsBefore(inner, LookBack))
            {
                if (Precedes(earlier, loop, inner == loop.Operation))
                {
                    return true;
                }
            }
        }

        return false;
    }

    /// <summary>Whether the branch holds no other loop than this one, or a nest of which it is all the inside.</summary>
    private static bool IsOnly(Loop loop, IOperation branch) =>
        branch.Statements().OfType<ILoopOperation>().ToList() is { Count: 1 } only
        && (only[0] == loop.Operation || (only[0].Body.Statements().Length == 1 && loop.Operation.IsWithin(only[0]) && IsOnly(loop, only[0].Body)));

    private static bool Precedes(IOperation earlier, Loop loop, bool isSibling)
    {
        if (earlier is IConditionalOperation branch && Paths.NeverCompletes(branch.WhenTrue))
        {
            return UsesVectors(branch) || (isSibling && IsFastPath(branch.Condition, branch.WhenTrue, loop));
        }

        if (isSibling && loop.Collection is { } lanes && earlier is IExpressionStatementOperation { Operation: IInvocationOperation { TargetMethod.Name: "CopyTo" } spill }
            && UsesVectors(spill) && spill.Arguments.Any(argument => Expressions.AreSame(argument.Value, lanes)))
        {
            return true;
        }

        // A tail goes on from where the vector code stopped.
        if (!UsesVectors(earlier) && !(isSibling && TakesBlocks(earlier, loop)))
        {
            return false;
        }

        var header = Surroundings.HeaderAssignments(loop);
        var starts = header.Select(set => set.Value).OfType<IOperation>().ToList();
        var inherited = Effects.Of(starts.Append(loop.Condition ?? loop.Collection).OfType<IOperation>()).Reads.FindAll(read => !header.Exists(set => set.Variable.IsSameAs(read.Symbol)));
        return Effects.Of(earlier).Writes.Exists(write => write.Symbol is not null && inherited.Exists(read => write.Symbol.IsSameAs(read.Symbol)) && !IsResetBetween(write.Symbol, earlier, loop))
            || starts.Exists(IsRounded);
    }

    private static bool IsResetBetween(ISymbol variable, IOperation earlier, Loop loop) =>
        Conditions.EarlierStatements(loop.Operation).TakeWhile(statement => statement != earlier).Any(statement => statement.Syntax.SpanStart > earlier.Syntax.SpanStart
            && statement is IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { Value.ConstantValue.HasValue: true } set } && variable.IsSameAs(set.Target.Variable()));

    /// <summary>Whether the earlier loop moves the same index, several elements a round.</summary>
    private static bool TakesBlocks(IOperation earlier, Loop loop) =>
        Loop.Of(earlier) is { Index: { Step: < -1 or > 1 } index, Exits: var exits } && index.Variable.IsSameAs(loop.Index?.Variable) && !exits.Any(exit => exit is IBranchOperation);

    /// <summary>Whether a start is a length rounded down to whole vectors.</summary>
    private static bool IsRounded(IOperation start) =>
        ((start is ILocalReferenceOperation local ? Body.Of(local).OnlyValue(local.Local) : null) ?? start) is var value
        && (UsesVectors(value) || value.Has(part => part is IBinaryOperation { OperatorKind: BinaryOperatorKind.Remainder or BinaryOperatorKind.And or BinaryOperatorKind.Divide }));

    private static bool UsesVectors(IOperation region) => Body.Of(region).UsesVectors(region);

    /// <summary>Whether the other branch hands one of the loop's buffers to a bulk call or takes a row of it.</summary>
    private static bool IsFastPath(IOperation condition, IOperation other, Loop loop)
    {
        if (other.HasBelow(part => part is IInvocationOperation call && call.TargetMethod.ContainingType.Is("System.Numerics.BitOperations")))
        {
            return loop.Elements.Count == 0;
        }

        var buffers = loop.Elements.Select(element => element.Buffer).Append(loop.Collection).OfType<IOperation>().ToList();
        return condition.DescendantsAndSelf().Concat(other.DescendantsAndSelf()).OfType<IInvocationOperation>()
            .Where(call => IsBulk(call.TargetMethod) && (call.IsWithin(other) || call.TargetMethod.Name.StartsWith("TryGetRow", StringComparison.Ordinal)))
            .Any(call => call.HasBelow(part => buffers.Exists(buffer => Expressions.AreSame(part, buffer))));
    }

    private static bool IsBulk(IMethodSymbol method) => method.IsFramework()
        ? method.Name is "Copy" or "CopyTo" or "BlockCopy" or "Fill" or "Clear" or "Reverse" or "Count" or "SequenceEqual" or "CommonPrefixLength" or "CreateSpan"
            || (method.ContainingType.Name is "MemoryExtensions" or "Array" or "String" && (method.Name.Contains("IndexOf") || method.Name.StartsWith("Contains", StringComparison.Ordinal)))
        : method.Name.StartsWith("TryGetRow", StringComparison.Ordinal);
}
