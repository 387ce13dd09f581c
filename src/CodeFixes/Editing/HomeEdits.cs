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

    /// <summary>Keeps a value in a static field, which sites with the same value share.</summary>
    /// <param name="names">Names in Pascal case, the best first.</param>
    /// <returns>The expression that reads it.</returns>
    public static string AddCachedValue(
        this Edit edit, CachedValueHome place, string type, string value, params IEnumerable<string?> names) =>
        edit.AddCache(place, type, value, contents: "", names);

    /// <summary>Like <see cref="AddCachedValue"/>, for a collection that is filled later.</summary>
    /// <param name="contents">Sites share the collection only if they give the same text here.</param>
    public static string AddCache(
        this Edit edit, CachedValueHome place, string type, string value, string contents, IEnumerable<string?> names)
    {
        var home = place.Home;
        string purpose = $"{home.Key()} {place.NeedsHolder} {type} {value} {contents}";
        if (place.NeedsHolder)
        {
            string holder = edit.MemberName(home.Type, purpose, names);
            string field = edit.StyledName(NamedKind.Field with { Accessibility = "public" }, "Instance");
            string instance = $"public static readonly {type} {field} = {value};";
            edit.AddToHome(home, edit.Block($"private static class {holder}", instance));
            return $"{holder}.{field}";
        }

        string name = edit.FieldName(home.Type, purpose, names);
        edit.AddField(home, $"private static readonly {type} {name} = {value};");
        return name;
    }

    /// <summary>
    /// Adds a member at the end of the type, or of the <c>#if</c> branch that holds the site. The same text from
    /// several sites is added once. For a field, use <see cref="AddCachedValue"/>.
    /// </summary>
    public static void AddToHome(this Edit edit, MemberHome home, string code)
    {
        if (home.Declaration is not { } type)
        {
            // The other sites wait for the next pass, and then find this part.
            var last = ((CompilationUnitSyntax)home.Member.Parent!).Members.Last();
            edit.Reserve(last.GetLastToken().Span);
            edit.AddMemberAfter(last, edit.Block($"partial class {home.Type.Name}", code));
        }
        else if (home.IsConditional)
        {
            edit.AddMemberAfter(home.LastInBranch, code);
        }
        else
        {
            edit.AddLastMember(type, code);
        }
    }

    /// <summary>Like <see cref="AddToHome"/>, for a private static method.</summary>
    public static void AddStaticMethod(this Edit edit, MemberHome home, string code)
    {
        if (home is { IsConditional: false, Declaration: { } type }
            && type.LastBeforeStaticMethod() is { } previous
            && previous != type.Members.Last()
            && !Directives.IsConditional(previous, type))
        {
            edit.AddMemberAfter(previous, code);
        }
        else
        {
            edit.AddToHome(home, code);
        }
    }

    /// <summary>Style rules want private static methods after all others but the private instance methods.</summary>
    public static MemberDeclarationSyntax? LastBeforeStaticMethod(this TypeDeclarationSyntax type) =>
        type.Members
            .TakeWhile(member => !IsPrivateInstanceMethod(member))
            .LastOrDefault(member => member is not (BaseTypeDeclarationSyntax or DelegateDeclarationSyntax));

    /// <summary>The name of the method or property around a site, without <c>Async</c>.</summary>
    public static string? MemberAround(SyntaxNode site)
    {
        const string Suffix = "Async";
        string? name = site.Ancestors().Select(DeclaredName).FirstOrDefault(name => name is not null);
        bool hasSuffix = name?.Length > Suffix.Length && name.EndsWith(Suffix, StringComparison.Ordinal);
        return Naming.Pascal(hasSuffix ? name!.Remove(name.Length - Suffix.Length) : name);
    }

    private static string? DeclaredName(SyntaxNode node) => node switch
    {
        LocalFunctionStatementSyntax function => function.Identifier.ValueText,
        MethodDeclarationSyntax method => method.Identifier.ValueText,
        PropertyDeclarationSyntax property => property.Identifier.ValueText,
        _ => null,
    };

    /// <summary>After the constants and static read-only fields that open the type, as style rules want.</summary>
    public static void AddField(this Edit edit, MemberHome home, string code)
    {
        if (home.Declaration is not { } type)
        {
            edit.AddToHome(home, code);
        }
        else if (type.Members.TakeWhile(PrecedesNewField).LastOrDefault() is { } previous)
        {
            edit.AddMemberAfter(previous, code);
        }
        else
        {
            edit.AddFirstMember(type, code);
        }
    }

    private static bool IsPrivateInstanceMethod(MemberDeclarationSyntax member) =>
        member is MethodDeclarationSyntax { Modifiers: var modifiers }
        && modifiers.Any(SyntaxKind.PrivateKeyword)
        && !modifiers.Any(SyntaxKind.StaticKeyword);

    private static bool PrecedesNewField(MemberDeclarationSyntax member)
    {
        if (member is not FieldDeclarationSyntax { Modifiers: var modifiers, ContainsDirectives: false })
        {
            return false;
        }

        bool isMoreVisible = modifiers.Any(word => word.Kind()
            is SyntaxKind.PublicKeyword or SyntaxKind.InternalKeyword or SyntaxKind.ProtectedKeyword);
        bool isStaticReadOnly = modifiers.Any(SyntaxKind.StaticKeyword) && modifiers.Any(SyntaxKind.ReadOnlyKeyword);
        return isMoreVisible || isStaticReadOnly || modifiers.Any(SyntaxKind.ConstKeyword);
    }

    private static void AddLastMember(this Edit edit, TypeDeclarationSyntax type, string code)
    {
        var layout = edit.Layout;
        int end = type.CloseBraceToken.SpanStart;
        if (!layout.StartsLine(end) || !type.Members.Any())
        {
            edit.Insert(end, code.Replace("\n", " ").Replace("\t", "") + " ", once: true);
            return;
        }

        while (char.IsWhiteSpace(layout.Text[end - 1]))
        {
            end--;
        }

        string indent = layout.IndentAt(type.Members[0].SpanStart);
        edit.Insert(layout.Text.Lines.GetLineFromPosition(end).End, "\n\n" + code, once: true, indent);
    }
}
