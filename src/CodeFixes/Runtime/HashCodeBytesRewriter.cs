using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class HashCodeBytesRewriter() : Rewriter<HashCodeBytes>(new HashCodeBytesAnalyzer(), "Add the bytes at once")
{
    protected override void Rewrite(HashCodeBytes found, Edit edit)
    {
        var loop = found.Loop.Syntax;
        string bytes = edit.Text(found.Buffer);
        string? check = null;
        if (found.Range is var (start, count))
        {
            edit.Import("System", loop);
            bytes = $"{Code.Receiver(bytes)}.{(found.Buffer.Type.IsSpan() ? "Slice" : "AsSpan")}({Sum(start, edit)}, {Sum(count, edit)})";
        }

        if (found.ChecksNull)
        {
            string exception = edit.Type("System.ArgumentNullException", loop);
            (check, bytes) = Effects.Of(found.Buffer).IsPure
                ? ($"{exception}.ThrowIfNull({bytes});", bytes)
                : (null, $"{Code.Operand(bytes, Precedence.Or)} ?? throw new {exception}()");
        }

        edit.ReplaceStatement(loop, Code.Lines(check, $"{edit.Text(found.Hash)}.AddBytes({bytes});"));
    }

    private static string Sum(Linear sum, Edit edit)
    {
        var parts = sum.Terms
            .Select(term => (term.Factor, Text: term.Quantity.Dimension is null
                ? Code.Operand(edit.Text(term.Quantity.Operation), Precedence.Multiplicative + 1)
                : $"{Code.Receiver(edit.Text(term.Quantity.Operation))}.Length"))
            .Select(term => (IsNegative: term.Factor < 0, Text: Math.Abs(term.Factor) == 1 ? term.Text : $"{Math.Abs(term.Factor)} * {term.Text}"))
            .Concat(sum.Constant != 0 || sum.Terms.Length == 0 ? [(IsNegative: sum.Constant < 0, Text: $"{Math.Abs(sum.Constant)}")] : [])
            .OrderBy(part => part.IsNegative);
        return string.Concat(parts.Select((part, index) => (index == 0 ? (part.IsNegative ? "-" : "") : part.IsNegative ? " - " : " + ") + part.Text));
    }
}
