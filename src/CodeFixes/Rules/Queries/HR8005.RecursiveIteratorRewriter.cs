using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RecursiveIteratorRewriter()
    : Rewriter<RecursiveIterator>(new RecursiveIteratorAnalyzer(), "Walk with a stack")
{
    protected override void Rewrite(RecursiveIterator walk, Edit edit) =>
        edit.ReplaceStatement(walk.Recursion.Children.Syntax, new Writer(walk, edit).Walk());

    private sealed class Writer(RecursiveIterator walk, Edit edit)
    {
        private readonly ForEachStatementSyntax _loop = (ForEachStatementSyntax)walk.Recursion.Children.Syntax;

        private string Stack => field ??= edit.LocalName(Scopes.Beside(_loop), "stack", "levels");

        private string Siblings => field ??= edit.LocalName(Scopes.Beside(_loop), "siblings", "enumerator");

        private string Child => _loop.Identifier.Text;

        public string Walk()
        {
            edit.Calls(edit.Model.GetForEachStatementInfo(_loop).GetEnumeratorMethod!);
            string type = edit.Type("System.Collections.Generic.Stack`1", _loop);
            return Code.Lines(
                $"var {Stack} = new {type}<{edit.Type(walk.Enumerator, _loop)}>();",
                walk.IsPlainStruct ? WalkWithStructs() : WalkWithObjects());
        }

        /// <summary>The innermost enumerator is a variable, since one on the stack could not be moved.</summary>
        private string WalkWithStructs() => Code.Lines(
            $"var {Siblings} = {Enumerate(edit.Text(walk.Collection.Written()))};",
            edit.Block("while (true)", Code.Lines(
                edit.Block($"while ({Siblings}.MoveNext())", Visit()),
                "",
                edit.Block($"if ({Stack}.Count == 0)", "yield break;"),
                "",
                $"{Siblings} = {Stack}.Pop();")));

        private string WalkWithObjects() => Code.Lines(
            $"{Stack}.Push({Enumerate(edit.Text(walk.Collection.Written()))});",
            edit.Block("try", edit.Block($"while ({Stack}.Count > 0)", Code.Lines(
                $"var {Siblings} = {Stack}.Peek();",
                edit.Block($"if (!{Siblings}.MoveNext())", $"{Stack}.Pop().Dispose();\ncontinue;"),
                "",
                Visit())))
            + (edit.Layout.ElseOnOwnLine ? "\n" : " ")
            + edit.Block("finally", edit.Block($"while ({Stack}.Count > 0)", $"{Stack}.Pop().Dispose();")));

        private string Enumerate(string children)
        {
            if (walk.Collection.Type is IArrayTypeSymbol array)
            {
                string sequence = edit.Type("System.Collections.Generic.IEnumerable`1", _loop);
                children = $"({sequence}<{edit.Type(array.ElementType, _loop)}>)"
                    + Code.Operand(children, Precedence.Unary);
            }

            return $"{Code.Receiver(children)}.GetEnumerator()";
        }

        /// <summary>The old loop's body, with a step down in place of the recursion.</summary>
        private string Visit()
        {
            var statements = walk.Recursion.Children.Body.Statements()
                .Select((statement, index) => Gap(statement.Syntax, index) + Text(statement, forChild: false));
            return $"{edit.Text(_loop.Type)} {Child} = {Siblings}.Current;\n{string.Concat(statements)}";
        }

        private string StepDown()
        {
            string children = Enumerate(Text(walk.Collection, forChild: true));
            string? skip = walk.Condition is { } test
                ? edit.Block($"if ({Negation.Of(test, part => Text(part, forChild: true))})", "continue;") + "\n"
                : null;
            return Code.Lines(
                walk.NeedsNullCheck ? $"_ = {Child}.GetType(); // Throws for null." : null,
                walk.Entry.Count == 0 ? null : Code.Lines(walk.Entry.Select(CopyForChild)),
                skip,
                $"{Stack}.Push({(walk.IsPlainStruct ? Siblings : children)});",
                walk.IsPlainStruct ? $"{Siblings} = {children};" : null);
        }

        private string CopyForChild(IOperation statement) =>
            Text(statement, forChild: true) + (statement is IConditionalOperation ? "\n" : "");

        /// <summary>The comments and blank lines before a statement, unless it is the first of its block.</summary>
        private string Gap(SyntaxNode statement, int index) => index == 0 ? "" : edit.Layout.Read(
            TextSpan.FromBounds(statement.GetFirstToken().GetPreviousToken().Span.End, statement.SpanStart),
            edit.Layout.IndentAt(statement.SpanStart));

        private string Text(IOperation code, bool forChild)
        {
            if (code == walk.Recursion.Relay)
            {
                return StepDown();
            }

            var changes =
                from part in code.DescendantsAndSelf()
                where part.Nearest(outer => outer == walk.Recursion.Relay || outer is INameOfOperation) is null
                let change = Change(part, forChild)
                where change is not null
                select change.Value;
            return edit.Text(code.Written(), changes);
        }

        private (TextSpan Span, string Text)? Change(IOperation part, bool forChild)
        {
            var (syntax, recursion) = (part.Syntax, walk.Recursion);
            if (part == recursion.Relay)
            {
                return (syntax.Span, syntax.IsEmbedded() ? $"{{\n{Code.Indent(StepDown())}\n}}" : StepDown());
            }

            if (part.Kind == OperationKind.YieldBreak)
            {
                return (syntax.Span, "continue;");
            }

            if (recursion.IsDepth(part))
            {
                int offset = (walk.IsPlainStruct ? 0 : -1) + (forChild ? 1 : 0);
                string depth = $"{syntax} + {Stack}.Count{offset switch { 0 => "", 1 => " + 1", _ => " - 1" }}";
                return (syntax.Span, Code.Operand(depth, Code.RequiredAt(syntax)));
            }

            if (!recursion.IsNode(part))
            {
                return null;
            }

            return part.IsImplicit ? (new TextSpan(syntax.SpanStart, 0), Child + ".") : (syntax.Span, Child);
        }
    }
}
