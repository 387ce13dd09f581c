using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class TemporaryStringRewriter() : Rewriter<TemporaryString>(new TemporaryStringAnalyzer(), "Read the text without a copy")
{
    protected override void Rewrite(TemporaryString temporary, Edit edit)
    {
        bool isSpan = temporary.Cuts.Count > 0;
        string text = isSpan ? SpanOf(temporary, edit) : edit.Text(temporary.Source);
        if (temporary.Declaration is { Type: { IsVar: false } type })
        {
            edit.Replace(type, isSpan ? $"{edit.Type("System.ReadOnlySpan`1", type)}<char>" : "string");
        }

        if (temporary.Declaration is null && isSpan)
        {
            edit.ReplaceApart(temporary.Uses[0].Whole, Write(temporary.Uses[0], text, edit));
            return;
        }

        edit.Replace(temporary.Copy, text);
        foreach (var use in temporary.Uses)
        {
            // Another temporary that is compared with this one must see its new type.
            edit.Claim(use.Subject.Span);
            if (use.Form != UseForm.Unchanged)
            {
                edit.ReplaceApart(use.Whole, Write(use, edit.Text(use.Subject), edit));
            }
        }
    }

    private static string SpanOf(TemporaryString temporary, Edit edit)
    {
        edit.Import("System", temporary.Copy);
        var first = temporary.Cuts[0];
        string length = $"{temporary.Source.WithoutTrivia().NormalizeWhitespace()}.Length";
        bool startsWithSlice = first.Method == "Slice" && temporary.Guard != NullGuard.Whole;
        var changes = temporary.Cuts.Where(cut => cut.Method == "Slice").Select(cut => (cut.Location.SourceSpan, startsWithSlice && cut == first ? "AsSpan" : "Slice")).ToList();
        if (!startsWithSlice)
        {
            changes.Add((new TextSpan(first.Receiver.Span.End, 0), temporary.Guard == NullGuard.Whole ? $".AsSpan(0, {length})" : ".AsSpan()"));
        }
        else if (temporary.Guard == NullGuard.Rest)
        {
            var start = first.Arguments.Arguments[0];
            changes.Add((new TextSpan(start.Span.End, 0), start.ToString() == "0" ? $", {length}" : $", {length} - {Code.Operand(edit.Text(start), Precedence.Multiplicative)}"));
        }

        return edit.Text(temporary.Copy, changes);
    }

    private static string Write(TextUse use, string span, Edit edit)
    {
        string not = use.IsNegated ? "!" : "", arguments = string.Join(", ", use.Arguments.Select(argument => edit.Text(argument)));
        return use.Form switch
        {
            UseForm.Pattern => $"{span} is {(use.IsNegated ? "not " : "")}{arguments}",
            UseForm.IsEmpty => $"{not}{span}.IsEmpty",
            UseForm.Call => $"{not}{span}.{use.Method}({arguments})",
            UseForm.OrdinalCall => $"{span}.{use.Method}({arguments}, {edit.Type("System.StringComparison", use.Whole)}.Ordinal)",
            UseForm.Parse => $"{edit.Type(use.Parsed!, use.Whole)}.Parse({span})",
            _ => span,
        };
    }
}
