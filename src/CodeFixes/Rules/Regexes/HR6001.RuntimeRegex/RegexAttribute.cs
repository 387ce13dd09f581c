using System.Globalization;
using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Rules.Regexes;

/// <summary>Writes a <c>[GeneratedRegex]</c> attribute, in the user's own spelling wherever that can move.</summary>
internal static class RegexAttribute
{
    public static string Write(RuntimeRegex found, Edit edit)
    {
        string type = edit.Type(RegexCall.GeneratedAttributeName, found.Call.Operation.Syntax);
        string?[] arguments = [Pattern(found, edit), Options(found, edit), Timeout(found.Timeout, edit)];
        string name = type.Substring(0, type.Length - nameof(Attribute).Length);
        return $"[{name}({string.Join(", ", arguments.OfType<string>())})]";
    }

    private static string Pattern(RuntimeRegex found, Edit edit)
    {
        var argument = found.Call.Pattern!;
        if (AsWritten(argument, edit) is { } written)
        {
            return written;
        }

        // A verbatim literal spares doubling the backslashes, but would hide a control character.
        string pattern = found.Pattern;
        return pattern.Contains('\\') && pattern.All(character => character is >= ' ' and <= '~')
            ? $"@\"{pattern.Replace("\"", "\"\"")}\""
            : Literals.Of(pattern, found.Home.Member);
    }

    private static string? Options(RuntimeRegex found, Edit edit)
    {
        if (found.Call.Options is not { } argument)
        {
            return null;
        }

        if (!found.DropsCompiled)
        {
            return AsWritten(argument, edit) ?? Flags(found.Options, argument, edit);
        }

        var rest = found.Options & ~RegexOptions.Compiled;
        return rest == RegexOptions.None && found.Timeout is null ? null : Flags(rest, argument, edit);
    }

    private static string Flags(RegexOptions options, IOperation site, Edit edit)
    {
        string type = edit.Type(typeof(RegexOptions).FullName, site.Syntax);
        return string.Join(" | ", options.ToString().Split(',').Select(flag => $"{type}.{flag.Trim()}"));
    }

    private static string? Timeout(MatchTimeout? timeout, Edit edit)
    {
        if (timeout is null)
        {
            return null;
        }

        string value = timeout.Milliseconds.ToString(CultureInfo.InvariantCulture);
        if (timeout.NamedConstant is { } constant)
        {
            string amount = WithLocalsInlined(constant, edit);
            value = timeout.Milliseconds == 1 ? amount : $"{Code.Operand(amount, Precedence.Multiplicative)} * {value}";
        }

        return $"matchTimeoutMilliseconds: {value}";
    }

    /// <summary>Null if the expression cannot leave its method, or reads better as one value.</summary>
    private static string? AsWritten(IOperation argument, Edit edit)
    {
        var source = FixedValues.Source(argument);
        if (FixedValues.Parts(source).Any(IsBoundToItsPlace))
        {
            return null;
        }

        bool joinsLocals = source.Has(part => part is ILocalReferenceOperation);
        return joinsLocals && !FixedValues.NamesConstant(source) ? null : WithLocalsInlined(source, edit);
    }

    private static bool IsBoundToItsPlace(IOperation part) =>
        Directives.AreInside(part.Syntax)
        || (part is INameOfOperation name && (name.Argument.Callee() is null || name.Has(IsVariable)));

    private static bool IsVariable(IOperation part) => part.Variable() is not null;

    private static string WithLocalsInlined(IOperation value, Edit edit) => edit.Text(
        value.Syntax,
        value.DescendantsAndSelf().OfType<ILocalReferenceOperation>().Select(use => (
            use.Syntax.Span,
            Code.Operand(WithLocalsInlined(FixedValues.Source(use), edit), Code.RequiredAt(use.Syntax)))));
}
