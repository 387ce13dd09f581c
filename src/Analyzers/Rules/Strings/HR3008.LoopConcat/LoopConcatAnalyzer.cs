namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class LoopConcatAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.CompoundAssignment, OperationKind.SimpleAssignment)
{
    public static readonly RuleMetadata Metadata = new("HR3008", "Build a string in a loop with a StringBuilder")
    {
        Message = "Build {0} with a StringBuilder, which does not copy it for each part",
        Description = "Adding to a string copies all of it, so the time of a loop that does so is quadratic.",
        Level = RuleLevel.Suggestion,
    };

    /// <summary>With fewer parts, the builder costs more than the copies.</summary>
    private const int BreakEven = 10;

    /// <summary>A variable with more uses than this is not followed.</summary>
    private const int MostUses = 200;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var store = (IAssignmentOperation)operation;
        if (!store.Type.IsString() || store.Target.Variable() is not { } variable)
        {
            return null;
        }

        if (!store.IsInLoop() || !Append.Adds(store) || !HasOnlyPlainUses(variable, Body.Of(store)))
        {
            return null;
        }

        if (BuildingRegion.Around(store, variable) is not { } region
            || Read(store.Target, region) is not { } found
            || !Pays(found))
        {
            return null;
        }

        return found with
        {
            Payoff = Payoff.CanLose,
            BreakEven = $"{BreakEven} parts",
            ReviewReason = ReviewReason(found, context),
        };
    }

    private static bool HasOnlyPlainUses(ISymbol variable, Body body)
    {
        if (Places.IsReference(variable) || Places.IsState(variable) || body.HasGoto)
        {
            return false;
        }

        return body.References(variable).Count <= MostUses && !body.IsCaptured(variable) && !body.IsExposed(variable);
    }

    /// <summary>Null if a use does not suit a builder, or an earlier addition has the finding.</summary>
    private static LoopConcat? Read(IOperation target, BuildingRegion region)
    {
        var uses = Body.Of(target).References(target.Variable()!)
            .ToLookup(use => region.Span.Contains(use.Syntax.Span));
        var stores = uses[true].Select(StoreTo).OfType<IAssignmentOperation>().ToList();
        if (stores.Find(store => region.Repeats(store) && Append.Adds(store)) != target.Parent)
        {
            return null;
        }

        var appends = stores.Select(store => Append.Of(store, region.MayCatch(store))).OfType<Append>().ToList();
        var replaced = appends.SelectMany(append => new[] { append.Assignment.Target, append.OldValue });
        var reads = uses[true].Except(replaced).Select(use => TextRead.Of(use!)).ToList();
        if (reads.Contains(null))
        {
            return null;
        }

        var later = uses[false].Where(region.Precedes).Select(TextRead.Of).ToList();
        bool isStringAgain = (region.Declarator is null && later.Count > 0)
            || later.Exists(read => read is null || region.Repeats(read.Reference))
            || later.Count(read => read!.Copies) > 1;
        var all = reads.Concat(isStringAgain ? [] : later).OfType<TextRead>();
        return new(target, region, appends, [.. all], isStringAgain);
    }

    private static IAssignmentOperation? StoreTo(IOperation use) =>
        use.Parent is IAssignmentOperation store && store.Target == use ? store : null;

    private static bool Pays(LoopConcat found)
    {
        var region = found.Region;
        var adds = found.Appends.Where(append => !append.Clears).Select(append => append.Assignment).ToList();
        if (new AddCount(adds).AtMost(region.Scope) < BreakEven)
        {
            return false;
        }

        var resets = found.Appends.Where(append => append.Clears).Select(append => append.Assignment.Parent!).ToList();
        bool grows = adds.Exists(add => add.Nearest(OperationKind.Loop) is ILoopOperation loop
            && region.Repeats(add)
            && !loop.Body.Statements().Any(resets.Contains));
        return grows && found.Reads.TrueForAll(read => !read.Copies || IsCopiedOnce(read.Reference, found, resets));
    }

    /// <summary>A copy in each iteration would be as slow as before, unless the text then starts again.</summary>
    private static bool IsCopiedOnce(IOperation read, LoopConcat found, List<IOperation> resets)
    {
        if (found.Appends.Exists(append => read.IsWithin(append.Assignment)))
        {
            return false;
        }

        return !found.Region.Repeats(read)
            || read.Ancestors().TakeWhile(outer => outer is not ILoopOperation).Any(EndsTheText);

        bool EndsTheText(IOperation step) =>
            step.Kind is OperationKind.Return or OperationKind.Throw
            || resets.Exists(reset => reset.Parent == step.Parent && reset.Syntax.SpanStart > step.Syntax.SpanStart);
    }

    private static string? ReviewReason(LoopConcat found, RuleContext context)
    {
        var resets = found.Appends.Where(append => append.Clears).Select(append => append.Assignment.Value);
        var start = found.Region.Declarator is null ? found.Region.First : found.Seed;
        if (!Nullness.IsNotNull(found.Seed, start) || !resets.All(Nullness.IsNotNull))
        {
            return $"{found.Target.Quote()} may stay null, where a builder gives an empty string";
        }

        bool interpolates = found.Appends.SelectMany(append => append.Parts).Any(Append.Interpolates);
        return interpolates && context.WarnsOf("CA1305", found.Target.Syntax.SyntaxTree)
            ? "CA1305 wants a culture for what is appended"
            : null;
    }
}
