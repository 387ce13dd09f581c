using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class JsonOptionsPerCallRewriter()
    : Rewriter<JsonOptionsPerCall>(new JsonOptionsPerCallAnalyzer(), "Cache the options in a static field")
{
    protected override void Rewrite(JsonOptionsPerCall found, Edit edit)
    {
        string type = edit.Type(JsonOptionsPerCall.OptionsType, found.Creation.Syntax);
        string cached = edit.AddCachedValue(found.Home!, type, Value(found, type, edit), JsonOptionsNames.For(found));
        if (found.Local is not { } local)
        {
            edit.Replace(found.Creation.Syntax, cached);
            return;
        }

        RemoveStatements([local.Syntax.Parent!.Parent!, .. found.Setup.Select(step => step.Statement.Syntax)], edit);
        foreach (var use in Body.Of(local).References(local.Symbol).Where(use => !found.IsSetup(use)))
        {
            edit.Replace(use.Syntax, cached);
        }
    }

    /// <summary>The creation, with the statements that finished the options as part of its initialiser.</summary>
    private static string Value(JsonOptionsPerCall found, string type, Edit edit)
    {
        var creation = (BaseObjectCreationExpressionSyntax)found.Creation.Syntax;
        if (found.Setup.Count == 0)
        {
            return edit.Text(creation);
        }

        var members = creation.Initializer?.Expressions.Select(member => edit.Text(member)).ToList() ?? [];
        members.AddRange(found.Setup.Where(step => !step.AddsConverter).Select(step => Assignment(step, edit)));
        var converters = found.Setup.Where(step => step.AddsConverter).Select(step => edit.Text(step.Value)).ToList();
        if (converters.Count > 0)
        {
            members.Add($"Converters = {{ {string.Join(", ", converters)} }}");
        }

        string header = creation switch
        {
            ImplicitObjectCreationExpressionSyntax { ArgumentList: var arguments } => $"new{edit.Text(arguments)}",
            { ArgumentList: { Arguments.Count: > 0 } arguments } => $"new {type}{edit.Text(arguments)}",
            _ => $"new {type}",
        };
        return edit.Block(header, string.Join(",\n", members));
    }

    private static string Assignment(SetupStatement step, Edit edit)
    {
        var assignment = (AssignmentExpressionSyntax)step.Property.Parent!.Syntax;
        return $"{step.Property.Property.Name} = {edit.Text(assignment.Right)}";
    }

    /// <summary>Removes a paragraph of statements, with the blank line that set it apart.</summary>
    private static void RemoveStatements(List<SyntaxNode> statements, Edit edit)
    {
        statements.ForEach(edit.Remove);
        var lines = edit.Layout.Text.Lines;
        var (first, last) = (statements[0], statements[statements.Count - 1]);
        int below = lines.IndexOf(last.Span.End) + 1;
        bool startsParagraph = Line(lines.IndexOf(first.SpanStart) - 1) is "" or "{";
        bool endsParagraph = Line(below) == "" && Line(below - 1) == last.ToString();

        // Remove has taken the blank line already if the last statement stood alone.
        bool lastStoodAlone = Line(lines.IndexOf(last.SpanStart) - 1) is "" or "{";
        if (startsParagraph && endsParagraph && !lastStoodAlone)
        {
            edit.Replace(lines[below].SpanIncludingLineBreak, "");
        }

        string? Line(int number) => number >= 0 && number < lines.Count ? lines[number].ToString().Trim() : null;
    }
}
