namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CopiedEncodingAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR7006", "Encode text straight into its destination")
    {
        Message = "Encode into the destination, which needs no array in between",
        Description = "Encoding.GetBytes(text) allocates an array. Another overload writes where the bytes are wanted.",
    };

    protected override string[] Methods { get; } = ["GetBytes"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        if (!EncodesString(call) || (CopiedAtOnce(call) ?? CopiedFromLocal(call)) is not { } found)
        {
            return null;
        }

        found = found with { UsesSpans = context.Supports(Capability.TextSpans, call.Syntax) };
        if (!HasOverload(found) || MemberHome.RunsOnce(call))
        {
            return null;
        }

        bool mayBeNull = found.Count != ByteCount.Counted && !Nullness.IsNotNull(found.Text);
        bool checksNull = mayBeNull
            && SpanPlaces.IsRepeatable(found.Text)
            && context.Supports(Capability.NullCheckCall, call.Syntax);
        return found with
        {
            ChecksNull = checksNull,
            Payoff = checksNull && found.Declaration is null ? Payoff.AddsCode : Payoff.Clear,
            ReviewReason = mayBeNull && !checksNull ? $"{found.Text.Quote()} may be null" : ReviewReason(found),
        };
    }

    /// <summary>A constant is better off as a UTF-8 literal.</summary>
    private static bool EncodesString(IInvocationOperation call) =>
        call.TargetMethod.Is("System.Text.Encoding", "GetBytes")
        && call.Arguments is { Length: 1 } arguments
        && arguments[0].Value is { ConstantValue.HasValue: false } text
        && text is not IConversionOperation { IsImplicit: true }
        && text.Type.IsString()
        && PlainCall.Of(call) is not null;

    private static CopiedEncoding? CopiedAtOnce(IInvocationOperation call) =>
        ByteCopy.From(call) is { } copy ? new(call, copy, Declaration: null, Lengths: []) : null;

    private static CopiedEncoding? CopiedFromLocal(IInvocationOperation call)
    {
        if (RetypableLocal.InitializedBy(call) is not { } local)
        {
            return null;
        }

        var uses = local.References.ToLookup(use => ByteCopy.LengthOwner(use.Parent) == use);
        if (uses[false].Count() != 1 || ByteCopy.From(uses[false].Single()) is not { } copy)
        {
            return null;
        }

        // Bytes that are copied again and again are better encoded once.
        bool repeats = copy.Call.Nearest(OperationKind.Loop) is { } loop && !call.IsWithin(loop);
        var lengths = uses[true].Select(use => use.Parent!).Where(length => length != copy.Count).ToList();
        if (repeats || !CanMove(call, copy) || lengths.Exists(ShownNames.ShowsItsName))
        {
            return null;
        }

        return new(call, copy, (LocalDeclarationStatementSyntax)local.Declaration.Parent!, lengths);
    }

    /// <summary>Whether the encoding and the text are the same when the copy is made, in every configuration.</summary>
    private static bool CanMove(IInvocationOperation call, ByteCopy copy)
    {
        var root = call.Root().Syntax;
        return !Body.Of(call).HasGoto
            && !Directives.BranchInside(root, TextSpan.FromBounds(call.Syntax.SpanStart, copy.Call.Syntax.Span.End))
            && (NonNullSources.IsFrameworkEncoding(call.Instance) || IsStable(call.Instance!))
            && IsStable(call.Arguments[0].Value);

        bool IsStable(IOperation value) => SpanPlaces.IsRepeatable(value) && Paths.IsUnchanged(value, call, copy.Call);
    }

    /// <summary>A slice needs a name to follow, and the older overload names the text twice.</summary>
    private static bool HasOverload(CopiedEncoding found) => found.UsesSpans
        ? found.Copy.Offset is null || SpanPlaces.IsRepeatable(found.Copy.Destination)
        : found.Copy.GoesToArray && SpanPlaces.IsRepeatable(found.Text);

    private static string? ReviewReason(CopiedEncoding found)
    {
        var copy = found.Copy;
        if (!NonNullSources.IsFrameworkEncoding(found.Call.Instance))
        {
            return $"{found.Call.Instance!.Quote()} may be an encoding that throws, or one of the project's own";
        }

        if (!Destinations.IsLostOnThrow(copy))
        {
            return $"if the text does not fit, {copy.Destination.Quote()} is overwritten before the exception";
        }

        return Offsets.LiesWithinDestination(copy)
            ? null
            : $"if {copy.Offset!.Quote()} is past the end, another type of exception is thrown";
    }
}
