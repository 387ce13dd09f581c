using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Strings;

/// <summary>Writes the parts of a text as a concatenation or an interpolated string.</summary>
internal static class JoiningWriter
{
    /// <summary>How much of an expression goes on one line.</summary>
    private const int Width = 90;

    /// <param name="start">The string that the expression adds the parts to, if it is not on the left of a <c>+=</c>.</param>
    public static string Write(Joining joining, Edit edit, SyntaxNode place, string? start = null)
    {
        var parts = joining.Parts;
        if (parts.Count == 0)
        {
            return start ?? "string.Empty";
        }

        var operands = joining.Interpolates
            ? [.. Wrap(parts.Select(part => Content(part, edit, place)), "").Select(line => $"$\"{line}\"")]
            : parts.ConvertAll(part => Operand(part, edit, place, isAlone: parts.Count == 1 && start is null && (joining.Continues || joining.IsComplete)));
        if (start is not null)
        {
            operands.Insert(0, start);
        }
        else if (!joining.Interpolates && (parts.Count > 1 ? !parts[0].IsString && !parts[1].IsString : !joining.Continues && !joining.IsComplete))
        {
            // Without a string among its first two operands, + would add numbers.
            bool hasText = parts[0] is { Kind: PartKind.Value, Value.Type: { } type } && type.WithoutNullable().IsSameAs(type);
            operands[0] = hasText ? $"{Code.Receiver(edit.Text(parts[0].Syntax))}.ToString()" : $"string.Empty + {operands[0]}";
        }

        return string.Join(place.Ancestors().Any(outer => outer is InterpolationSyntax) ? " + " : "\n\t+ ", Wrap(operands, " + "));
    }

    private static List<string> Wrap(IEnumerable<string> pieces, string separator)
    {
        var lines = new List<string>();
        foreach (string piece in pieces)
        {
            if (lines.Count > 0 && lines[lines.Count - 1].Length + piece.Length <= Width)
            {
                lines[lines.Count - 1] += separator + piece;
            }
            else
            {
                lines.Add(piece);
            }
        }

        return lines;
    }

    private static string Operand(TextPart part, Edit edit, SyntaxNode place, bool isAlone) => part.Kind switch
    {
        PartKind.Literal => part.Spelling.Length == 0 ? "string.Empty" : $"\"{Layout.Fixed(part.Spelling)}\"",
        PartKind.NewLine => $"{edit.Type("System.Environment", place)}.NewLine",
        PartKind.Format => $"string.Format{edit.Text(part.Syntax)}",
        PartKind.Create => $"string.Create{edit.Text(part.Syntax)}",
        PartKind.Characters => $"new string{edit.Text(part.Syntax)}",
        PartKind.ObjectWithOperators => $"(object{(part.MayBeNull ? "?" : "")}){Code.Operand(edit.Text(part.Syntax), Precedence.Unary)}",
        _ => isAlone || part.IsConcatenation ? edit.Text(part.Syntax) : Code.Operand(edit.Text(part.Syntax), Precedence.Multiplicative),
    };

    /// <summary>The part as it is written between the quotes of an interpolated string.</summary>
    private static string Content(TextPart part, Edit edit, SyntaxNode place)
    {
        string code = Operand(part, edit, place, isAlone: true);
        return part.Kind switch
        {
            PartKind.Literal => Layout.Fixed(part.Spelling).Replace("{", "{{").Replace("}", "}}"),
            PartKind.Interpolated => code.Substring(2, code.Length - 3),
            _ => code.Contains(':') ? $"{{({code})}}" : $"{{{code}}}",
        };
    }
}
