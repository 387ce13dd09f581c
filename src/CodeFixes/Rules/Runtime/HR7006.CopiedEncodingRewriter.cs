using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CopiedEncodingRewriter()
    : Rewriter<CopiedEncoding>(new CopiedEncodingAnalyzer(), "Encode into the destination")
{
    protected override void Rewrite(CopiedEncoding found, Edit edit)
    {
        var call = PlainCall.Of(found.Call)!;
        string encoding = edit.Text(call.Receiver);
        string text = edit.Text(call.Syntax.ArgumentList.Arguments[0]);
        string? count = found.Count == ByteCount.NotNeeded
            ? null
            : edit.LocalName(found.Declaration!.Parent!, "byteCount", $"{Naming.Of(found.Text.Syntax)}ByteCount");
        string? opening = found switch
        {
            { Count: ByteCount.Counted } => $"int {count} = {encoding}.GetByteCount({text});",
            { ChecksNull: true } => $"{edit.Type("System.ArgumentNullException", call.Syntax)}.ThrowIfNull({text});",
            _ => null,
        };

        Open(found, opening, edit);
        string start = $"{(found.Count == ByteCount.Written ? $"int {count} = " : "")}{encoding}.GetBytes({text}, ";
        Encode(found, found.UsesSpans ? start : $"{start}0, {text}.Length, ", edit);
        found.Lengths.ForEach(length => edit.Replace(length.Syntax, count!));
    }

    /// <summary>Puts a statement, or none, where the text was encoded.</summary>
    private static void Open(CopiedEncoding found, string? statement, Edit edit)
    {
        switch (found.Declaration, statement)
        {
            case ({ } declaration, null):
                edit.Remove(declaration);
                break;
            case ({ } declaration, _):
                edit.Replace(declaration, statement);
                break;
            case (null, not null):
                edit.InsertBefore(found.Copy.Call.Syntax.Parent!, statement);
                break;
        }
    }

    /// <summary>The destination and the offset stay where they are, since they may hold a length.</summary>
    private static void Encode(CopiedEncoding found, string start, Edit edit)
    {
        var (call, destination) = (found.Copy.Call.Syntax, found.Copy.Destination.Written());
        edit.Replace(TextSpan.FromBounds(call.SpanStart, destination.SpanStart), start);
        if (found.Copy.Offset?.Written() is not { } offset)
        {
            edit.Replace(TextSpan.FromBounds(destination.Span.End, call.Span.End), found.UsesSpans ? ")" : ", 0)");
            return;
        }

        if (found.UsesSpans)
        {
            edit.Import("System", call);
        }

        edit.Replace(TextSpan.FromBounds(destination.Span.End, offset.SpanStart), found.UsesSpans ? ".AsSpan(" : ", ");
        edit.Replace(TextSpan.FromBounds(offset.Span.End, call.Span.End), found.UsesSpans ? "))" : ")");
    }
}
