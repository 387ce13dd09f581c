namespace Headroom.CodeFixes.Editing;

/// <summary>Adds private static members to a <see cref="MemberHome"/>.</summary>
internal static class HomeEdits
{
    /// <summary>Tells apart the places where members go, so that only sites with the same place share one.</summary>
    public static string Key(this MemberHome home) =>
        $"{home.Member.SyntaxTree.FilePath}:{(home.IsConditional ? home.LastInBranch : home.Declaration)?.SpanStart}";

    /// <summary>The members that the site can use in every configuration that compiles it.</summary>
    public static IEnumerable<MemberDeclarationSyntax> Neighbours(this MemberHome home) =>
        home.Declaration is { } type && !Directives.BranchInside(type, type.Span) ? type.Members : [];

    /// <summary>Adds a member at the end of the type, or of the <c>#if</c> branch that holds the site. The same text from several sites is added once.</summary>
    public static void AddToHome(this Edit edit, MemberHome home, string code)
    {
        if (home.Declaration is not { } type)
        {
            // The other sites wait a round, and then find this part.
            var last = ((CompilationUnitSyntax)home.Member.Parent!).Members.Last();
            edit.Claim(last.GetLastToken().Span);
            edit.AddMemberAfter(last, edit.Block($"partial class {home.Type.Name}", code));
        }
        else if (home.IsConditional)
        {
            edit.AddMemberAfter(home.LastInBranch, code);
        }
        else if (edit.Layout.StartsLine(type.CloseBraceToken.SpanStart) && type.Members.Any())
        {
            int end = type.CloseBraceToken.SpanStart;
            while (char.IsWhiteSpace(edit.Layout.Text[end - 1]))
            {
                end--;
            }

            edit.Insert(edit.Layout.Text.Lines.GetLineFromPosition(end).End, "\n\n" + code, once: true, edit.Layout.IndentAt(type.Members[0].SpanStart));
        }
        else
        {
            edit.Insert(type.CloseBraceToken.SpanStart, code.Replace("\n", " ").Replace("\t", "") + " ", once: true);
        }
    }

    /// <summary>The name of the method or property around a site, without <c>Async</c>.</summary>
    public static string? MemberAround(SyntaxNode site) =>
        site.Ancestors().Select(outer => outer switch
        {
            LocalFunctionStatementSyntax function => function.Identifier.ValueText,
            MethodDeclarationSyntax method => method.Identifier.ValueText,
            PropertyDeclarationSyntax property => property.Identifier.ValueText,
            _ => null,
        }).FirstOrDefault(name => name is not null) is { } name
            ? Naming.Pascal(name.Length > 5 && name.EndsWith("Async", StringComparison.Ordinal) ? name.Substring(0, name.Length - 5) : name)
            : null;
}
