using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

/// <summary>Makes code that read a string read a span.</summary>
internal static class TextUseWriter
{
    /// <summary>Rewrites the uses of a variable that becomes a span.</summary>
    public static void RewriteAll(List<TextUse> uses, Edit edit)
    {
        foreach (var use in uses)
        {
            // Another temporary that is compared with this one must see its new type.
            edit.Reserve(use.Subject.Span);
            if (use.Form != UseForm.Unchanged)
            {
                edit.ReplaceApart(use.Whole, Write(use, edit.Text(use.Subject), edit));
            }
        }
    }

    public static string Write(TextUse use, string span, Edit edit)
    {
        string not = use.IsNegated ? "!" : "";
        string arguments = string.Join(", ", use.Arguments.Select(argument => edit.Text(argument)));
        return use.Form switch
        {
            UseForm.Pattern => $"{span} is {(use.IsNegated ? "not " : "")}{arguments}",
            UseForm.IsEmpty => $"{not}{span}.IsEmpty",
            UseForm.Call => $"{not}{span}.{use.Method}({arguments})",
            UseForm.OrdinalCall =>
                $"{span}.{use.Method}({arguments}, {edit.Type("System.StringComparison", use.Whole)}.Ordinal)",
            UseForm.Parse => $"{edit.Type(use.Parsed!, use.Whole)}.Parse({span})",
            _ => span,
        };
    }
}
