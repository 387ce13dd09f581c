using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RepeatedQueryRewriter()
    : Rewriter<RepeatedQuery>(new RepeatedQueryAnalyzer(), "Evaluate the query once")
{
    protected override void Rewrite(RepeatedQuery finding, Edit edit)
    {
        switch (finding)
        {
            case AnyThenFirst search:
                SearchOnce(search, edit);
                break;
            case RepeatedLocal local:
                KeepInLocal(local, edit);
                break;
            case QueryInLoop query:
                MoveAboveLoop(query, edit);
                break;
        }
    }

    private static void SearchOnce(AnyThenFirst search, Edit edit)
    {
        var (any, first) = (search.Any, search.First.Call);
        string? singular = Naming.Singular(Naming.Of(search.Query.Source.Syntax));
        string name = (search.Local?.Syntax as VariableDeclaratorSyntax)?.Identifier.Text
            ?? edit.LocalName(search.Scope, singular, "first", "match");
        string type = search.HasEmptyPattern ? "{ }" : edit.Type(first.Type!, any.Call.Syntax);
        string call = edit.Text(any.Call.Syntax, [(any.Access!.Name.Span, "FirstOrDefault")]);
        if (search.HasNotPattern && any.Call.Parent is IUnaryOperation { OperatorKind: UnaryOperatorKind.Not } not)
        {
            edit.ReplaceExpression(not.Syntax, $"{call} is not {type} {name}");
        }
        else
        {
            edit.ReplaceExpression(any.Call.Syntax, $"{call} is {type} {name}");
        }

        if (search.Local is { } local)
        {
            edit.Remove(local.DeclarationStatement()!);
        }
        else
        {
            edit.Replace(first.Syntax, name);
        }
    }

    private static void KeepInLocal(RepeatedLocal local, Edit edit)
    {
        var value = (ExpressionSyntax)local.Value;
        if (value is QueryExpressionSyntax)
        {
            edit.Insert(value.SpanStart, "(");
            edit.Insert(value.Span.End, ").ToList()");
        }
        else
        {
            bool isOneToALine = value is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax access }
                && edit.Layout.StartsLine(access.OperatorToken.SpanStart);
            string indent = edit.Layout.IndentAt(local.Query.Steps.Last().Access?.Name.SpanStart ?? value.SpanStart);
            edit.Insert(value.Span.End, isOneToALine ? "\n.ToList()" : ".ToList()", indent: indent);
        }

        foreach (var reader in local.Readers)
        {
            ReadList(reader, edit.Text(reader.Access!.Expression), edit);
        }
    }

    private static void MoveAboveLoop(QueryInLoop query, Edit edit)
    {
        var (loop, step) = (query.Loop.Syntax, query.Step);
        if (!query.KeepsItems)
        {
            string count = edit.LocalName(Scopes.Beside(loop), "count");
            edit.InsertBefore(loop, $"int {count} = {edit.Text(step.Call.Syntax)};");
            edit.Replace(step.Call.Syntax, count);
            return;
        }

        string? singular = Naming.Singular(Naming.Of(query.Query.Source.Syntax));
        string list = edit.LocalName(Scopes.Beside(loop), singular is null ? null : singular + "List", "items", "list");
        edit.InsertBefore(loop, $"var {list} = {edit.Text(step.Access!.Expression)}.ToList();");
        foreach (var reader in query.Readers)
        {
            ReadList(reader, list, edit);
        }
    }

    /// <summary>The index stays as it is, since it may hold another reader.</summary>
    private static void ReadList(QueryStep reader, string list, Edit edit)
    {
        var call = (InvocationExpressionSyntax)reader.Call.Syntax;
        if (reader.Name == "ElementAt")
        {
            edit.Replace(TextSpan.FromBounds(call.SpanStart, call.ArgumentList.OpenParenToken.Span.End), list + "[");
            edit.Replace(call.ArgumentList.CloseParenToken.Span, "]");
        }
        else
        {
            edit.ReplaceExpression(call, reader.Name == "Any" ? $"{list}.Count > 0" : $"{list}.Count");
        }
    }
}
