using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class LoopConcatRewriter() : Rewriter<LoopConcat>(new LoopConcatAnalyzer(), "Use a StringBuilder")
{
    protected override void Rewrite(LoopConcat found, Edit edit)
    {
        var first = found.Region.First.Syntax;
        string text = edit.Text(found.Target.Syntax);
        string builder = found.IsStringAgain || found.Region.Declarator is null
            ? edit.LocalName(first.Parent!, "builder", $"{Naming.Of(found.Target.Syntax)}Builder")
            : text;
        string creation = $"new {edit.Type("System.Text.StringBuilder", first)}";
        if (first is LocalDeclarationStatementSyntax { Declaration: var declaration })
        {
            Redeclare(found, declaration, $"var {builder} = {creation}", edit);
            if (found.IsStringAgain)
            {
                string again = $"{edit.Text(declaration.Type)} {text} = {builder}.ToString();";
                edit.Surround(found.Region.Last.Syntax, before: null, AfterGap(found, again, edit));
            }
        }
        else
        {
            string? again = found.IsStringAgain ? AfterGap(found, $"{text} = {builder}.ToString();", edit) : null;
            edit.Surround(first, $"var {builder} = {creation}({text});", again);
        }

        found.Appends.ForEach(append => Rewrite(append, builder, edit));
        found.Reads.ForEach(read => Rewrite(read, builder, edit));
    }

    private static void Redeclare(LoopConcat found, VariableDeclarationSyntax declaration, string start, Edit edit)
    {
        var seed = declaration.Variables[0].Initializer!.Value;
        if (Append.IsEmptyText(found.Seed) || found.Seed.IsNullConstant())
        {
            edit.Replace(declaration, $"{start}()");
            return;
        }

        // What is only converted to a string might be taken for a capacity.
        bool isConverted = found.Seed is IConversionOperation { IsImplicit: true };
        string opening = isConverted ? "((string)(" : "(";
        edit.Replace(TextSpan.FromBounds(declaration.SpanStart, seed.SpanStart), start + opening);
        edit.Insert(seed.Span.End, isConverted ? "))" : ")");
    }

    /// <summary>Style analyzers want a blank line after a closing brace.</summary>
    private static string AfterGap(LoopConcat found, string statement, Edit edit)
    {
        var last = found.Region.Last.Syntax;
        bool endsBlock = last.GetLastToken().IsKind(SyntaxKind.CloseBraceToken)
            && edit.Layout.StartsLine(last.SpanStart);
        return endsBlock ? "\n" + statement : statement;
    }

    /// <summary>Only the code between the parts is written anew, since a part may hold a read.</summary>
    private static void Rewrite(Append append, string builder, Edit edit)
    {
        var whole = append.Assignment.Syntax.Span;
        int position = whole.Start;
        string pending = append.Clears ? $"{builder}.Clear()" : builder;
        foreach (var part in append.Parts)
        {
            var code = part.Written();
            var gap = TextSpan.FromBounds(position, code.SpanStart);
            string lineBreak = Regex.Match(edit.Layout.Text.ToString(gap), @"\r?\n[ \t]*").Value;
            edit.Replace(gap, $"{pending}{Layout.Fixed(lineBreak)}.Append(");
            if (code is LiteralExpressionSyntax { Token.Value: string { Length: 1 } single })
            {
                edit.Replace(code, Literals.Of(single[0], code));
            }

            (position, pending) = (code.Span.End, ")");
        }

        edit.Replace(TextSpan.FromBounds(position, whole.End), pending);
    }

    private static void Rewrite(TextRead read, string builder, Edit edit) => edit.ReplaceApart(
        read.Whole,
        read.Form switch
        {
            ReadForm.IsEmpty => $"{builder}.Length == 0",
            ReadForm.IsNotEmpty => $"{builder}.Length != 0",
            ReadForm.Copy => $"{builder}.ToString()",
            _ => builder,
        });
}
