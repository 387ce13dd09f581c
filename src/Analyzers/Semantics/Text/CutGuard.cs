namespace Headroom.Analyzers.Semantics;

/// <summary>How the first span is made to throw for a null string, as the copy did. <c>AsSpan</c> does not.</summary>
internal enum CutGuard
{
    None,

    /// <summary><c>text.AsSpan(start, text.Length - start)</c>.</summary>
    Rest,

    /// <summary><c>text.AsSpan(0, text.Length)</c>, and then the cuts.</summary>
    Whole,
}

internal static class CutGuards
{
    /// <summary>The shortest guard that a chain needs, or null if none throws at the same point.</summary>
    public static CutGuard? For(Cut first, RuleContext context)
    {
        if (Nullness.IsNotNull(first.Source) || first.Dereferences(first.Source))
        {
            return CutGuard.None;
        }

        // Each guard names the string twice.
        if (!SpanPlaces.IsRepeatable(first.Source))
        {
            return null;
        }

        if (first is { IsSubstring: true, Values.Count: 1 } && MayBeSubtracted(first.Values[0], context))
        {
            return CutGuard.Rest;
        }

        // The string is now read before the arguments. An Index in brackets is never really made, and cannot throw.
        var arguments = Effects.Of(first.Values).WithoutThrowers(step => step.Type.Is("System.Index"));
        return arguments.IsHarmless ? CutGuard.Whole : null;
    }

    /// <summary>A start far below zero overflows the subtraction, which must not throw before <c>AsSpan</c>.</summary>
    private static bool MayBeSubtracted(IOperation start, RuleContext context)
    {
        if (start.IntegerConstant() >= 0)
        {
            return true;
        }

        bool mayBeChecked = context.Compilation.Options.CheckOverflow || start.Syntax.Ancestors()
            .Any(outer => outer.Kind() is SyntaxKind.CheckedExpression or SyntaxKind.CheckedStatement);
        return start.Variable() is not null && !mayBeChecked;
    }
}
