using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

/// <summary>Rewrites the uses of one list. Only what stands around an item or an index changes.</summary>
/// <param name="count">The variable that counts the items, or null if they fill the span.</param>
/// <param name="newName">Null if the variable keeps its name.</param>
internal sealed class ListUseWriter(Edit edit, string? count = null, string? newName = null)
{
    private string Filled => count is null ? "" : $"[..{count}]";

    public void Write(ListUse use)
    {
        var (list, user) = (use.List.Syntax, use.User.Syntax);
        switch (use.Step)
        {
            case ListStep.Clear:
                edit.Replace(user, $"{count} = 0");
                return;
            case ListStep.Count when count is not null:
                edit.Replace(user, count);
                return;
            case ListStep.Count:
                edit.Replace(((MemberAccessExpressionSyntax)user).Name, "Length");
                break;
            case ListStep.Add:
                WriteAdd(use, (InvocationExpressionSyntax)user);
                break;
            case ListStep.Index when !use.IsInRange:
                var index = ((ElementAccessExpressionSyntax)user).ArgumentList.Arguments[0];
                Surround(use, index, $"{Filled}.Slice(", ", 1)[0]");
                break;
            case ListStep.Whole or ListStep.Return when count is not null:
                edit.Insert(list.Span.End, Filled);
                break;
        }

        if (use.ExtensionCall is not null)
        {
            edit.Import("System", user);
        }

        if (newName is not null)
        {
            edit.Replace(list, newName);
        }
    }

    private void WriteAdd(ListUse add, InvocationExpressionSyntax call)
    {
        Surround(add, call.ArgumentList.Arguments[0], add.CountsAfterwards ? $"[{count}] = " : $"[{count}++] = ", "");
        if (add.CountsAfterwards)
        {
            edit.Surround(call.Parent!, before: null, $"{count}++;");
        }
    }

    private void Surround(ListUse use, ArgumentSyntax argument, string before, string after)
    {
        edit.Replace(TextSpan.FromBounds(use.List.Syntax.Span.End, argument.SpanStart), before);
        edit.Replace(TextSpan.FromBounds(argument.Span.End, use.User.Syntax.Span.End), after);
    }
}
