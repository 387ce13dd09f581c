using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class HashCodeBytesRewriter()
    : Rewriter<HashCodeBytes>(new HashCodeBytesAnalyzer(), "Add the bytes at once")
{
    protected override void Rewrite(HashCodeBytes found, Edit edit)
    {
        var loop = found.Loop.Syntax;
        string bytes = Bytes(found, edit);
        string? check = null;
        if (found.ChecksNull)
        {
            string exception = edit.Type("System.ArgumentNullException", loop);
            if (Effects.Of(found.Buffer).IsPure)
            {
                check = $"{exception}.ThrowIfNull({bytes});";
            }
            else
            {
                bytes = $"{Code.Operand(bytes, Precedence.Or)} ?? throw new {exception}()";
            }
        }

        edit.ReplaceStatement(loop, Code.Lines(check, $"{edit.Text(found.Hash)}.AddBytes({bytes});"));
    }

    private static string Bytes(HashCodeBytes found, Edit edit)
    {
        string buffer = edit.Text(found.Buffer);
        if (found.Range is not var (start, count))
        {
            return buffer;
        }

        edit.Import("System", found.Loop.Syntax);
        string slice = found.Buffer.Type.IsSpan() ? "Slice" : "AsSpan";
        return $"{Code.Receiver(buffer)}.{slice}({Sum(start, edit)}, {Sum(count, edit)})";
    }

    /// <summary>The sum with what it adds first, and what it subtracts last.</summary>
    private static string Sum(AffineExpression sum, Edit edit)
    {
        var parts = sum.Terms.Select(term => (IsNegative: term.Factor < 0, Text: Magnitude(term, edit))).ToList();
        if (sum.Constant != 0 || parts.Count == 0)
        {
            parts.Add((sum.Constant < 0, $"{Math.Abs(sum.Constant)}"));
        }

        string added = string.Join(" + ", parts.Where(part => !part.IsNegative).Select(part => part.Text));
        string subtracted = string.Join(" - ", parts.Where(part => part.IsNegative).Select(part => part.Text));
        return (added, subtracted) switch
        {
            (_, "") => added,
            ("", _) => $"-{subtracted}",
            _ => $"{added} - {subtracted}",
        };
    }

    private static string Magnitude(Term term, Edit edit)
    {
        string operand = edit.Text(term.SymbolicValue.Operation);
        string value = term.SymbolicValue.Dimension is null
            ? Code.Operand(operand, Precedence.Multiplicative + 1)
            : $"{Code.Receiver(operand)}.Length";
        return Math.Abs(term.Factor) == 1 ? value : $"{Math.Abs(term.Factor)} * {value}";
    }
}
