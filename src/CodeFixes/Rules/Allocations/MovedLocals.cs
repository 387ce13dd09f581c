namespace Headroom.CodeFixes.Rules.Allocations;

internal static class MovedLocals
{
    /// <summary>The name of a local that moves before a loop: its own, unless the wider scope has that too.</summary>
    public static string NameBefore(this Edit edit, SyntaxNode loop, VariableDeclaratorSyntax local)
    {
        string name = local.Identifier.ValueText;
        var (scope, own) = (Scopes.Beside(loop), Scopes.Beside(local.Parent!.Parent!).Span);
        bool isTaken = Directives.DisabledTextMentions(scope, name)
            || scope.DescendantTokens().Any(token => token.ValueText == name && !own.Contains(token.Span));
        return isTaken
            ? edit.LocalName(scope, $"scratch{Naming.Pascal(name)}", $"{name}Buffer")
            : local.Identifier.Text;
    }
}
