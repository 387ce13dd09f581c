using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class OneShotHashRewriter() : Rewriter<OneShotHash>(new OneShotHashAnalyzer(), "Hash with HashData")
{
    protected override void Rewrite(OneShotHash found, Edit edit)
    {
        found.Calls.ForEach(call => RewriteCall(call, found.Hasher, edit));
        found.Disposals.ForEach(disposal => edit.Remove(disposal.Syntax));
        if (found.Local?.Syntax is not VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax declaration } local)
        {
            return;
        }

        if (declaration is { Parent: UsingStatementSyntax statement, Variables.Count: 1 })
        {
            var ranges = found.Calls.Where(call => call.Range != HashedRange.None);
            edit.RemoveUsing(statement, [.. ranges.Select(call => call.Syntax.Span)]);
        }
        else
        {
            edit.RemoveDeclarators(declaration, [local]);
        }
    }

    private static void RewriteCall(HashCall call, Hasher hasher, Edit edit)
    {
        var access = (MemberAccessExpressionSyntax)call.Syntax.Expression;
        var first = call.Syntax.ArgumentList.Arguments[0];
        string method = call.Operation.TargetMethod.Name;
        edit.Replace(access.Expression, edit.Type($"{Hasher.Namespace}.{hasher.Algorithm.Name}", call.Syntax));
        edit.Replace(access.Name, method.Replace("ComputeHash", "HashData"));
        if (hasher.Key is { } key)
        {
            edit.Insert(first.SpanStart, $"{edit.Text(key)}, ");
        }

        // TryHashData has the same names for its parameters.
        if (first.NameColon is { } parameter && method != "TryComputeHash")
        {
            edit.Replace(parameter.Name, "source");
        }

        RewriteRange(call, edit);
    }

    private static void RewriteRange(HashCall call, Edit edit)
    {
        var arguments = call.Syntax.ArgumentList.Arguments;
        switch (call.Range)
        {
            case HashedRange.WholeArray:
                edit.RemoveItems(arguments, argument => argument != arguments[0]);
                break;
            case HashedRange.Span:
                edit.Import("System", call.Syntax);
                edit.Replace(TextSpan.FromBounds(arguments[0].Span.End, arguments[1].SpanStart), ".AsSpan(");
                edit.Insert(arguments[2].Span.End, ")");
                break;
            case HashedRange.Segment or HashedRange.UncheckedSegment:
                edit.Insert(arguments[0].SpanStart, $"new {edit.Type("System.ArraySegment`1", call.Syntax)}<byte>(");
                edit.Insert(arguments[2].Span.End, ")");
                break;
        }
    }
}
