namespace Headroom.Analyzers.Analysis;

/// <summary>Recognises a loop that only does what a faster path beside it leaves over, whether a fix or a person wrote that path.</summary>
internal static class SlowPaths
{
    private const int LookBack = 8;

    /// <summary>Whether the loop is the tail of a vector loop, or the fallback of a vector path, a bulk call or a row span.</summary>
    public static bool IsTailOrFallback(this Loop loop)
    {
        foreach (var inner in loop.Operation.Ancestors().TakeWhile(outer => !outer.IsFunction()).Prepend(loop.Operation))
        {
            if (inner.Parent is IConditionalOperation branch && (inner == branch.WhenTrue ? branch.WhenFalse : branch.WhenTrue) is { } other
                && (UsesVectors(branch.Condition) || UsesVectors(other) || (IsOnly(loop, inner) && IsFastPath(branch.Condition, other, loop))))
            {
                return true;
            }

            if (Conditions.EarlierStatements(inner).Take(LookBack).Any(earlier => Precedes(earlier, loop, inner == loop.Operation)))
            {
                return true;
            }
        }

        return false;
    }

    private static bool IsOnly(Loop loop, IOperation branch) => branch.Statements().Count(statement => statement is ILoopOperation) == 1 && branch.Statements().Contains(loop.Operation);

    private static bool Precedes(IOperation earlier, Loop loop, bool isSibling)
    {
        if (earlier is IConditionalOperation branch && Paths.NeverCompletes(branch.WhenTrue))
        {
            return UsesVectors(branch) || (isSibling && IsFastPath(branch.Condition, branch.WhenTrue, loop));
        }

        // A tail goes on from where the vector code stopped.
        if (loop.Index is not { } index || index.First.Terms.IsEmpty || !UsesVectors(earlier))
        {
            return false;
        }

        var start = Effects.Of(index.Start ?? index.Reference).Reads;
        return Effects.Of(earlier).Writes.Any(write => write.Kind == AccessKind.Variable && start.Any(read => write.Symbol.IsSameAs(read.Symbol)));
    }

    private static bool UsesVectors(IOperation region) =>
        region.DescendantsAndSelf().Any(part => ((part as IInvocationOperation)?.TargetMethod ?? (part as IMemberReferenceOperation)?.Member)?.ContainingType is { } type
            && (type.Name == "Vector" ? type.IsInNamespace("System.Numerics") : type.ContainingNamespace?.Name is "Intrinsics" or "X86" or "Arm") && type.IsFramework());

    /// <summary>Whether the other branch hands one of the loop's buffers to a bulk call or takes a row of it.</summary>
    private static bool IsFastPath(IOperation condition, IOperation other, Loop loop)
    {
        var buffers = loop.Elements.Select(element => element.Buffer).Append(loop.Collection).OfType<IOperation>().ToList();
        return condition.DescendantsAndSelf().Concat(other.DescendantsAndSelf()).OfType<IInvocationOperation>()
            .Where(call => IsBulk(call.TargetMethod) && (call.IsWithin(other) || call.TargetMethod.Name.StartsWith("TryGetRow", StringComparison.Ordinal)))
            .Any(call => call.Descendants().Any(part => buffers.Exists(buffer => Expressions.AreSame(part, buffer))));
    }

    private static bool IsBulk(IMethodSymbol method) => method.IsFramework()
        ? method.Name is "Copy" or "CopyTo" or "BlockCopy" or "Fill" or "Clear" or "Reverse" or "Count" or "SequenceEqual" or "CommonPrefixLength" or "CreateSpan"
            || (method.ContainingType.Name is "MemoryExtensions" or "Array" && (method.Name.Contains("IndexOf") || method.Name.StartsWith("Contains", StringComparison.Ordinal)))
        : method.Name.StartsWith("TryGetRow", StringComparison.Ordinal);
}
