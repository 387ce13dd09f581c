using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

internal static class NullGuards
{
    /// <summary>The statements that check a source and may hold it in a local, and how to name it after them.</summary>
    /// <param name="isNamedAgain">Whether the code after them names the source more than once.</param>
    public static (string? Setup, string Source) Prepare(
        this Edit edit, IOperation source, NullGuard? guard, SyntaxNode scope, bool isNamedAgain = false)
    {
        string text = edit.Text(source.Written());
        string? local = null;
        if ((guard is not null || isNamedAgain) && !NullGuard.CanRepeat(source))
        {
            string name = edit.LocalName(scope, Naming.Of(source.Syntax), "source", "items");
            (local, text) = ($"var {name} = {text};", name);
        }

        string setup = Code.Lines(local, guard is null ? null : Check(text, guard, edit));
        return (setup.Length == 0 ? null : setup, text);
    }

    private static string Check(string source, NullGuard guard, Edit edit)
    {
        string exception = edit.Type("System.ArgumentNullException", guard.Source.Syntax);
        return guard.HasHelper
            ? $"{exception}.ThrowIfNull({source});"
            : edit.Block($"if ({source} == null)", $"throw new {exception}(nameof({source}));") + "\n";
    }
}
