namespace Headroom.CodeFixes.Editing;

/// <summary>Adds, replaces and removes statements and members, minding braces, indentation and blank lines.</summary>
internal static class StatementEdits
{
    /// <summary>Whether it is the body of an <c>if</c> or a loop, where only one statement can stand.</summary>
    public static bool IsEmbedded(this SyntaxNode statement) =>
        statement.Parent is not (BlockSyntax or SwitchSectionSyntax or GlobalStatementSyntax or LabeledStatementSyntax);

    /// <summary>Replaces a statement with any number of statements, in braces where its place needs them.</summary>
    public static void ReplaceStatement(this Edit edit, SyntaxNode statement, string code)
    {
        if (statement.IsEmbedded() && !MayBeEmbedded(code, statement))
        {
            code = edit.Enclose(statement, code);
        }

        edit.Replace(statement, code);
    }

    /// <summary>Puts statements around one that stays as it is, in braces where its place needs them.</summary>
    /// <remarks>Call it once for a statement. The new code goes below the comments above the statement.</remarks>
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
            int end = separator == "\n" ? EndOfComments(statement) : statement.Span.End;
            edit.Insert(end, separator + after, indent: layout.IndentAt(statement.SpanStart));
        }

        if (isEmbedded)
        {
            edit.Close(statement);
        }
    }

    public static void InsertBefore(this Edit edit, SyntaxNode statement, string code) =>
        edit.Surround(statement, code);

    /// <summary>For code that ends with a closing brace, after which style analyzers want a blank line.</summary>
    public static void InsertBlockBefore(this Edit edit, SyntaxNode statement, string code) =>
        edit.InsertBefore(statement, edit.Layout.StartsLine(statement.SpanStart) ? code + "\n" : code);

    /// <summary>Replaces the expression body of a method, a local function, an accessor or a property.</summary>
    public static void GiveBlockBody(this Edit edit, ArrowExpressionClauseSyntax arrow, string statements)
    {
        var owner = arrow.Parent!;
        string body = owner is BasePropertyDeclarationSyntax ? edit.Block("get", statements) : statements;
        edit.Replace(TextSpan.FromBounds(arrow.GetFirstToken().GetPreviousToken().Span.End, owner.Span.End), "");
        edit.Insert(owner.Span.End, edit.Block("", body), indent: edit.Layout.IndentAt(owner.SpanStart));
    }

    /// <summary>Removes a statement or member, and its line if that holds nothing else. Comments stay.</summary>
    public static void Remove(this Edit edit, SyntaxNode node)
    {
        var (layout, text) = (edit.Layout, edit.Layout.Text);
        if (node is StatementSyntax && node.IsEmbedded())
        {
            edit.Replace(node, "{ }");
            return;
        }

        var first = text.Lines.GetLineFromPosition(node.SpanStart);
        var last = text.Lines.GetLineFromPosition(node.Span.End);
        int end = layout.SkipSpaces(node.Span.End);
        if (!layout.StartsLine(node.SpanStart) || end < last.End)
        {
            edit.Replace(TextSpan.FromBounds(node.SpanStart, end), "");
            return;
        }

        // The blank line below goes too if it would follow another, or an opening brace.
        string? above = Trimmed(first.LineNumber - 1);
        bool leavesGap = Trimmed(last.LineNumber + 1) == "" && (above == "" || above?.Last() == '{');
        var lastGone = leavesGap ? text.Lines[last.LineNumber + 1] : last;
        edit.Replace(TextSpan.FromBounds(first.Start, lastGone.EndIncludingLineBreak), "");

        string? Trimmed(int number) =>
            number >= 0 && number < text.Lines.Count ? text.Lines[number].ToString().Trim() : null;
    }

    /// <summary>Adds a member after another and a blank line. The same text from several sites goes in once.</summary>
    public static void AddMemberAfter(this Edit edit, SyntaxNode member, string code) =>
        edit.Insert(EndOfComments(member), "\n\n" + code, once: true, edit.Layout.IndentAt(member.SpanStart));

    /// <summary>Adds a first member to a type with braces. The same text from several sites goes in once.</summary>
    public static void AddFirstMember(this Edit edit, TypeDeclarationSyntax type, string code)
    {
        var (layout, open) = (edit.Layout, type.OpenBraceToken);
        var next = open.GetNextToken();
        string indent = type.Members.Any() && layout.StartsLine(next.SpanStart)
            ? layout.IndentAt(next.SpanStart)
            : layout.IndentAt(type.SpanStart) + layout.Step;
        if (open.EndOfLine() is { } lineEnd)
        {
            edit.Insert(lineEnd, "\n" + code + Layout.Fixed(layout.BreakAt(open.SpanStart)), once: true, indent);
        }
        else
        {
            edit.Insert(open.Span.End, " " + code, once: true, indent);
        }
    }

    /// <summary>Where the line of a node ends, after its comments, or its own end if more code follows.</summary>
    public static int EndOfComments(SyntaxNode node) => node.GetLastToken().EndOfLine() ?? node.Span.End;

    /// <summary>An <c>if</c> in this place that has no <c>else</c> of its own would take the next one.</summary>
    public static bool IsBeforeElse(this SyntaxNode statement) => statement.NextToken().IsKind(SyntaxKind.ElseKeyword);

    private static bool MayBeEmbedded(string code, SyntaxNode place)
    {
        var parsed = ((BlockSyntax)SyntaxFactory.ParseStatement($"{{{Layout.WithRealBreaks(code)}\n}}")).Statements;
        return parsed.Count == 1 && parsed[0] switch
        {
            LocalDeclarationStatementSyntax => false,
            IfStatementSyntax => !place.IsBeforeElse(),
            _ => true,
        };
    }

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
        edit.Reserve(TextSpan.FromBounds(statement.SpanStart, statement.GetFirstToken().Span.End));
        if (!layout.StartsLine(statement.SpanStart))
        {
            edit.Insert(statement.SpanStart, "{ ");
        }
        else if (layout.OpensOnOwnLine && header.EndOfLine() is { } lineEnd)
        {
            edit.Insert(lineEnd, "\n{", indent: layout.IndentAt(statement.Parent!.SpanStart));
        }
        else
        {
            edit.Insert(header.Span.End, " {");
        }
    }

    private static void Close(this Edit edit, SyntaxNode statement)
    {
        if (edit.Layout.StartsLine(statement.SpanStart))
        {
            edit.Insert(EndOfComments(statement), "\n}", indent: edit.Layout.IndentAt(statement.Parent!.SpanStart));
        }
        else
        {
            edit.Insert(statement.Span.End, " }");
        }
    }
}
