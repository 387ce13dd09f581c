namespace Headroom.CodeFixes.Editing;

internal static class ArgumentEdits
{
    /// <summary>Removes one argument and its comma, and leaves the others as they are written.</summary>
    public static void RemoveArgument(this Edit edit, ArgumentSyntax argument)
    {
        var list = (BaseArgumentListSyntax)argument.Parent!;
        var arguments = list.Arguments;
        int index = arguments.IndexOf(argument);
        var (start, end) = arguments.Count switch
        {
            1 => (list.SpanStart + 1, list.Span.End - 1),
            _ when index == arguments.Count - 1 => (arguments[index - 1].Span.End, argument.Span.End),
            _ => (argument.SpanStart, arguments[index + 1].SpanStart),
        };
        edit.Replace(TextSpan.FromBounds(start, end), "");
    }
}
