namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class TemporaryStringAnalyzer() : OperationAnalyzer(Catalog.TemporaryString, OperationKind.Invocation, OperationKind.ImplicitIndexerReference)
{
    protected override string[] Methods { get; } = ["ToCharArray", "Substring", "Trim", "TrimStart", "TrimEnd"];

    protected override Finding? Match(IOperation operation, RuleContext context) => TemporaryString.Match(operation, context);
}

/// <summary>How the first span is made to throw for a null string, as the copy did.</summary>
internal enum NullGuard
{
    None,

    /// <summary><c>text.AsSpan(start, text.Length - start)</c>.</summary>
    Rest,

    /// <summary><c>text.AsSpan(0, text.Length)</c>, and then the cuts.</summary>
    Whole,
}

/// <summary>A copy of a string, or of a piece of it, that is only read.</summary>
/// <param name="Source">The string that is copied.</param>
/// <param name="Cuts">What is done to it, in order. With none, the copy is a <c>ToCharArray()</c> and the string itself serves.</param>
/// <param name="Uses">What reads the copy: one use where it stands, or each use of its local.</param>
/// <param name="Declaration">The declaration of that local.</param>
internal sealed record TemporaryString(
    Location Location, SyntaxNode Copy, ExpressionSyntax Source, List<Cut> Cuts, List<TextUse> Uses, VariableDeclarationSyntax? Declaration)
    : Finding(Location, Cuts.Count > 0 ? "Read this piece of the string as a span, which copies nothing" : "Read the string itself, which copies nothing")
{
    public NullGuard Guard { get; init; }

    public static TemporaryString? Match(IOperation copy, RuleContext context)
    {
        if (copy is IInvocationOperation { TargetMethod.Name: "ToCharArray", Arguments.IsEmpty: true } characters)
        {
            return MatchCharacters(characters);
        }

        if (Cut.Of(copy) is not { } last || Cut.Of(copy.Parent)?.Source == copy || !context.Supports(Capability.TextSpans, copy.Syntax))
        {
            return null;
        }

        List<Cut> cuts = [last];
        while (Cut.Of(cuts[0].Source) is { } earlier)
        {
            cuts.Insert(0, earlier);
        }

        var local = SpanPlaces.SteadyLocal(copy);
        var uses = new List<TextUse>();
        foreach (var subject in local is var (symbol, _) ? Body.Of(copy).References(symbol) : [copy])
        {
            if (TextUse.Of(subject, last, context) is not { } use || (use.Form != UseForm.Unchanged && uses.Exists(other => Collide(other, use))))
            {
                return null;
            }

            uses.Add(use);
        }

        var (first, span) = (cuts[0], SpanPlaces.ReadOnlyChars(context));
        if ((local is null ? !SpanPlaces.AllowValue(copy) : copy.IsInStateMachine()) || SpanPlaces.RunsOnce(copy) || !cuts.TrueForAll(SurvivesArguments)
            || SpanPlaces.MayBeTaken(copy, first.Source.Type!, "AsSpan", context)
            || cuts.Select(cut => cut.Method).Concat(uses.Select(use => use.Method)).OfType<string>().Distinct().Any(method => SpanPlaces.MayBeTaken(copy, span, method, context)))
        {
            return null;
        }

        bool mayBeNull = !TextNullness.IsNotNull(first.Source) && !first.Dereferences(first.Source);
        var guard = !mayBeNull ? NullGuard.None : first.MaySpellLength(context) ? NullGuard.Rest : first.MayStartFromWhole ? NullGuard.Whole : NullGuard.None;
        return new(last.Location, copy.Syntax, first.Receiver, cuts, uses, local?.Syntax)
        {
            Guard = guard,
            Doubt = mayBeNull && guard == NullGuard.None
                ? $"{first.Source.Quote()} may be null, which a span would take as empty"
                : uses.Select(use => use.Doubt).FirstOrDefault(doubt => doubt is not null),
        };
    }

    private static bool Collide(TextUse a, TextUse b) => a.Form != UseForm.Unchanged && a.Whole.Span.OverlapsWith(b.Whole.Span);

    /// <summary>A span that waits for the arguments of a later cut cannot be kept across an await.</summary>
    private static bool SurvivesArguments(Cut cut) => !cut.Arguments.DescendantNodes().Any(node => node is AwaitExpressionSyntax);

    private static TemporaryString? MatchCharacters(IInvocationOperation copy)
    {
        if (!copy.TargetMethod.ContainingType.IsString() || SpanPlaces.PlainCall(copy) is not var (syntax, member) || SpanPlaces.RunsOnce(copy))
        {
            return null;
        }

        // Each use throws for a null string as the copy did, but perhaps only after other code has run.
        var local = SpanPlaces.SteadyLocal(copy);
        var subjects = local is var (symbol, _) ? Body.Of(copy).References(symbol) : [copy];
        bool throwsAtOnce = local is null && (copy.Parent is not IArrayElementReferenceOperation element || Effects.Of(element.Indices).IsHarmless);
        return !subjects.All(IsOnlyRead) ? null : new(member.Name.GetLocation(), syntax, member.Expression, [], [], local?.Syntax)
        {
            Doubt = throwsAtOnce || TextNullness.IsNotNull(copy.Instance!) ? null : $"{copy.Instance!.Quote()} may be null, which would then throw later or not at all",
        };
    }

    /// <summary>Whether this use of an array reads its items or its length, as it could those of a string.</summary>
    public static bool IsOnlyRead(IOperation array) => array.Parent switch
    {
        IArrayElementReferenceOperation element => ArrayUse.HasPlainIndex(element) && !Places.MayBeWritten(element) && !Places.IsAddressTaken(element),
        IConversionOperation { IsImplicit: true, Parent: IForEachLoopOperation } or IForEachLoopOperation or IPropertyReferenceOperation { Property.Name: "Length" } => true,
        _ => false,
    };
}
