namespace Headroom.CodeFixes.Editing;

/// <summary>Adds, replaces and removes whole statements and members, minding braces, indentation and blank lines.</summary>
internal static class StatementEdits
{
    /// <summary>Whether the statement is the body of an <c>if</c> or a loop with no braces, where only one statement can stand.</summary>
    public static bool IsEmbedded(this SyntaxNode statement) => statement.Parent is not (BlockSyntax or SwitchSectionSyntax or GlobalStatementSyntax or LabeledStatementSyntax);

    /// <summary>Replaces a statement with any number of statements, in braces where its place needs them.</summary>
    public static void ReplaceStatement(this Edit edit, SyntaxNode statement, string code)
    {
        var parsed = ((BlockSyntax)SyntaxFactory.ParseStatement($"{{{Layout.WithRealBreaks(code)}\n}}")).Statements;
        if (statement.IsEmbedded() && (parsed.Count != 1 || parsed[0] is LocalDeclarationStatementSyntax || (parsed[0] is IfStatementSyntax && statement.IsBeforeElse())))
        {
            code = edit.Enclose(statement, code);
        }

        edit.Replace(statement, code);
    }

    /// <summary>Puts statements around one that stays as it is, in braces where its place needs them. Call it once for a statement.</summary>
    /// <remarks>The new code goes below the comments that stand above the statement.</remarks>
    public static void Surround(this Edit edit, SyntaxNode statement, string? before, string? after = null)
    {
        var layout = edit.Layout;
        string separator = layout.StartsLine(statement.SpanStart) ? "\n" : " ";
        bool isEmbedded = statement.IsEmbedded();
        if (isEmbedded)
        {
            edit.Open(statement);
        }

        if (before is not null)
        {
            edit.Insert(statement.SpanStart, before + separator);
        }

        if (after is not null)
        {
            edit.Insert(separator == "\n" ? EndOfComments(statement) : statement.Span.End, separator + after, indent: layout.IndentAt(statement.SpanStart));
        }

        if (isEmbedded)
        {
            edit.Close(statement);
        }
    }

    public static void InsertBefore(this Edit edit, SyntaxNode statement, string code) => edit.Surround(statement, code);

    /// <summary>For code that ends with a closing brace, after which style analyzers want a blank line.</summary>
    public static void InsertBlockBefore(this Edit edit, SyntaxNode statement, string code) =>
        edit.InsertBefore(statement, edit.Layout.StartsLine(statement.SpanStart) ? code + "\n" : code);

    /// <summary>Removes a statement or member, and its line if nothing else is on it. Comments above and beside it stay.</summary>
    public static void Remove(this Edit edit, SyntaxNode node)
    {
        var (layout, text) = (edit.Layout, edit.Layout.Text);
        if (node is StatementSyntax && node.IsEmbedded())
        {
            edit.Replace(node, "{ }");
            return;
        }

        var (first, last) = (text.Lines.GetLineFromPosition(node.SpanStart), text.Lines.GetLineFromPosition(node.Span.End));
        int end = layout.SkipSpaces(node.Span.End);
        if (!layout.StartsLine(node.SpanStart) || end < last.End)
        {
            edit.Replace(TextSpan.FromBounds(node.SpanStart, end), "");
            return;
        }

        string Trimmed(int number) => number >= 0 && number < text.Lines.Count ? text.Lines[number].ToString().Trim() : "?";
        string above = Trimmed(first.LineNumber - 1);
        bool leavesGap = Trimmed(last.LineNumber + 1) == "" && (above == "" || above.EndsWith("{", StringComparison.Ordinal));
        edit.Replace(TextSpan.FromBounds(first.Start, text.Lines[last.LineNumber + (leavesGap ? 1 : 0)].EndIncludingLineBreak), "");
    }

    /// <summary>Adds a member after another, with a blank line between. The same text from several sites is added once.</summary>
    public static void AddMemberAfter(this Edit edit, SyntaxNode member, string code) =>
        edit.Insert(EndOfComments(member), "\n\n" + code, once: true, edit.Layout.IndentAt(member.SpanStart));

    /// <summary>Adds a member ahead of all others of a type that has braces. The same text from several sites is added once.</summary>
    public static void AddFirstMember(this Edit edit, TypeDeclarationSyntax type, string code)
    {
        var (layout, open) = (edit.Layout, type.OpenBraceToken);
        var next = open.GetNextToken();
        string indent = type.Members.Any() && layout.StartsLine(next.SpanStart) ? layout.IndentAt(next.SpanStart) : layout.IndentAt(type.SpanStart) + layout.Step;
        if (open.TrailingTrivia.FirstOrDefault(trivia => trivia.IsKind(SyntaxKind.EndOfLineTrivia)) is { RawKind: not 0 } lineEnd)
        {
            edit.Insert(lineEnd.SpanStart, "\n" + code + Layout.Fixed(layout.BreakAt(open.SpanStart)), once: true, indent);
        }
        else
        {
            edit.Insert(open.Span.End, " " + code, once: true, indent);
        }
    }

    /// <summary>Where the line of a statement or member ends, after its comments, or its own end if more code follows.</summary>
    public static int EndOfComments(SyntaxNode node) =>
        node.GetTrailingTrivia().FirstOrDefault(trivia => trivia.IsKind(SyntaxKind.EndOfLineTrivia)) is { RawKind: not 0 } end ? end.SpanStart : node.Span.End;

    /// <summary>An <c>if</c> in this place that has no <c>else</c> of its own would take the next one.</summary>
    public static bool IsBeforeElse(this SyntaxNode statement) => statement.NextToken().IsKind(SyntaxKind.ElseKeyword);

    private static string Enclose(this Edit edit, SyntaxNode statement, string code)
    {
        if (!edit.Layout.StartsLine(statement.SpanStart) && code.Contains('\n'))
        {
            return $"{{\n{Code.Indent(code)}\n}}";
        }

        edit.Open(statement);
        edit.Close(statement);
        return code;
    }

    private static void Open(this Edit edit, SyntaxNode statement)
    {
        var (layout, header) = (edit.Layout, statement.GetFirstToken().GetPreviousToken());
        var lineEnd = header.TrailingTrivia.FirstOrDefault(trivia => trivia.IsKind(SyntaxKind.EndOfLineTrivia));
        edit.Claim(TextSpan.FromBounds(statement.SpanStart, statement.GetFirstToken().Span.End));
        if (!layout.StartsLine(statement.SpanStart))
        {
            edit.Insert(statement.SpanStart, "{ ");
        }
        else if (layout.OpensOnOwnLine && lineEnd.RawKind != 0)
        {
            edit.Insert(lineEnd.SpanStart, "\n{", indent: layout.IndentAt(statement.Parent!.SpanStart));
        }
        else
        {
            edit.Insert(header.Span.End, " {");
        }
    }

    private static void Close(this Edit edit, SyntaxNode statement)
    {
        bool hasOwnLine = edit.Layout.StartsLine(statement.SpanStart);
        edit.Insert(hasOwnLine ? EndOfComments(statement) : statement.Span.End, hasOwnLine ? "\n}" : " }", indent: edit.Layout.IndentAt(statement.Parent!.SpanStart));
    }
}
