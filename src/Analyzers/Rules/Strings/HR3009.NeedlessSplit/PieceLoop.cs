namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A <c>foreach</c> over the pieces of a <c>Split</c>, in which a span can stand in for each.</summary>
/// <param name="Declaration">The local that holds the pieces, or null if the loop splits the string itself.</param>
internal sealed record PieceLoop(
    SplitCall Split, ForEachStatementSyntax Loop, VariableDeclarationSyntax? Declaration, List<TextUse> Uses)
    : NeedlessSplit(Split, "Enumerate the ranges of a span's Split")
{
    /// <summary>Whether the span of the string gets a local, since the string cannot be named again.</summary>
    public bool HoldsSpan => Declaration is not null
        || Split.Text.Variable() is not { } variable
        || !Body.Of(Split.Text).IsNeverReassigned(variable);

    public string Method => Split.Separator is null ? "SplitAny" : "Split";

    /// <summary>The methods that trim a piece, which a span has too.</summary>
    public List<string> Trims { get; private init; } = [];

    public override IEnumerable<string> ExtensionCalls => Uses.Select(use => use.Method)
        .Concat(Trims)
        .Concat(["AsSpan", Method, Split.Options.HasFlag(SplitCall.TrimEntries) ? "Trim" : null])
        .OfType<string>()
        .Distinct();

    public static PieceLoop? Match(SplitCall split, RuleContext context)
    {
        var local = RetypableLocal.InitializedBy(split.Operation);
        var pieces = local is { References.Count: 1 } ? local.References[0] : split.Operation;
        if (CodeMotion.Outermost(pieces).Parent is not IForEachLoopOperation loop
            || loop.Syntax is not ForEachStatementSyntax code
            || loop.LoopControlVariable is not IVariableDeclaratorOperation { Symbol: var piece })
        {
            return null;
        }

        if (!HasFixedSeparators(split) || !context.Supports(Capability.SpanSplit, code) || loop.IsInStateMachine())
        {
            return null;
        }

        var body = Body.Of(loop);
        if (!piece.Type.IsString() || body.IsCaptured(piece) || body.IsExposed(piece) || Directives.AreInside(code))
        {
            return null;
        }

        var chains = body.References(piece).Select(WithTrims).ToList();
        var subjects = chains.Select(chain => chain.Last());
        if (TextUseReader.ReadAll(subjects, last: null, context) is not { Count: > 0 } uses)
        {
            return null;
        }

        bool mayBeNull = !Nullness.IsNotNull(split.Text);
        bool guardsNull = mayBeNull && SpanPlaces.IsRepeatable(split.Text);
        return new(split, code, local?.Declaration, uses)
        {
            Trims = [.. chains.SelectMany(chain => chain.Skip(1)).Select(trim => trim.Callee()!.Name)],
            GuardsNull = guardsNull,
            Payoff = Payoff.AddsCode,
            ReviewReason = mayBeNull && !guardsNull
                ? TextUse.MayBeNull(split.Text)
                : uses.Find(use => use.ReviewReason is not null)?.ReviewReason,
        };
    }

    /// <summary>A piece, and each call that goes on to trim its white space.</summary>
    private static List<IOperation> WithTrims(IOperation piece)
    {
        List<IOperation> chain = [piece];
        while (chain.Last().Parent is IInvocationOperation { Arguments.IsEmpty: true } call
            && call.TargetMethod is { Name: "Trim" or "TrimStart" or "TrimEnd", IsStatic: false } trim
            && trim.ContainingType.IsString())
        {
            chain.Add(call);
        }

        return chain;
    }

    /// <summary>Several characters become one literal, so none may be a named constant.</summary>
    private static bool HasFixedSeparators(SplitCall split) =>
        split.Separator is not null
        || (split.Separators is { Count: > 1 } all
            && all.All(separator => separator is ILiteralOperation { ConstantValue.Value: char }));
}
