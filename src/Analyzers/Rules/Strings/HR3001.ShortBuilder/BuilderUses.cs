namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Checks that a string can stand in for a builder at each of its uses.</summary>
internal static class BuilderUses
{
    private const int MostUses = 32;

    /// <summary>All uses of a builder in order, starting with the one that creates it, or null.</summary>
    public static List<BuilderUse>? From(BuilderUse first)
    {
        if ((first.Declared is { } local ? OfLocal(local, first) : [first]) is not { } uses)
        {
            return null;
        }

        var span = TextSpan.FromBounds(first.End.Syntax.SpanStart, uses.Last().End.Syntax.Span.End);
        return uses.Exists(use => use.Kind == UseKind.Result) && !Directives.AreInside(first.End.Root().Syntax, span)
            ? uses
            : null;
    }

    private static List<BuilderUse>? OfLocal(ILocalSymbol local, BuilderUse declaration)
    {
        var (body, scope) = (Body.Of(declaration.End), declaration.End.Parent!);
        if (body.IsCaptured(local) || !body.IsNeverReassigned(local))
        {
            return null;
        }

        // A goto may make a loop.
        var references = body.References(local);
        if (body.HasGoto || references.Count > MostUses || Paths.StatementList(scope) is null)
        {
            return null;
        }

        List<BuilderUse> uses = [declaration];
        foreach (var reference in references)
        {
            // A callee that gets the text of its argument would see the new code.
            if (BuilderUse.OfReference(reference) is not { Declared: null } use || reference.IsQuoted())
            {
                return null;
            }

            // In `builder.Append(a).Append(builder.Length)`, an argument sees the parts before it.
            if (reference.IsWithin(uses.Last().End))
            {
                return null;
            }

            if (use.Parts.Count > 0 && !MayAppend(use, scope, isLast: reference == references.Last()))
            {
                return null;
            }

            uses.Add(use);
        }

        return uses;
    }

    private static bool MayAppend(BuilderUse use, IOperation scope, bool isLast)
    {
        // A loop needs the builder, and a handler could see a chain that stopped half way.
        var around = use.End.Ancestors().TakeWhile(outer => outer != scope);
        if (around.Any(outer => outer is ILoopOperation or ITryOperation))
        {
            return false;
        }

        // Parts that end in ToString() are not added to the variable, so nothing may read it afterwards.
        return use.Kind != UseKind.Result || isLast || use.End.Syntax.Parent is ReturnStatementSyntax;
    }
}
