using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CaughtParseRewriter() : Rewriter<CaughtParse>(new CaughtParseAnalyzer(), "Use TryParse")
{
    protected override void Rewrite(CaughtParse found, Edit edit)
    {
        var attempt = found.Code;
        switch (found.Form)
        {
            case TryForm.Validity:
                edit.Replace(attempt, $"return {Test(found.Parse, Discard(found, edit), edit)};");
                break;
            case TryForm.ValueOrFallback:
                string value = NewName(found, edit);
                string fallback = edit.Text(found.Fallback!.Written());
                edit.Replace(attempt, $"return {Test(found.Parse, $"var {value}", edit)} ? {value} : {fallback};");
                break;
            case TryForm.OnFailure:
                string result = found.UnsetLocal is { } local ? edit.Text(local) : Discard(found, edit);
                edit.Replace(UpToHandler(attempt, attempt.SpanStart), $"if (!{Test(found.Parse, result, edit)})");
                break;
            default:
                WriteBranches(found, edit);
                break;
        }
    }

    private static void WriteBranches(CaughtParse found, Edit edit)
    {
        var attempt = found.Code;
        edit.Reserve(attempt.Block.Span);
        edit.Replace(attempt.TryKeyword.Span, $"if ({Test(found.Parse, TakeResult(found, edit), edit)})");
        if (found.Handler.Operations.IsEmpty && !found.Handler.Syntax.DescendantTrivia().Any(Comments.IsComment))
        {
            edit.Replace(TextSpan.FromBounds(attempt.Block.Span.End, attempt.Span.End), "");
        }
        else
        {
            edit.Replace(UpToHandler(attempt, attempt.Catches[0].SpanStart), "else");
        }
    }

    /// <summary>Takes the parser out of the block.</summary>
    /// <returns>What follows the <c>out</c>.</returns>
    private static string TakeResult(CaughtParse found, Edit edit)
    {
        var statement = found.Code.Block.Statements[0];
        if (found.DiscardsValue)
        {
            edit.Remove(statement);
            return Discard(found, edit);
        }

        if (MovableLocal(found) is { } local)
        {
            edit.Remove(statement);
            return $"var {local.Text}";
        }

        string value = NewName(found, edit);
        edit.Replace(found.Parse.Whole.Syntax, value);
        return $"var {value}";
    }

    /// <summary>The local that the value initialises, if its name means nothing in the wider scope.</summary>
    private static SyntaxToken? MovableLocal(CaughtParse found)
    {
        if (found.Parse.Whole.Syntax.Parent?.Parent is not VariableDeclaratorSyntax { Identifier: var name } local
            || found.Parse.Whole.Parent is not IVariableInitializerOperation
            || local.Parent is not VariableDeclarationSyntax { Variables.Count: 1 })
        {
            return null;
        }

        var scope = ScopeOf(found);
        bool isTaken = scope.ContainsDirectives || scope.DescendantTokens()
            .Any(token => token.ValueText == name.ValueText && !found.Code.Block.Span.Contains(token.Span));
        return isTaken ? null : name;
    }

    private static SyntaxNode ScopeOf(CaughtParse found) =>
        found.Code.Ancestors().First(outer => outer is BlockSyntax or CompilationUnitSyntax);

    private static string NewName(CaughtParse found, Edit edit) =>
        edit.LocalName(ScopeOf(found), "value", "parsed", "result");

    /// <summary>A lone underscore is no discard where a variable has that name.</summary>
    private static string Discard(CaughtParse found, Edit edit) =>
        edit.Model.LookupSymbols(found.Code.SpanStart, name: "_").IsEmpty ? "_" : "var _";

    private static TextSpan UpToHandler(TryStatementSyntax attempt, int start) =>
        TextSpan.FromBounds(start, attempt.Catches.Last().Block.OpenBraceToken.GetPreviousToken().Span.End);

    private static string Test(ParseCall parse, string result, Edit edit)
    {
        var call = (InvocationExpressionSyntax)parse.Call.Syntax;
        var member = (MemberAccessExpressionSyntax)call.Expression;
        string owner = edit.Text(member.Expression);
        string method = parse switch
        {
            { IsConvert: true } => $"{edit.Type(parse.Type, call)}.TryParse",
            { Whole: IConversionOperation } => $"{owner}.TryParse<{edit.Type(parse.Type, call)}>",
            _ => $"{owner}.Try{edit.Text(member.Name)}",
        };
        string? missing = parse.Missing switch
        {
            MissingArgument.Provider => "null, ",
            MissingArgument.DateStyle => $"{edit.Type("System.Globalization.DateTimeStyles", call)}.None, ",
            _ => null,
        };
        var arguments = call.ArgumentList.Arguments.Skip(parse.Whole == parse.Call ? 0 : 1);
        string written = string.Join(", ", arguments.Select(argument => edit.Text(argument)));
        return $"{method}({written}, {missing}out {result})";
    }
}
