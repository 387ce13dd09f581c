using Headroom.Analyzers.Rules.Allocations;

namespace Headroom.CodeFixes.Rules.Allocations;

/// <summary>Declares the stack memory for a list's items, and hands it to the method that fills it.</summary>
internal sealed class BufferWriter(Edit edit, int capacity)
{
    private string InlineArray => $"System.Runtime.CompilerServices.InlineArray{capacity}`1";

    public string SpanOf(ITypeSymbol item, SyntaxNode at) => Generic("System.Span`1", item, at);

    public string Declaration(ListBuffer buffer, string name, SyntaxNode at) => buffer.IsInlineArray
        ? $"{Generic(InlineArray, buffer.ItemType, at)} {name} = default;"
        : $"{SpanOf(buffer.ItemType, at)} {name} = {StackAlloc(buffer, at)};";

    public void AddParameter(ReturnedList returned, ITypeSymbol item, SyntaxToken name)
    {
        var method = returned.Declaration;
        string span = SpanOf(item, method.ReturnType);
        edit.ChangesParametersOf(returned.Method);
        edit.Replace(method.ReturnType, span);
        Append(method.ParameterList.Parameters, method.ParameterList.OpenParenToken, $"{span} {name.Text}");
        returned.EmptyResults.ForEach(result => edit.Replace(result, "default"));

        // The compiler warns if only some parameters are documented.
        var documented = method.GetLeadingTrivia()
            .SelectMany(trivia => trivia.GetStructure()?.ChildNodes() ?? [])
            .LastOrDefault(node => node is XmlElementSyntax { StartTag.Name.LocalName.Text: "param" });
        if (documented is not null)
        {
            string start = documented.Parent.IsKind(SyntaxKind.SingleLineDocumentationCommentTrivia) ? "\n/// " : " ";
            edit.Insert(documented.Span.End, $"{start}<param name=\"{name.ValueText}\">Room for the result.</param>");
        }
    }

    public void AddArgument(ListCaller caller, string listName)
    {
        var (call, buffer) = (caller.Call, caller.Buffer);
        string argument = StackAlloc(buffer, call);
        if (buffer.Before is { } statement)
        {
            string? stem = Naming.Singular(caller.Local?.Symbol.Name ?? listName);
            argument = edit.LocalName(Scopes.Beside(statement), stem is null ? null : $"{stem}Buffer", "buffer");
            edit.InsertBefore(statement, Declaration(buffer, argument, statement));
        }

        Append(call.ArgumentList.Arguments, call.ArgumentList.OpenParenToken, argument);
        if (caller.Local?.Declaration.Type is { IsVar: false } type)
        {
            edit.Replace(type, SpanOf(buffer.ItemType, type));
        }

        caller.Uses.ForEach(new ListUseWriter(edit).Write);
    }

    private string Generic(string type, ITypeSymbol item, SyntaxNode at) =>
        $"{edit.Type(type, at)}<{edit.Type(item, at)}>";

    private string StackAlloc(ListBuffer buffer, SyntaxNode at) =>
        $"stackalloc {edit.Type(buffer.ItemType, at)}[{capacity}]";

    /// <summary>On a line of its own, if the last one has one.</summary>
    private void Append(IReadOnlyList<SyntaxNode> list, SyntaxToken open, string code)
    {
        if (list.LastOrDefault() is not { } last)
        {
            edit.Insert(open.Span.End, code);
            return;
        }

        string separator = edit.Layout.StartsLine(last.SpanStart) ? ",\n" : ", ";
        edit.Insert(last.Span.End, separator + code, indent: edit.Layout.IndentAt(last.SpanStart));
    }
}
