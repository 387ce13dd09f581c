using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class OneShotHashRewriter() : Rewriter<OneShotHash>(new OneShotHashAnalyzer(), "Hash with HashData")
{
    protected override void Rewrite(OneShotHash hash, Edit edit)
    {
        hash.Calls.ForEach(call => RewriteCall(hash, call, edit));
        hash.Disposals.ForEach(disposal => edit.Remove(disposal.Syntax));
        if (hash.Local?.Syntax is not VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax declaration } local)
        {
            return;
        }

        if (declaration is { Parent: UsingStatementSyntax statement, Variables.Count: 1 })
        {
            edit.RemoveUsing(statement, hash.Calls.Where(call => call.Arguments.Length == 3).Select(call => call.Syntax.Span));
        }
        else
        {
            edit.RemoveDeclarators(declaration, [local]);
        }
    }

    private static void RewriteCall(OneShotHash hash, IInvocationOperation call, Edit edit)
    {
        var syntax = (InvocationExpressionSyntax)call.Syntax;
        var (access, arguments) = ((MemberAccessExpressionSyntax)syntax.Expression, syntax.ArgumentList.Arguments);
        edit.Replace(access.Expression, edit.Type($"{hash.Algorithm.ContainingNamespace}.{hash.Algorithm.Name}", syntax));
        edit.Replace(access.Name, call.TargetMethod.Name.Replace("ComputeHash", "HashData"));
        if (hash.Key is { } key)
        {
            edit.Insert(arguments[0].SpanStart, $"{edit.Text(key)}, ");
        }

        if (call.TargetMethod.Name == "TryComputeHash")
        {
            return;
        }

        if (arguments[0].NameColon is { } name)
        {
            edit.Replace(name.Name, "source");
        }
        else if (arguments.Count == 3)
        {
            RewriteRange(call, arguments, edit);
        }
    }

    private static void RewriteRange(IInvocationOperation call, SeparatedSyntaxList<ArgumentSyntax> arguments, Edit edit)
    {
        var buffer = call.Arguments[0].Value;
        if (call.Arguments[1].Value is ILiteralOperation { ConstantValue.Value: 0 } && buffer.Variable() is not null
            && Quantity.LengthReadBy(call.Arguments[2].Value) is { } length && Expressions.AreSame(length.Operation, buffer))
        {
            edit.RemoveItems(arguments, argument => argument != arguments[0]);
        }
        else if (buffer is ILocalReferenceOperation or IParameterReferenceOperation or IFieldReferenceOperation && Nullness.IsNotNull(buffer))
        {
            edit.Import("System", call.Syntax);
            edit.Replace(TextSpan.FromBounds(arguments[0].Span.End, arguments[1].SpanStart), ".AsSpan(");
            edit.Insert(arguments[2].Span.End, ")");
        }
        else
        {
            // Unlike AsSpan, this still throws for a null array.
            edit.Insert(arguments[0].SpanStart, $"new {edit.Type("System.ArraySegment`1", call.Syntax)}<byte>(");
            edit.Insert(arguments[2].Span.End, ")");
        }
    }
}
