using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

internal static class SpanKeyEdits
{
    /// <summary>Cuts a span in place of the copy, and has each collection look that up.</summary>
    /// <param name="declaration">That of the local which holds the piece, if there is one.</param>
    public static void LookUpAsSpan(this Edit edit, SpanKey key, VariableDeclarationSyntax? declaration)
    {
        edit.Import("System", key.Copy);
        string span = $"{edit.Type("System.ReadOnlySpan`1", key.Copy)}<char>";
        if (declaration?.Type is { IsVar: false } type)
        {
            edit.Replace(type, span);
        }

        edit.Replace(key.Copy, edit.SpanOf(key.Copy, key.Cuts, key.Guard ?? CutGuard.None));
        foreach (var collection in key.Collections)
        {
            edit.Insert(collection.Written().WithParentheses().Span.End, $".GetAlternateLookup<{span}>()");
        }
    }
}
