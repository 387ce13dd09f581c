namespace Headroom.Analyzers.Rules.Collections;

/// <param name="Amount">Null for <c>++</c> and <c>--</c>.</param>
internal sealed record TallyStep(string Operator, IOperation? Amount, bool MayThrowOnZero);

/// <summary>One or two statements that only apply an operator to an entry whose missing value counts as zero.</summary>
/// <param name="Next">The second statement, if there is one.</param>
internal sealed record Tally(Lookup Lookup, IOperation? Next, TallyStep Change) : EntryUpdate(Lookup)
{
    /// <summary>Whether the amount has to be worked out first, so that no entry is left behind if it throws.</summary>
    public bool HoistsAmount { get; init; }

    public static Tally? Match(Lookup lookup)
    {
        var type = lookup.Entry.ValueType;
        if (!(type.IsInteger() || type.IsFloatingPoint() || type.SpecialType == SpecialType.System_Decimal) || new TallyShapes(lookup).Find() is not { } tally)
        {
            return null;
        }

        var (first, last) = (lookup.Statement.Syntax, (tally.Next ?? lookup.Statement).Syntax);
        var span = TextSpan.FromBounds(first.SpanStart, last.Span.End);
        var body = Body.Of(lookup.Call);
        var variables = lookup.Statement.Descendants().Select(step => (step as IVariableDeclaratorOperation)?.Symbol).Append(lookup.Output.Variable()).OfType<ISymbol>().ToList();
        bool IsPrivate(ISymbol variable) => span.Contains(variable.Locations[0].SourceSpan) && !body.IsInDisabledCode(variable)
            && body.References(variable).All(use => span.Contains(use.Syntax.Span) && !use.IsWithin(tally.Change.Amount));
        bool losesChecked = first.DescendantNodes().Concat(last.DescendantNodes())
            .Any(node => node is CheckedExpressionSyntax && tally.Change.Amount?.Written().Span.Contains(node.Span) != true);
        return variables.TrueForAll(IsPrivate) && !losesChecked && !Directives.AreInside(first.SyntaxTree.GetRoot(), span) ? tally.WithAmountChecked() : null;
    }

    private Tally? WithAmountChecked()
    {
        var (entry, call) = (Lookup.Entry, Lookup.Call);
        var effects = Effects.Of(Change.Amount is { } amount ? [amount] : []);
        if (Change.MayThrowOnZero || effects.Writes.Count > 0 || effects.Suspensions.Count > 0
            || Change.Amount?.Has(step => Expressions.AreSame(step, entry.Collection)) == true)
        {
            return null;
        }

        if ((effects.UnknownCode.FirstOrDefault() ?? Throwing.First(effects, entry, call)) is not { } risk)
        {
            return entry.IsSeenBy(effects) ? null : this;
        }

        // Ahead of the lookup, the amount would run even where the lookup throws.
        bool mayFail = Effects.Of([entry.Collection, entry.Key]).MayThrow || !Throwing.IsNotNull(entry.Collection, call) || !Throwing.IsNotNull(entry.Key, call);
        return Lookup.Method == "TryAdd" || (Next is not null && Lookup.Stores) || Lookup.Statement.Syntax is not StatementSyntax ? null : this with
        {
            HoistsAmount = true,
            Doubt = new EntryWatch(entry).Of(Change.Amount!).Doubt ?? (mayFail ? $"{risk.Quote()} would run before the lookup, which may throw" : null),
        };
    }
}
