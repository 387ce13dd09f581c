using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>Puts a call in the place of a loop, behind its guard.</summary>
internal static class LoopEdits
{
    /// <summary>Replaces the loop, or keeps it for when the guard fails.</summary>
    /// <param name="scratch">Variables that the call does not use.</param>
    public static void ReplaceSweep(this Edit edit, LoopText text, Sweep sweep, CallGuard guard, string call, IEnumerable<IOperation> scratch)
    {
        string condition = text.All(guard);
        if (guard.FallsBack)
        {
            edit.KeepAsFallback(sweep.Loop, condition, call);
            return;
        }

        if (!guard.IsEmpty)
        {
            // A loop with no rounds still runs its header and its first test.
            var live = sweep.Cursors.FindAll(cursor => cursor.IsLive);
            string starts = string.Concat(live.Where(cursor => cursor.HeaderStart is not null).Select(cursor => $"{text.Of(cursor.Reference)} = {text.Of(cursor.HeaderStart!)};\n"));
            call = starts + (live.Find(sweep.MovesInTest) is { } tested
                ? edit.IfElse(condition, call, $"{text.Of(tested.Reference)}{(tested.Step > 0 ? "++" : "--")};")
                : edit.Block($"if ({condition})", call));
        }

        edit.ReplaceStatement(sweep.Loop.Syntax, call);
        edit.RemoveLeftovers(sweep, scratch);
    }

    public static void KeepAsFallback(this Edit edit, Loop loop, string condition, string call) =>
        edit.ReplaceStatement(loop.Syntax, edit.IfElse(condition, call, edit.Text(loop.Syntax)));

    public static void RemoveLeftovers(this Edit edit, Sweep sweep, IEnumerable<IOperation> scratch) =>
        edit.RemoveLeftovers(sweep.Loop, sweep.Cursors.Where(cursor => !cursor.IsLive && !cursor.First.Mentions(cursor.Self)).Select(cursor => cursor.Reference).Concat(scratch));

    /// <summary>Removes the declarations of those places that only the loop used.</summary>
    public static void RemoveLeftovers(this Edit edit, Loop loop, IEnumerable<IOperation> places)
    {
        foreach (var group in Surroundings.Leftovers(loop, places).GroupBy(leftover => (VariableDeclarationSyntax)leftover.Declarator.Parent!))
        {
            var declarators = group.Key.Variables;
            var kept = declarators.Except(group.Where(leftover => leftover.IsUnused).Select(leftover => leftover.Declarator)).ToList();
            if (kept.Count == 0)
            {
                edit.Remove(group.Key.Parent!);
            }
            else if (kept.Count < declarators.Count)
            {
                edit.Replace(declarators.Span, string.Join(", ", kept.Select(declarator => edit.Text(declarator))));
            }
            else
            {
                edit.Claim(declarators.Span, shared: !group.Any(leftover => leftover.IsLast));
            }
        }
    }

    /// <summary>Removes the declaration before the loop, and gives what precedes its value, such as <c>int count = </c>.</summary>
    public static string TakeOver(this Edit edit, IVariableDeclaratorOperation seed)
    {
        var declaration = (VariableDeclarationSyntax)seed.Syntax.Parent!;
        edit.Remove(declaration.Parent!);
        return $"{declaration.Type} {declaration.Variables[0].Identifier} = ";
    }

    /// <summary>Removes the <c>return</c> after a loop, with the blank lines between.</summary>
    public static void RemoveSequel(this Edit edit, Loop loop, IReturnOperation sequel)
    {
        var gap = TextSpan.FromBounds(StatementEdits.EndOfComments(loop.Syntax), sequel.Syntax.SpanStart);
        if (string.IsNullOrWhiteSpace(edit.Layout.Text.ToString(gap)) && gap.Start == loop.Syntax.Span.End)
        {
            edit.Replace(TextSpan.FromBounds(gap.Start, sequel.Syntax.Span.End), "");
        }
        else
        {
            edit.Remove(sequel.Syntax);
        }
    }
}
