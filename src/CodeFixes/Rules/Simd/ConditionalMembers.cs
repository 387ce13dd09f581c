namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>Adds a member that only the configurations which compile its user get.</summary>
internal static class ConditionalMembers
{
    /// <summary>Adds a member after another, under the <c>#if</c> conditions that only the user stands under.</summary>
    public static void AddMemberFor(this Edit edit, SyntaxNode user, SyntaxNode after, string code)
    {
        if (ConditionFor(user, after) is not { } condition)
        {
            edit.AddMemberAfter(after, code);
            return;
        }

        // A directive starts in the first column.
        string toMargin = Layout.Fixed(edit.Layout.BreakAt(after.Span.End));
        string text = $"{toMargin}{toMargin}#if {condition}\n{code}{toMargin}#endif";
        edit.Insert(StatementEdits.EndOfComments(after), text, once: true, edit.Layout.IndentAt(after.SpanStart));
    }

    /// <summary>
    /// What must hold for the user to be compiled, beyond what holds after a member. Null if nothing.
    /// </summary>
    public static string? ConditionFor(SyntaxNode user, SyntaxNode after)
    {
        var conditions = ConditionsAt(user.SyntaxTree, user.SpanStart)
            .Except(ConditionsAt(after.SyntaxTree, after.Span.End))
            .ToList();
        return conditions.Count <= 1
            ? conditions.FirstOrDefault()
            : string.Join(" && ", conditions.Select(part => Code.Operand(part, Precedence.And)));
    }

    private static IEnumerable<string> ConditionsAt(SyntaxTree tree, int position) =>
        Branch.Around(tree, position).SelectMany(ConditionsOf);

    private static IEnumerable<string> ConditionsOf(Branch branch)
    {
        var failed = branch.Earlier.Select(other => "!" + Code.Operand($"{other.Condition}", Precedence.Unary));
        return branch.Condition is { } holds ? failed.Append(holds.ToString()) : failed;
    }
}
