using System.Text;

namespace Headroom.CodeFixes.Editing;

/// <summary>
/// One site's changes to one file. All text is neutral <see cref="Code"/>, and changes may not overlap.
/// Prefer several small changes to one large one, so that untouched lines stay as they are.
/// A comment in replaced text that the new text lacks is put back nearby. Losing a directive cancels the fix.
/// </summary>
internal sealed class Edit(PatchBuilder builder, SemanticModel model, Layout layout)
{
    private readonly List<Change> _changes = [];
    private readonly List<Reservation> _reservations = [];
    private readonly List<TextSpan> _copied = [];
    private readonly Imports _imports = new(model, layout, builder.Context, builder.MayImport);

    public PatchBuilder Builder => builder;

    public SemanticModel Model => model;

    public Layout Layout => layout;

    public bool IsEmpty => _changes.Count == 0 && _reservations.Count == 0;

    /// <summary>The same fix's edit of the file that holds <paramref name="node"/>.</summary>
    public Edit In(SyntaxNode node) => builder.For(node.SyntaxTree);

    /// <summary>The user's code, with the comments inside it, ready to be placed anywhere in this file.</summary>
    public string Text(TextSpan span)
    {
        _copied.Add(span);
        return Layout.Read(span);
    }

    /// <inheritdoc cref="Text(TextSpan)"/>
    public string Text(SyntaxNode node) => Text(node.Span);

    /// <summary>An operation's code, with any <c>checked</c> or <c>unchecked</c> that its syntax leaves out.</summary>
    public string Text(IOperation operation) =>
        Text(operation.Syntax.Ancestors()
            .TakeWhile(outer => outer is ParenthesizedExpressionSyntax or CheckedExpressionSyntax)
            .LastOrDefault(outer => outer is CheckedExpressionSyntax) ?? operation.Syntax);

    /// <summary>The user's code with some disjoint parts of it replaced.</summary>
    public string Text(SyntaxNode node, IEnumerable<(TextSpan Span, string Text)> replacements)
    {
        _copied.Add(node.Span);
        string indent = Layout.IndentAt(node.SpanStart);
        int position = node.SpanStart;
        var text = new StringBuilder();
        foreach (var (span, replacement) in replacements.OrderBy(part => part.Span.Start).ThenBy(part => part.Span.End))
        {
            // A replacement's later lines are relative to its own line, which may lie deeper than the node's.
            int levels = Math.Max(0, Layout.IndentAt(span.Start).Length - indent.Length) / Layout.Step.Length;
            text.Append(Layout.Read(TextSpan.FromBounds(position, span.Start), indent));
            text.Append(replacement.Replace("\n", "\n" + new string('\t', levels)));
            position = span.End;
        }

        return text.Append(Layout.Read(TextSpan.FromBounds(position, node.Span.End), indent)).ToString();
    }

    public void Replace(TextSpan span, string code) =>
        _changes.Add(new(span, Layout.Write(code, span.Start), IsShared: !span.IsEmpty));

    /// <summary>Replaces a node as it is, with no parentheses or braces.</summary>
    /// <seealso cref="StatementEdits.ReplaceStatement"/>
    public void Replace(SyntaxNode node, string code) => Replace(node.Span, code);

    /// <summary>Replaces an expression, with parentheses if its place needs them.</summary>
    public void ReplaceExpression(SyntaxNode expression, string code) =>
        Replace(expression, Code.Operand(code, Code.RequiredAt(expression)));

    /// <param name="once">Whether other sites may insert the same text there, and all need it only once.</param>
    /// <param name="indent">What the later lines are relative to, if not the line of the position.</param>
    public void Insert(int position, string code, bool once = false, string? indent = null) =>
        _changes.Add(new(new TextSpan(position, 0), Layout.Write(code, position, indent), once));

    /// <summary>Makes other sites that change or reserve this text wait for the next pass.</summary>
    /// <param name="shared">Whether other sites that also share this text may go in the same pass.</param>
    public void Reserve(TextSpan span, bool shared = false) => _reservations.Add(new(span, shared));

    /// <summary>Has the whole project checked, and not only the changed files. It is for modifiers and types.</summary>
    public void ChangesDeclarations() => builder.ChangesDeclarations = true;

    /// <summary>Says that the fix means to call one of the user's methods that the old code did not.</summary>
    public void Calls(IMethodSymbol method) => builder.IntendedCalls.Add(method);

    /// <summary>Says that the fix changes the parameters of a method with no overloads, and all its calls.</summary>
    public void ChangesParametersOf(IMethodSymbol method) => builder.ChangedMethods.Add(method);

    /// <summary>Says that a declaration which the fix writes is meant to take the place of a type or method.</summary>
    public void Supersedes(ISymbol symbol) => builder.Superseded.Add(symbol);

    /// <summary>A header and a body in braces, which go where this file puts them.</summary>
    public string Block(string header, string body) =>
        $"{header}{(Layout.OpensOnOwnLine ? "\n" : " ")}{{\n{Code.Indent(body)}\n}}";

    public string IfElse(string condition, string whenTrue, string whenFalse) =>
        Block($"if ({condition})", whenTrue) + (Layout.ElseOnOwnLine ? "\n" : " ") + Block("else", whenFalse);

    /// <summary>
    /// How to write a framework type such as <c>System.Span`1</c> at a place, without type arguments. It adds a
    /// <c>using</c> if one is needed and can change nothing else.
    /// </summary>
    public string Type(string metadataName, SyntaxNode at) => _imports.Name(metadataName, at);

    /// <summary>The shortest way to write a type at a place.</summary>
    public string Type(ITypeSymbol type, SyntaxNode at) => type.ToMinimalDisplayString(model, at.SpanStart);

    /// <summary>Brings into scope the extension methods that the finding lists in its <c>ExtensionCalls</c>.</summary>
    public void Import(string name, SyntaxNode at) => _imports.Add(name, at);

    /// <summary>Null if a directive would be lost.</summary>
    public FilePatch? Finish()
    {
        var ordered = _changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Span.End).ToList();
        if (ordered.Zip(ordered.Skip(1), Overlap).Contains(true))
        {
            throw new InvalidOperationException("A rewriter made changes that overlap.");
        }

        return new CommentRescue(ordered, model.SyntaxTree.GetRoot(), Layout).Run() is { } changes
            ? new FilePatch(changes, _reservations, _imports.Changes, _imports.Namespaces, _copied)
            : null;

        static bool Overlap(Change first, Change second) => first.Span.End > second.Span.Start && first != second;
    }
}
