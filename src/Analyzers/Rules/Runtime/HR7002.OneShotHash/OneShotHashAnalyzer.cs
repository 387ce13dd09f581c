namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class OneShotHashAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.ObjectCreation)
{
    public static readonly RuleMetadata Metadata = new("HR7002", "Hash in one call with HashData")
    {
        Message = "Use {0}.HashData, which needs no hasher object",
        Description = "A hasher allocates an object and a native context, only to dispose of both after one hash. "
            + "The static HashData methods need neither.",
        SdkTwins = ["CA1850"],
    };

    /// <summary>The warning about <c>SHA256Managed</c> and its kin, which the fix removes.</summary>
    private const string ObsoleteHasherWarning = "SYSLIB0021";

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.HashData);

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Hasher.Of(operation) is not { } hasher)
        {
            return null;
        }

        var local = CodeMotion.Outermost(operation).Parent?.Parent as IVariableDeclaratorOperation;
        if (local is not null && !CanRemove(local))
        {
            return null;
        }

        // The hasher first hashes, and then is only disposed of.
        var uses = local is null ? [operation] : Body.Of(local).References(local.Symbol);
        var calls = uses.Select(use => HashCall.On(use, hasher, context))
            .TakeWhile(call => call is not null)
            .OfType<HashCall>()
            .ToList();
        var rest = uses.Skip(calls.Count).ToList();
        if (calls.Count == 0 || !rest.TrueForAll(use => IsRemovableDisposal(use, local)))
        {
            return null;
        }

        // A hasher that is reused in a loop gains next to nothing.
        if (local is not null && calls.Exists(call => IsInLoopWithout(local, call.Operation)))
        {
            return null;
        }

        // A read that fails would leave its bytes in the hasher for the next call.
        if (calls.Count > 1 && calls.Exists(call => call.ReadsStream))
        {
            return null;
        }

        var found = new OneShotHash(hasher, local, calls, [.. rest.Select(use => use.Parent!.Parent!)]);
        if (!DelayedCreation.IsUnobservable(found))
        {
            return null;
        }

        return RivalOfAsSpan(calls, context) is { } rival
            ? found with { ReviewReason = rival, HasRewrite = false }
            : found with { ReviewReason = ReviewReason(found, context) };
    }

    /// <summary>The arrays are in the calls, where <see cref="Finding.ExtensionCalls"/> would not look.</summary>
    private static string? RivalOfAsSpan(List<HashCall> calls, RuleContext context) =>
        calls.Where(call => call.Range == HashedRange.Span)
            .Select(call => Extensions.ReviewReason("AsSpan", call.Operation, context))
            .FirstOrDefault(reason => reason is not null);

    private static bool CanRemove(IVariableDeclaratorOperation local)
    {
        var body = Body.Of(local);
        var declaration = local.Syntax.Parent!;
        return declaration.Parent is LocalDeclarationStatementSyntax or UsingStatementSyntax
            && !Directives.AreInside(declaration)
            && body.IsNeverReassigned(local.Symbol)
            && !body.IsCaptured(local.Symbol);
    }

    private static bool IsRemovableDisposal(IOperation use, IVariableDeclaratorOperation? local)
    {
        if (use.Parent is not IInvocationOperation { TargetMethod.Name: "Dispose" or "Clear" } call
            || !call.TargetMethod.ContainingType.Is(Hasher.Namespace + ".HashAlgorithm"))
        {
            return false;
        }

        // A jump could lead back to a use, and an empty `finally` would be left behind.
        return local?.DeclarationStatement() is not null
            && call.Parent is IExpressionStatementOperation { Parent: IBlockOperation { Parent: not ITryOperation } }
            && !Body.Of(call).HasGoto
            && !Directives.AreInside(call.Syntax);
    }

    private static bool IsInLoopWithout(IOperation declaration, IOperation use) =>
        use.Ancestors().Any(outer => outer is ILoopOperation && !declaration.IsWithin(outer));

    private static string? ReviewReason(OneShotHash found, RuleContext context)
    {
        if (found.Calls.Find(call => call.ReadsStream && !ReadableStreams.IsReadable(call, context)) is { } read)
        {
            return $"if {read.Source.Quote()} is closed or cannot be read, HashData throws ArgumentException instead";
        }

        if (found.Calls.Find(call => call.Range == HashedRange.UncheckedSegment) is { } range)
        {
            return $"if {range.Operation.Arguments[2].Value.Quote()} is negative, the exception has another type";
        }

        if (found.Calls.Exists(call => call.Operation.IsQuoted()))
        {
            return "a callee gets this code's text through CallerArgumentExpression";
        }

        return MovesPastPragma(found) ? $"{found.Hasher.Algorithm.Name} would move past a #pragma warning" : null;
    }

    /// <summary>Code often suppresses the warning about a weak algorithm for just the line that creates it.</summary>
    private static bool MovesPastPragma(OneShotHash found)
    {
        var creation = found.Hasher.Creation;
        var path = TextSpan.FromBounds(creation.Syntax.SpanStart, found.Calls.Max(call => call.Syntax.Span.End));
        return creation.Root().Syntax.DescendantTrivia(path)
            .Where(trivia => trivia.IsKind(SyntaxKind.PragmaWarningDirectiveTrivia) && path.Contains(trivia.Span))
            .Select(trivia => (PragmaWarningDirectiveTriviaSyntax)trivia.GetStructure()!)
            .Any(pragma => pragma.ErrorCodes.ToString() != ObsoleteHasherWarning);
    }
}
