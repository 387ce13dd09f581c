using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

/// <summary>Makes a loop over the pieces of a string go over their ranges.</summary>
internal static class PieceLoopWriter
{
    public static void Write(PieceLoop found, Edit edit)
    {
        var (loop, text) = (found.Loop, found.Split.Code.Receiver);
        string span = NeedlessSplitRewriter.SpanOf(found, edit);
        string range = edit.LocalName(loop, "range", $"{loop.Identifier.ValueText}Range");
        string piece = $"{edit.Text(text)}.AsSpan({range})";
        if (found.HoldsSpan)
        {
            span = Hold(found, span, edit);
            piece = $"{span}[{range}]";
        }

        edit.Replace(TextSpan.FromBounds(loop.Type.SpanStart, loop.Identifier.Span.End), $"var {range}");
        edit.Replace(loop.Expression, $"{span}.{found.Method}({Separators(found.Split, edit)})");
        StartBody(loop.Statement, FirstStatements(found, piece, edit), edit);
        TextUseWriter.RewriteAll(found.Uses, edit);
    }

    /// <returns>The name of the local.</returns>
    private static string Hold(PieceLoop found, string span, Edit edit)
    {
        var scope = (found.Declaration?.Parent ?? found.Loop).Parent!;
        string name = edit.LocalName(scope, Naming.Of(found.Split.Code.Receiver) is { } text ? $"{text}Span" : "text");
        if (found.Declaration is { } declaration)
        {
            edit.Replace(declaration, $"var {name} = {span}");
        }
        else
        {
            edit.InsertBefore(found.Loop, $"var {name} = {span};");
        }

        return name;
    }

    private static string Separators(SplitCall split, Edit edit) => split.Separator is { } single
        ? edit.Text(single)
        : Literals.Of(string.Concat(split.Separators!.Select(one => one.ConstantValue.Value)), split.Code.Syntax);

    private static string FirstStatements(PieceLoop found, string piece, Edit edit)
    {
        var (options, name) = (found.Split.Options, found.Loop.Identifier.Text);
        string declaration = $"var {name} = {piece}{(options.HasFlag(SplitCall.TrimEntries) ? ".Trim()" : "")};";
        return options.HasFlag(StringSplitOptions.RemoveEmptyEntries)
            ? Code.Lines(declaration, edit.Block($"if ({name}.IsEmpty)", "continue;"))
            : declaration;
    }

    /// <summary>The new code goes above the comments on the first statement.</summary>
    private static void StartBody(StatementSyntax body, string code, Edit edit)
    {
        var first = (body as BlockSyntax)?.Statements[0] ?? body;
        bool endsWithBlock = code.Last() == '}';
        if (body is BlockSyntax block && block.OpenBraceToken.EndOfLine() is { } lineEnd)
        {
            bool needsGap = endsWithBlock || first.GetLeadingTrivia().Any(Comments.IsComment);
            string gap = needsGap ? Layout.Fixed(edit.Layout.BreakAt(lineEnd)) : "";
            edit.Insert(lineEnd, $"\n{code}{gap}", indent: edit.Layout.IndentAt(first.SpanStart));
        }
        else if (endsWithBlock)
        {
            edit.InsertBlockBefore(first, code);
        }
        else
        {
            edit.InsertBefore(first, code);
        }
    }
}
