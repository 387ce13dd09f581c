using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ConstantCharsRewriter()
    : Rewriter<ConstantChars>(new ConstantCharsAnalyzer(), "Do without a new array of characters")
{
    protected override void Rewrite(ConstantChars found, Edit edit)
    {
        if (found.Form == CharsForm.Arguments)
        {
            edit.Replace(found.List, Items(found.Chars, edit));
        }
        else
        {
            UseField(found, edit);
        }

        if (found.Renamed is { } method)
        {
            edit.Replace(method, found.Method.Replace("Any", ""));
        }

        foreach (var (text, _, mayBeNull) in found.Texts)
        {
            edit.Import("System", text);
            edit.Insert(text.Span.End, TextEdits.AsSpan(text, mayBeNull));
        }
    }

    private static void UseField(ConstantChars found, Edit edit)
    {
        var (type, value) = found.Form == CharsForm.ArrayField
            ? ("char[]", ArrayOf(found.Chars, edit))
            : SearchValuesOf(found, edit);
        if (found.Home is { } home)
        {
            edit.Replace(found.List, edit.AddCachedValue(home, type, value, CharsNames.For(found)));
        }
        else
        {
            edit.Replace(found.FieldType!, type);
            edit.Replace(found.List, value);
        }
    }

    private static string ArrayOf(CharList chars, Edit edit) =>
        chars.StringLiteral is { } text
            ? $"{edit.Text(text)}.ToCharArray()"
            : Initializer(chars, edit, mayOmitNew: true);

    private static (string Type, string Value) SearchValuesOf(ConstantChars found, Edit edit)
    {
        string values = AsString(found.Chars, edit) ?? Initializer(found.Chars, edit, mayOmitNew: false);
        return (
            $"{edit.Type("System.Buffers.SearchValues`1", found.Site)}<char>",
            $"{edit.Type("System.Buffers.SearchValues", found.Site)}.Create({values})");
    }

    /// <summary>The characters as one literal, each spelled as it was. Null if they span lines.</summary>
    private static string? AsString(CharList chars, Edit edit)
    {
        if (chars.StringLiteral is { } text)
        {
            return edit.Text(text);
        }

        var spellings = chars.Items.ConvertAll(LiteralSpelling.Of);
        return spellings.Contains(null) || Items(chars, edit).Contains('\n') ? null : $"\"{string.Concat(spellings)}\"";
    }

    private static string Initializer(CharList chars, Edit edit, bool mayOmitNew)
    {
        string items = Items(chars, edit);
        if (items.Contains('\n'))
        {
            return edit.Block("new[]", items);
        }

        return mayOmitNew ? $"{{ {items} }}" : $"new[] {{ {items} }}";
    }

    /// <summary>The characters with commas between them. The user's own list keeps its lines and comments.</summary>
    private static string Items(CharList chars, Edit edit) =>
        chars.StringLiteral is { } text
            ? string.Join(", ", chars.Value.Select(character => Literals.Of(character, text)))
            : edit.Text(TextSpan.FromBounds(chars.Items[0].SpanStart, chars.Items.Last().Span.End));
}
