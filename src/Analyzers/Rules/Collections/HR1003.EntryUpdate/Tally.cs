namespace Headroom.Analyzers.Rules.Collections;

/// <summary>What a tally does to the entry.</summary>
/// <param name="Amount">Null for <c>++</c> and <c>--</c>.</param>
internal sealed record TallyStep(string Operator, IOperation? Amount, bool IsChecked)
{
    /// <summary>Whether the operator may throw on a new entry, which would then be left behind.</summary>
    public bool MayThrowOnZero => Operator == "-" ? IsChecked : Operator is not ("+" or "|" or "^");
}

/// <summary>One or two statements that only apply an operator to an entry that counts as zero if missing.</summary>
/// <param name="Next">The second statement, if there is one.</param>
internal sealed record Tally(Lookup Lookup, IOperation? Next, TallyStep Change) : EntryUpdate(Lookup)
{
    /// <summary>Whether the amount has to be worked out first, so that no entry is left behind if it throws.</summary>
    public bool HoistsAmount { get; private init; }

    public SyntaxNode First => Lookup.Statement.Syntax;

    public SyntaxNode Last => (Next ?? Lookup.Statement).Syntax;

    private TextSpan Span => TextSpan.FromBounds(First.SpanStart, Last.Span.End);

    public static Tally? Match(Lookup lookup)
    {
        var type = lookup.Entry.ValueType;
        bool isNumber = type.IsInteger() || type.IsFloatingPoint() || type.SpecialType == SpecialType.System_Decimal;
        if (!isNumber || TallyShapes.Find(lookup) is not { Change.MayThrowOnZero: false } tally)
        {
            return null;
        }

        return tally.CanBeReplaced() ? tally.WithAmountChecked() : null;
    }

    /// <summary>Whether nothing is lost with the statements, of which only the amount stays.</summary>
    private bool CanBeReplaced()
    {
        var amount = Change.Amount?.Written();
        bool losesContext = First.DescendantNodes().Concat(Last.DescendantNodes())
            .Where(node => node is CheckedExpressionSyntax or CheckedStatementSyntax or UnsafeStatementSyntax)
            .Any(node => amount?.Contains(node) != true);
        if (losesContext || Directives.AreInside(First.SyntaxTree.GetRoot(), Span))
        {
            return false;
        }

        return Lookup.Statement.Descendants().OfType<IVariableDeclaratorOperation>()
            .Select(declarator => declarator.Symbol)
            .Append(Lookup.Output.Variable())
            .All(variable => variable is null || IsTemporary(variable));
    }

    private bool IsTemporary(ISymbol variable)
    {
        var body = Body.Of(Lookup.Call);
        return Span.Contains(variable.Locations[0].SourceSpan)
            && !body.IsInDisabledCode(variable)
            && body.References(variable).All(use => Span.Contains(use.Syntax.Span) && !use.IsWithin(Change.Amount));
    }

    /// <summary>The amount will be evaluated after the entry is added, or else before the lookup.</summary>
    private Tally? WithAmountChecked()
    {
        if (Change.Amount is not { } amount)
        {
            return this;
        }

        var entry = Lookup.Entry;
        var effects = Effects.Of(amount);
        if (effects.Writes.Count > 0
            || effects.Suspensions.Count > 0
            || amount.Has(step => Expressions.AreSame(step, entry.Collection)))
        {
            return null;
        }

        var risk = effects.UnknownCode.FirstOrDefault() ?? EntryFailures.AfterLookup(effects, entry, Lookup.Call);
        if (risk is not null)
        {
            return WithAmountHoisted(amount, risk);
        }

        return entry.IsSeenBy(effects) ? null : this;
    }

    /// <param name="risk">The part of the amount that may throw.</param>
    private Tally? WithAmountHoisted(IOperation amount, IOperation risk)
    {
        // Code that adds the entry before it evaluates the amount leaves it behind when that throws.
        bool addsFirst = Lookup.Method == Lookup.TryAdd || (Next is not null && Lookup.Stores);
        if (addsFirst || First is not StatementSyntax)
        {
            return null;
        }

        string? orderProblem = EntryFailures.LookupMayThrow(Lookup.Entry, Lookup.Call)
            ? $"{risk.Quote()} would run before the lookup, which may throw"
            : null;
        return this with
        {
            HoistsAmount = true,
            ReviewReason = new EntryWatch(Lookup.Entry).Of(amount).ReviewReason ?? orderProblem,
        };
    }
}
