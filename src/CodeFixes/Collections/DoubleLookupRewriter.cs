using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class DoubleLookupRewriter() : Rewriter<DoubleLookup>(new DoubleLookupAnalyzer(), "Use TryGetValue")
{
    protected override void Rewrite(DoubleLookup lookup, Edit edit)
    {
        var scope = lookup.DeclareBefore is { } outer ? EntryNames.ListOf(outer) : EntryNames.ScopeOf(lookup.Call);
        var copy = lookup.Copy is { } candidate && CanWiden(candidate, scope) ? candidate : null;
        string name = copy?.Declaration.Variables[0].Identifier.Text ?? EntryNames.Allocate(edit, lookup.Entry, scope);
        string type = Declare(lookup, copy, name, edit);

        var key = lookup.Call.ArgumentList.Arguments[0];
        edit.Replace(lookup.Name, lookup.Removal is null ? "TryGetValue" : "Remove");
        edit.Insert(key.Span.End, $", {(key.NameColon is null ? "" : "value: ")}out {type}{name}");
        foreach (var read in lookup.Reads.Skip(copy is null ? 0 : 1))
        {
            ReplaceRead(read, name, edit);
        }

        if (lookup.Removal is { } removal)
        {
            edit.Remove(removal);
        }

        if (lookup.IdleBranch is { } idle)
        {
            edit.Replace(TextSpan.FromBounds(idle.SpanStart, lookup.Call.SpanStart), "");
            edit.Replace(TextSpan.FromBounds(lookup.Call.Span.End, idle.Span.End), ";");
        }
        else if (lookup.Seed is { } seed)
        {
            string assignment = $"{name} = {edit.Text(seed.Value.Written())};";
            if (lookup.SeedIsOverwritten)
            {
                edit.Replace(seed.Statement.Syntax, assignment);
            }
            else
            {
                edit.Claim(seed.Statement.Syntax.Span);
                edit.InsertBefore(seed.Statement.Syntax, assignment);
                edit.Replace(Calls.WithParentheses(seed.Value.Written()), name);
            }
        }
    }

    /// <summary>Declares the variable ahead of the call, or returns the type with which the call declares it.</summary>
    private static string Declare(DoubleLookup lookup, LocalDeclarationStatementSyntax? copy, string name, Edit edit)
    {
        var valueType = lookup.Entry.ValueType;

        // Where annotations count, only 'var' suits both the targets that mark the value as maybe null and those that do not.
        bool mayBeNull = !valueType.IsValueType && edit.Model.GetNullableContext(lookup.Call.SpanStart).AnnotationsEnabled();
        if (lookup.DeclareBefore is { } statement)
        {
            edit.InsertBefore(statement, $"{edit.Type(valueType, statement).TrimEnd(mayBeNull ? ['?'] : [' '])}{(mayBeNull ? "?" : "")} {name};");
            return "";
        }

        if (copy is not null)
        {
            edit.Remove(copy);
        }

        return copy is null || mayBeNull ? "var " : edit.Text(copy.Declaration.Type) + " ";
    }

    /// <summary>Whether the local's name means nothing else in the wider scope that it would get.</summary>
    private static bool CanWiden(LocalDeclarationStatementSyntax declaration, SyntaxNode scope)
    {
        string name = declaration.Declaration.Variables[0].Identifier.ValueText;
        var own = EntryNames.ListOf(declaration);
        return own == scope
            || (!Directives.DisabledTextMentions(scope, name)
                && !scope.DescendantTokens(node => node != own).Any(token => token.ValueText == name && token.IsKind(SyntaxKind.IdentifierToken)));
    }

    private static void ReplaceRead(IOperation read, string name, Edit edit)
    {
        if (!Places.IsStoredTo(read) || Update.Of(read.Parent) is not { } update)
        {
            edit.ReplaceByName(read.Syntax, name);
            return;
        }

        var syntax = update.Operation.Syntax;
        var (open, close) = update.NeedsCast ? ($"({edit.Type(read.Type!, syntax)})(", ")") : ("", "");
        if (syntax is not AssignmentExpressionSyntax compound)
        {
            edit.ReplaceExpression(syntax, $"{edit.Text(read)} = {open}{name} {update.Operator} 1{close}");
            return;
        }

        edit.Claim(read.Syntax.Span);
        edit.Replace(compound.OperatorToken.Span, $"= {open}{name} {update.Operator}");
        if (Code.PrecedenceOf(edit.Text(compound.Right)) <= Code.PrecedenceOf($"a {update.Operator} b"))
        {
            edit.Insert(compound.Right.SpanStart, "(");
            close += ")";
        }

        if (close.Length > 0)
        {
            edit.Insert(compound.Right.Span.End, close);
        }
    }
}
