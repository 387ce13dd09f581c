using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>Puts a call in the place of a loop, behind its guard, and tidies up around it.</summary>
internal static class LoopEdits
{
    /// <summary>Replaces the loop, or keeps it for when the guard fails.</summary>
    /// <param name="scratch">Variables of the loop that the call does not use.</param>
    public static void ReplaceLoop(
        this Edit edit, LoopText text, UnitStrideLoop loop, CallGuard guard, string call, params IOperation[] scratch)
    {
        if (guard.KeepsLoop)
        {
            edit.KeepAsFallback(loop.Loop, text.All(guard.Conditions), call);
            return;
        }

        edit.ReplaceStatement(loop.Loop.Syntax, guard.IsEmpty ? call : edit.Guarded(text, loop, guard, call));
        edit.RemoveLeftovers(loop, scratch);
    }

    public static void KeepAsFallback(this Edit edit, Loop loop, string condition, string call) =>
        edit.ReplaceStatement(loop.Syntax, edit.IfElse(condition, call, edit.Text(loop.Syntax)));

    /// <summary>Removes the declarations of the induction variables, and of others, that only the loop used.</summary>
    public static void RemoveLeftovers(this Edit edit, UnitStrideLoop loop, params IOperation[] scratch)
    {
        var dropped = loop.Variables
            .Except(loop.LiveVariables)
            .Where(variable => !loop.FirstValue(variable).Mentions(variable.Self));
        edit.RemoveLeftovers(loop.Loop, dropped.Select(variable => variable.Reference).Concat(scratch));
    }

    /// <summary>Removes the declarations of those places that only the loop used.</summary>
    public static void RemoveLeftovers(this Edit edit, Loop loop, IEnumerable<IOperation> places)
    {
        foreach (var leftovers in Surroundings.Leftovers(loop, places).GroupBy(leftover => leftover.Declarator.Parent))
        {
            var declaration = (VariableDeclarationSyntax)leftovers.Key!;
            var unused = leftovers
                .Where(leftover => leftover.IsUnused)
                .Select(leftover => leftover.Declarator)
                .ToList();
            if (unused.Count > 0)
            {
                edit.RemoveDeclarators(declaration, unused);
            }
            else
            {
                // The loop with the last use waits for the rewrites of the others, so that it can remove it.
                edit.Reserve(declaration.Variables.Span, shared: !leftovers.Any(leftover => leftover.HasLastUse));
            }
        }
    }

    /// <summary>Removes the declaration before the loop, and gives one with another value.</summary>
    public static string Redeclare(this Edit edit, IVariableDeclaratorOperation declarator, string value)
    {
        var declaration = (VariableDeclarationSyntax)declarator.Syntax.Parent!;
        edit.Remove(declaration.Parent!);
        return $"{declaration.Type} {declaration.Variables[0].Identifier} = {value};";
    }

    /// <summary>An assignment in the loop's place, which takes in a bare <c>int i;</c> just before the loop.</summary>
    public static string Initialize(this Edit edit, Loop loop, IOperation place, string value) =>
        Surroundings.DeclarationBefore(loop, place) is { Initializer: null } bare
            ? edit.Redeclare(bare, value)
            : $"{edit.Text(place)} = {value};";

    /// <summary>Removes the <c>return</c> after a loop, with the blank lines between.</summary>
    public static void RemoveReturnAfter(this Edit edit, Loop loop, IReturnOperation after)
    {
        var gap = TextSpan.FromBounds(loop.Syntax.Span.End, after.Syntax.SpanStart);
        if (string.IsNullOrWhiteSpace(edit.Layout.Text.ToString(gap)))
        {
            edit.Replace(TextSpan.FromBounds(gap.Start, after.Syntax.Span.End), "");
        }
        else
        {
            edit.Remove(after.Syntax);
        }
    }

    /// <summary>The call behind its guard. A loop with no iteration still runs its header and its first test.</summary>
    private static string Guarded(this Edit edit, LoopText text, UnitStrideLoop loop, CallGuard guard, string call)
    {
        var starts = loop.LiveVariables.Select(variable =>
            loop.HeaderStart(variable) is { } start
                ? edit.Initialize(loop.Loop, variable.Reference, text.Of(start))
                : null);
        string condition = text.All(guard.Conditions);
        string branch = loop.LiveVariables.FirstOrDefault(loop.MovesInTest) is { } tested
            ? edit.IfElse(condition, call, $"{text.Of(tested.Reference)}{(tested.Step > 0 ? "++" : "--")};")
            : edit.Block($"if ({condition})", call);
        return Code.Lines([.. starts, branch]);
    }
}
