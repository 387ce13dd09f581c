namespace Headroom.CodeFixes.Editing;

internal static class DeclaratorEdits
{
    /// <summary>Removes the locals that only the changed code read.</summary>
    public static void RemoveOrphans(this Edit edit, FeedingLocals locals)
    {
        locals.Read.ForEach(local => edit.Reserve(local.Declarator.Span, shared: !local.IsLast));
        foreach (var declaration in locals.Orphans.GroupBy(local => (VariableDeclarationSyntax)local.Parent!))
        {
            edit.RemoveDeclarators(declaration.Key, [.. declaration]);
        }
    }

    /// <summary>Removes some variables from a declaration, and its statement if none is left.</summary>
    public static void RemoveDeclarators(
        this Edit edit, VariableDeclarationSyntax declaration, List<VariableDeclaratorSyntax> gone)
    {
        edit.Reserve(declaration.Span);
        if (gone.Count == declaration.Variables.Count)
        {
            edit.Remove(declaration.Parent!);
        }
        else
        {
            edit.RemoveItems(declaration.Variables, gone.Contains);
        }
    }

    /// <summary>Removes some items of a list and their commas. At least one must stay.</summary>
    public static void RemoveItems<T>(this Edit edit, SeparatedSyntaxList<T> items, Func<T, bool> isGone)
        where T : SyntaxNode
    {
        int firstKept = items.IndexOf(item => !isGone(item));
        if (firstKept > 0)
        {
            edit.Replace(TextSpan.FromBounds(items[0].SpanStart, items[firstKept].SpanStart), "");
        }

        for (int i = firstKept + 1; i < items.Count; i++)
        {
            if (isGone(items[i]))
            {
                edit.Replace(TextSpan.FromBounds(items[i - 1].Span.End, items[i].Span.End), "");
            }
        }
    }
}
