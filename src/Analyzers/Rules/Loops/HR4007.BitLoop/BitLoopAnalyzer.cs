namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class BitLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR4007", "Replace a bit-counting loop with BitOperations")
    {
        Message = "Use BitOperations.{0}, which needs no loop",
        Description = "The loop takes an iteration for each bit. "
            + "BitOperations takes one or a few instructions for the whole value.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (LoopBody.Of(operation) is not { } iteration || BitLoopView.Of(iteration) is not { } loop)
        {
            return null;
        }

        var found = ConsumingLoops.Match(loop) ?? ProbingLoops.Match(loop) ?? DoublingLoops.Match(loop);
        if (found is null or { Results.Length: 0, Exit: null } or { Subject.ConstantValue.HasValue: true })
        {
            return null;
        }

        var capability = found.Method == BitCount.NextPowerOf2 ? Capability.RoundUpToPowerOf2 : Capability.BitCounts;
        if (!context.Supports(capability, operation.Syntax) || loop.Loop.MustStay())
        {
            return null;
        }

        var known = KnownValues.Of(found.Subject, operation);
        BitTest[] guard = [.. found.Guard.Where(test => !known.Implies(test))];
        bool keepsLoop = found.KeepsLoop && guard.Length > 0;
        return found with
        {
            Guard = guard,
            KeepsLoop = keepsLoop,
            Declaration = guard.Length == 0 ? DeclarationOfResult(found) : null,
            Payoff = keepsLoop ? Payoff.AddsCode : Payoff.Clear,
        };
    }

    /// <summary>The <c>int count = 0;</c> before the loop, if the first result can become its value.</summary>
    private static IVariableDeclaratorOperation? DeclarationOfResult(BitLoop found)
    {
        if (found.Results.FirstOrDefault() is not { Operator: "+" or "-" or "", Place: var place })
        {
            return null;
        }

        // The declaration moves below the header's assignments, and the subject into it.
        if (found.Loop.Variables.Any(variable => variable is { StartsInHeader: true, IsLive: true })
            || found.Subject.Has(part => Expressions.AreSame(part, place)))
        {
            return null;
        }

        var declaration = Surroundings.ConstantBefore(found.Loop.Loop, place);
        return declaration is not null && Sums.Literal(declaration.Initializer!.Value) is >= 0 and <= short.MaxValue
            ? declaration
            : null;
    }
}
