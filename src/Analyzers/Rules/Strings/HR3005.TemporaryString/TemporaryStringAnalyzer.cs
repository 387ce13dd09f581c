namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class TemporaryStringAnalyzer()
    : OperationAnalyzer(
        Metadata, OperationKind.Invocation, OperationKind.ImplicitIndexerReference, OperationKind.PropertyReference)
{
    public static readonly RuleMetadata Metadata = new("HR3005", "Use a span instead of a temporary string")
    {
        Message = "Read {0}, which copies nothing",
        Description = "Substring, Trim, ToCharArray, Path.GetFileName and Group.Value allocate a copy. "
            + "Code that only reads the copy can read the original, through a span if need be.",
        SdkTwins = ["CA1846"],
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var found = operation.Callee().Is("System.String", "ToCharArray")
            ? MatchCharacters((IInvocationOperation)operation)
            : MatchPiece(operation, context);
        if (found is null || MemberHome.RunsOnce(operation))
        {
            return null;
        }

        // Without the framework's extension methods, there is nothing to offer for review.
        return found.ExtensionCalls.All(name => Extensions.ReviewReason(name, operation, context) is null)
            ? found
            : null;
    }

    /// <summary>A piece of a string that a span can stand in for.</summary>
    private static TemporaryString? MatchPiece(IOperation copy, RuleContext context)
    {
        if (Cut.ChainEndingIn(copy) is not { } cuts)
        {
            return null;
        }

        var first = cuts[0];
        var spans = first.Kind == CutKind.OfCapture ? Capability.CaptureSpans : Capability.TextSpans;
        if (!context.Supports(spans, copy.Syntax))
        {
            return null;
        }

        var local = RetypableLocal.InitializedBy(copy);
        bool mayCrossSuspension = local is null ? SpanPlaces.MayCrossAwait(copy) : copy.IsInStateMachine();
        if (mayCrossSuspension || cuts.Exists(cut => cut.Awaits))
        {
            return null;
        }

        var subjects = local?.References ?? [copy];
        if (TextUseReader.ReadAll(subjects, cuts.Last(), context) is not { } uses)
        {
            return null;
        }

        var guard = first.Kind switch
        {
            CutKind.OfCapture => CutGuard.None,
            CutKind.OfPath => PathPart.GuardFor(cuts, copy, subjects),
            _ => CutGuards.For(first, context),
        };
        return new(cuts.Last().Location, copy.Syntax, first.Receiver, cuts, uses, local?.Declaration)
        {
            Guard = guard ?? CutGuard.None,
            Payoff = guard is CutGuard.Rest or CutGuard.Whole ? Payoff.AddsCode : Payoff.Clear,
            ReviewReason = guard is null
                ? TextUse.MayBeNull(first.Source)
                : uses.Find(use => use.ReviewReason is not null)?.ReviewReason,
        };
    }

    /// <summary>A <c>ToCharArray()</c> that the string itself can stand in for.</summary>
    private static TemporaryString? MatchCharacters(IInvocationOperation copy)
    {
        if (!copy.Arguments.IsEmpty || PlainCall.Of(copy) is not { } call)
        {
            return null;
        }

        var local = RetypableLocal.InitializedBy(copy);
        if (!(local?.References ?? [copy]).All(ReadsLikeString))
        {
            return null;
        }

        var text = copy.Instance!;
        bool throwsAlike = (local is null && IsReadAtOnce(copy)) || Nullness.IsNotNull(text);
        return new(call.Member.Name.GetLocation(), call.Syntax, call.Receiver, Cuts: [], Uses: [], local?.Declaration)
        {
            ReviewReason = throwsAlike
                ? null
                : $"{text.Quote()} may be null, which would then throw later or not at all",
        };
    }

    /// <summary>Whether this use of an array reads its items or its length, as it could those of a string.</summary>
    private static bool ReadsLikeString(IOperation array)
    {
        if (array.Parent is not IArrayElementReferenceOperation element)
        {
            return SpanPlaces.IsIterated(array) || array.Parent.Callee().Is("System.Array", "Length");
        }

        // A character of a string is no variable, so it cannot be passed by reference.
        bool needsVariable = Places.MayBeWritten(element)
            || Places.IsAddressTaken(element)
            || element.Parent is IArgumentOperation { Parameter.RefKind: not RefKind.None };
        return !needsVariable && ArrayUse.HasPlainIndex(element);
    }

    /// <summary>In <c>text[index]</c>, a null string throws only after the index is evaluated.</summary>
    private static bool IsReadAtOnce(IOperation copy) =>
        copy.Parent is not IArrayElementReferenceOperation element || Effects.Of(element.Indices).IsHarmless;
}
