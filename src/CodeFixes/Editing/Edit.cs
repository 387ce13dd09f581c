namespace Headroom.CodeFixes.Editing;

/// <summary>
/// One site's changes to one file. All text is neutral <see cref="Code"/>, and changes may not overlap.
/// Prefer several small changes to one large one, so that untouched lines stay as they are.
/// A comment in replaced text that the new text lacks is put back nearby. Losing a directive cancels the fix.
/// </summary>
internal sealed class Edit(Draft draft, SemanticModel model, bool mayImport)
{
    private readonly List<Change> _changes = [];
    private readonly List<Claim> _claims = [];
    private readonly Imports _imports = new(model, mayImport);

    public SemanticModel Model => model;

    public Layout Layout { get; } = Layout.Of(model.SyntaxTree);

    public bool IsEmpty => _changes.Count == 0 && _claims.Count == 0;

    /// <summary>The same fix's edit of the file that holds <paramref name="node"/>.</summary>
    public Edit In(SyntaxNode node) => draft.For(node.SyntaxTree);

    /// <summary>The user's code, with the comments inside it, ready to be placed anywhere in this file.</summary>
    public string Text(TextSpan span) => Layout.Read(span);

    /// <inheritdoc cref="Text(TextSpan)"/>
    public string Text(SyntaxNode node) => Text(node.Span);

    /// <summary>The code of an operation, with a <c>checked</c> or <c>unchecked</c> around it, which its own syntax leaves out.</summary>
    public string Text(IOperation operation) =>
        Text(operation.Syntax.Ancestors().TakeWhile(outer => outer is ParenthesizedExpressionSyntax or CheckedExpressionSyntax)
            .LastOrDefault(outer => outer is CheckedExpressionSyntax) ?? operation.Syntax);

    /// <summary>The user's code with some disjoint parts of it replaced.</summary>
    public string Text(SyntaxNode node, IEnumerable<(TextSpan Span, string Text)> replacements)
    {
        string indent = Layout.IndentAt(node.SpanStart);
        int position = node.SpanStart;
        var text = new System.Text.StringBuilder();
        foreach (var (span, replacement) in replacements.OrderBy(part => part.Span.Start).ThenBy(part => part.Span.End))
        {
            // A replacement's later lines are relative to its own line, which may lie deeper than the node's.
            int levels = Math.Max(0, Layout.IndentAt(span.Start).Length - indent.Length) / Layout.Step.Length;
            text.Append(Layout.Read(TextSpan.FromBounds(position, span.Start), indent)).Append(replacement.Replace("\n", "\n" + new string('\t', levels)));
            position = span.End;
        }

        return text.Append(Layout.Read(TextSpan.FromBounds(position, node.Span.End), indent)).ToString();
    }

    public void Replace(TextSpan span, string code) => _changes.Add(new(span, Layout.Write(code, span.Start), IsShared: !span.IsEmpty));

    /// <summary>Replaces a node as it is. See also <see cref="ReplaceExpression"/> and <see cref="StatementEdits.ReplaceStatement"/>.</summary>
    public void Replace(SyntaxNode node, string code) => Replace(node.Span, code);

    /// <summary>Replaces an expression, with parentheses if its place needs them.</summary>
    public void ReplaceExpression(SyntaxNode expression, string code) => Replace(expression, Code.Operand(code, Code.RequiredAt(expression)));

    /// <param name="once">Whether other sites may insert the same text at the same place, such as <c>partial </c>, and need it only once.</param>
    /// <param name="indent">What the later lines are relative to, if not the line of <paramref name="position"/>.</param>
    public void Insert(int position, string code, bool once = false, string? indent = null) =>
        _changes.Add(new(new TextSpan(position, 0), Layout.Write(code, position, indent), once));

    /// <summary>Makes other sites that change or claim this text wait for the next round, in which they are matched again.</summary>
    /// <param name="shared">Whether other sites that also share this text may go in the same round.</param>
    public void Claim(TextSpan span, bool shared = false) => _claims.Add(new(span, shared));

    /// <summary>Has the whole project checked afterwards, and not only the changed files. That is slow: it is for modifiers and types.</summary>
    public void ChangesDeclarations() => draft.ChangesDeclarations = true;

    /// <summary>A header and a body in braces, which go where this file puts them.</summary>
    public string Block(string header, string body) => $"{header}{(Layout.OpensOnOwnLine ? "\n" : " ")}{{\n{Code.Indent(body)}\n}}";

    public string IfElse(string condition, string whenTrue, string whenFalse) =>
        Block($"if ({condition})", whenTrue) + (Layout.OpensOnOwnLine ? "\n" : " ") + Block("else", whenFalse);

    /// <summary>How to write a framework type such as <c>System.Span`1</c> at a place, without type arguments. It adds a <c>using</c> if needed.</summary>
    public string Type(string metadataName, SyntaxNode at) => _imports.Name(metadataName, at.SpanStart);

    /// <summary>The shortest way to write a type at a place.</summary>
    public string Type(ITypeSymbol type, SyntaxNode at) => type.ToMinimalDisplayString(model, at.SpanStart);

    /// <summary>Brings a namespace's extension methods into scope at a place.</summary>
    public void Import(string name, SyntaxNode at) => _imports.Add(name, at.SpanStart);

    /// <summary>The first of the names that is free for a local that will be visible in <paramref name="scope"/>, or the first with a number.</summary>
    public string LocalName(SyntaxNode scope, params IEnumerable<string?> wishes) => draft.Names.Local(model, scope, wishes);

    /// <summary>A free name for a new member. Sites that give the same <paramref name="purpose"/> in one round get the same name.</summary>
    public string MemberName(INamedTypeSymbol type, string purpose, params IEnumerable<string?> wishes) => draft.Names.Member(type, purpose, wishes);

    /// <summary>Null if a directive would be lost.</summary>
    public FilePatch? Finish()
    {
        var ordered = _changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Span.End).ToList();
        if (ordered.Zip(ordered.Skip(1), (first, second) => first.Span.End > second.Span.Start && first != second).Any(overlaps => overlaps))
        {
            throw new InvalidOperationException("A rewriter made changes that overlap.");
        }

        return Layout.IsSupported && Comments.Rescue(ordered, model.SyntaxTree.GetRoot(), Layout) is { } changes ? new FilePatch(changes, _claims, _imports.Changes) : null;
    }
}
