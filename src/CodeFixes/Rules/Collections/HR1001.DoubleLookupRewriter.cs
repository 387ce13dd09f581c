using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class DoubleLookupRewriter() : Rewriter<DoubleLookup>(new DoubleLookupAnalyzer(), "Use TryGetValue")
{
    protected override void Rewrite(DoubleLookup lookup, Edit edit)
    {
        var scope = lookup.DeclareBefore is { } outer ? Scopes.Beside(outer) : Scopes.OfExpression(lookup.Call);
        var copy = lookup.Copy is { } candidate && CanWiden(candidate, scope) ? candidate : null;
        string name = copy?.Declaration.Variables[0].Identifier.Text ?? EntryNames.Allocate(edit, lookup.Entry, scope);
        string output = Declare(lookup, copy, name, edit);

        var key = lookup.Call.ArgumentList.Arguments[0];
        edit.Replace(lookup.Call.CalleeName()!, lookup.Removal is null ? "TryGetValue" : "Remove");
        edit.Insert(key.Span.End, key.NameColon is null ? $", out {output}" : $", value: out {output}");
        foreach (var read in lookup.Reads.Skip(copy is null ? 0 : 1))
        {
            ReplaceRead(read, name, edit);
        }

        if (lookup.Removal is { } removal)
        {
            edit.Remove(removal);
        }

        if (lookup.Seed is { } seed)
        {
            RewriteSeed(lookup, seed, name, edit);
        }
    }

    /// <summary>Whether the local's name means nothing else in the wider scope that it would get.</summary>
    private static bool CanWiden(LocalDeclarationStatementSyntax declaration, SyntaxNode scope)
    {
        string name = declaration.Declaration.Variables[0].Identifier.ValueText;
        var own = Scopes.Beside(declaration);
        if (own == scope)
        {
            return true;
        }

        return !Directives.DisabledTextMentions(scope, name)
            && !scope.DescendantTokens(node => node != own)
                .Any(token => token.IsKind(SyntaxKind.IdentifierToken) && token.ValueText == name);
    }

    /// <summary>Declares the variable, and returns what follows <c>out</c> in the call.</summary>
    private static string Declare(DoubleLookup lookup, LocalDeclarationStatementSyntax? copy, string name, Edit edit)
    {
        var type = lookup.Entry.ValueType;
        bool mayBeNull = !type.IsValueType && edit.Model.GetNullableContext(lookup.Call.SpanStart).AnnotationsEnabled();
        if (lookup.DeclareBefore is { } statement)
        {
            string spelled = edit.Type(type, statement);
            edit.InsertBefore(statement, mayBeNull ? $"{spelled.TrimEnd('?')}? {name};" : $"{spelled} {name};");
            return name;
        }

        if (copy is not null)
        {
            edit.Remove(copy);
        }

        // Only `var` suits both the targets that mark the value as maybe null and those that do not.
        return copy is null || mayBeNull ? $"var {name}" : $"{edit.Text(copy.Declaration.Type)} {name}";
    }

    private static void RewriteSeed(DoubleLookup lookup, Store seed, string name, Edit edit)
    {
        if (lookup.RedundantBranch is { } branch)
        {
            edit.Replace(TextSpan.FromBounds(branch.SpanStart, lookup.Call.SpanStart), "");
            edit.Replace(TextSpan.FromBounds(lookup.Call.Span.End, branch.Span.End), ";");
            return;
        }

        var value = seed.Value.Written();
        string assignment = $"{name} = {edit.Text(value)};";
        if (lookup.SeedIsOverwritten)
        {
            edit.Replace(seed.Statement.Syntax, assignment);
            return;
        }

        edit.Reserve(seed.Statement.Syntax.Span);
        edit.InsertBefore(seed.Statement.Syntax, assignment);
        edit.Replace(value.WithParentheses(), name);
    }

    private static void ReplaceRead(IOperation read, string name, Edit edit)
    {
        if (Places.IsStoredTo(read) && Updates.Read(read.Parent) is { } update)
        {
            SpellOut(update, name, edit);
        }
        else
        {
            edit.ReplaceByName(read.Syntax, name);
        }
    }

    /// <summary>Turns <c>map[k] += n</c> into <c>map[k] = old + n</c>.</summary>
    private static void SpellOut(SelfUpdate update, string old, Edit edit)
    {
        var (syntax, symbol) = (update.Operation.Syntax, update.Symbol());
        var (open, close) = update.NeedsCast() ? ($"({edit.Type(update.Target.Type!, syntax)})(", ")") : ("", "");
        if (syntax is not AssignmentExpressionSyntax compound)
        {
            edit.ReplaceExpression(syntax, $"{edit.Text(update.Target)} = {open}{old} {symbol} 1{close}");
            return;
        }

        // The amount stays in place, since it may hold more reads.
        edit.Reserve(update.Target.Syntax.Span);
        edit.Replace(compound.OperatorToken.Span, $"= {open}{old} {symbol}");
        if (Code.PrecedenceOf(edit.Text(compound.Right)) <= Code.PrecedenceOf($"a {symbol} b"))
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
