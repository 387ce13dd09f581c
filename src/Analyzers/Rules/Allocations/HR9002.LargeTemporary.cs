namespace Headroom.Analyzers.Rules.Allocations;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class LargeTemporaryAnalyzer() : OperationAnalyzer(Metadata, OperationKind.ArrayCreation)
{
    public static readonly RuleMetadata Metadata = new("HR9002", "Rent a large temporary array")
    {
        Message = "Rent '{0}' from the array pool, since it takes {1} KB and never leaves the method",
        Description = "A large array brings the next collection closer, and from 85,000 bytes only a full collection "
            + "frees it. A rented one is used again.",
        Level = RuleLevel.Suggestion,
    };

    private const int FewestBytes = 32 * 1024;

    /// <summary>The pool keeps what it is given, at up to twice the size.</summary>
    private const int MostBytes = 16 * 1024 * 1024;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var creation = (IArrayCreationOperation)operation;
        if (creation.Initializer is not null
            || PrimitiveSizes.Of(creation) is not (>= FewestBytes and <= MostBytes and var bytes)
            || RetypableLocal.InitializedBy(creation) is not { } local)
        {
            return null;
        }

        // In a loop, one array that is cleared serves better.
        if (creation.IsInLoop() || MemberHome.RunsOnce(creation) || !MayGoInTry(creation, local, context))
        {
            return null;
        }

        var uses = local.References.Select(use => ArrayUse.Of(use, mayWrite: true, context) ?? OfStream(use)).ToList();
        if (uses.Contains(null))
        {
            return null;
        }

        var streamCall = local.References.FirstOrDefault(use => OfStream(use) is not null)?.Parent!.Parent;
        return new LargeTemporary(local, creation, uses!, bytes)
        {
            ReviewReason = streamCall is not null
                ? $"{streamCall.Quote()} would go to the stream's overload for spans"
                : BoundsChecks.ReviewReason(local.References, bytes),
            Payoff = Payoff.AddsCode,
        };
    }

    /// <summary>Whether the rest of the block can go into a <c>try</c>, with a span in place of the array.</summary>
    private static bool MayGoInTry(IOperation creation, RetypableLocal local, RuleContext context)
    {
        if (local.Declaration.Parent!.Parent is not BlockSyntax block || Directives.AreInside(block))
        {
            return false;
        }

        // Earlier code may call a local function that is declared later.
        return !block.Statements.Any(SyntaxKind.LocalFunctionStatement)
            && !creation.IsInStateMachine()
            && !Body.Of(creation).HasGoto
            && context.Supports(Capability.TextSpans, creation.Syntax);
    }

    /// <summary><c>Read</c> or <c>Write</c> of a stream, with an offset and a count.</summary>
    private static ArrayUse? OfStream(IOperation array)
    {
        if (array.Parent is not IArgumentOperation { Parent: IInvocationOperation { Arguments.Length: 3 } call }
            || PlainCall.Of(call)?.Syntax.ArgumentList.Arguments is not { } arguments
            || arguments[0].Expression != array.Syntax)
        {
            return null;
        }

        var method = call.TargetMethod;
        bool isStream = method.ContainingType.WithBaseTypes().Any(type => type.Is("System.IO.Stream"));
        return isStream && method.IsFramework() && method.Name is "Read" or "Write"
            ? new(arguments.Span, array.Syntax, [.. arguments.Skip(1)])
            : null;
    }
}

/// <summary>A large array of a constant size, in a local that a span can replace.</summary>
internal sealed record LargeTemporary(
    RetypableLocal Local, IArrayCreationOperation Creation, List<ArrayUse> Uses, long Bytes)
    : Finding(Creation.Syntax.GetLocation(), Local.Symbol.Name, $"{Bytes / 1024}")
{
    public override IEnumerable<string> ExtensionCalls => ["AsSpan"];
}
