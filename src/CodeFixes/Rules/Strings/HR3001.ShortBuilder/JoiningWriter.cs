using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

/// <summary>Writes the parts of a text as a concatenation or an interpolated string.</summary>
/// <param name="place">The code that the expression replaces.</param>
internal sealed class JoiningWriter(Joining joining, Edit edit, SyntaxNode place)
{
    /// <summary>A line of 120 columns, less room for what leads the expression, such as <c>string text =</c>.</summary>
    private const int Columns = 96;

    private const int NarrowestWidth = 40;

    private List<TextPart> Parts => joining.Parts;

    private int Width =>
        Math.Max(NarrowestWidth, Columns - edit.Layout.IndentAt(place.SpanStart).Replace("\t", "    ").Length);

    /// <param name="start">The string that the parts are added to, unless it is on the left of a <c>+=</c>.</param>
    public string Write(string? start)
    {
        if (Parts.Count == 0)
        {
            return start ?? "string.Empty";
        }

        var lines = joining.Interpolates
            ? Wrap(Parts.ConvertAll(Content), separator: "").ConvertAll(line => $"$\"{line}\"")
            : Wrap(Operands(followsString: start is not null), " + ");
        if (start is not null)
        {
            lines[0] = $"{start} + {lines[0]}";
        }

        // A hole of an interpolated string cannot span lines before C# 11.
        return string.Join(place.Ancestors().Any(outer => outer is InterpolationSyntax) ? " + " : "\n\t+ ", lines);
    }

    /// <summary>Fills lines with the code of each part. A text of several lines is broken where they end.</summary>
    private List<string> Wrap(List<string> pieces, string separator)
    {
        bool isLong = string.Join(separator, pieces).Length > Width;
        List<string> lines = [pieces[0]];
        for (int i = 1; i < pieces.Count; i++)
        {
            string longer = lines.Last() + separator + pieces[i];
            if (longer.Length > Width || (isLong && Parts[i - 1].Kind == PartKind.NewLine))
            {
                lines.Add(pieces[i]);
            }
            else
            {
                lines[lines.Count - 1] = longer;
            }
        }

        return lines;
    }

    private List<string> Operands(bool followsString)
    {
        if (!followsString && joining.IsSinglePart)
        {
            return [Expression(Parts[0])];
        }

        var operands = Parts.ConvertAll(Operand);
        if (!followsString && joining.LacksString)
        {
            operands[0] = AsString(Parts[0]);
        }

        return operands;
    }

    private string AsString(TextPart part)
    {
        bool isNeverNull = part.Kind == PartKind.Value && part.Value.Type.WithoutNullable().IsSameAs(part.Value.Type);
        return isNeverNull ? $"{Code.Receiver(Expression(part))}.ToString()" : $"string.Empty + {Operand(part)}";
    }

    /// <summary>The part as it is written beside a <c>+</c>.</summary>
    private string Operand(TextPart part) =>
        part.Kind == PartKind.String && part.IsConcatenation
            ? Expression(part)
            : Code.Operand(Expression(part), Precedence.Multiplicative);

    /// <summary>The part as it is written between the quotes of an interpolated string.</summary>
    private string Content(TextPart part)
    {
        string code = Expression(part);
        return part.Kind switch
        {
            PartKind.Literal => Layout.Fixed(part.Spelling).Replace("{", "{{").Replace("}", "}}"),
            PartKind.Interpolated => code.Substring(2, code.Length - 3),

            // The colons of `global::` would start a format.
            _ => code.Contains(':') ? $"{{({code})}}" : $"{{{code}}}",
        };
    }

    private string Expression(TextPart part) => part.Kind switch
    {
        PartKind.Literal => part.Spelling.Length == 0 ? "string.Empty" : $"\"{Layout.Fixed(part.Spelling)}\"",
        PartKind.NewLine => $"{edit.Type("System.Environment", place)}.NewLine",
        PartKind.Format => $"string.Format{edit.Text(part.Syntax)}",
        PartKind.Create => $"string.Create{edit.Text(part.Syntax)}",
        PartKind.Characters => $"new string{edit.Text(part.Syntax)}",
        PartKind.ObjectWithOperators =>
            $"(object{(part.MayBeNull ? "?" : "")}){Code.Operand(edit.Text(part.Syntax), Precedence.Unary)}",
        _ => edit.Text(part.Syntax),
    };
}
