namespace Headroom.CodeFixes.Simd;

/// <summary>Adds a member that only the configurations which compile its user get.</summary>
internal static class ConditionalMembers
{
    /// <summary>Adds a member after another, under the <c>#if</c> conditions that hold at <paramref name="user"/> and not there.</summary>
    public static void AddMemberUnder(this Edit edit, SyntaxNode user, SyntaxNode after, string code)
    {
        var conditions = ConditionsAt(user.SyntaxTree, user.SpanStart).Except(ConditionsAt(after.SyntaxTree, after.Span.End)).ToList();
        if (conditions.Count == 0)
        {
            edit.AddMemberAfter(after, code);
            return;
        }

        string lineBreak = Layout.Fixed(edit.Layout.BreakAt(after.Span.End));
        string condition = string.Join(" && ", conditions.Select(part => conditions.Count > 1 ? Code.Operand(part, Precedence.And) : part));
        edit.Insert(StatementEdits.EndOfComments(after), $"{lineBreak}{lineBreak}#if {condition}\n{code}{lineBreak}#endif", once: true, edit.Layout.IndentAt(after.SpanStart));
    }

    private static IEnumerable<string> ConditionsAt(SyntaxTree tree, int position) =>
        Branch.Around(tree, position).SelectMany(branch => branch.Earlier
            .Select(failed => "!" + Code.Operand(failed.Condition?.ToString() ?? "true", Precedence.Unary))
            .Concat(branch.Condition is { } holds ? [holds.ToString()] : []));
}
