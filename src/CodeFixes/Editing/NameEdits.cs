namespace Headroom.CodeFixes.Editing;

/// <summary>Names new locals and members, by the project's naming rules or else like their neighbours.</summary>
internal static class NameEdits
{
    private const int MostQualifiers = 3;

    /// <summary>How many characters on either side of a site are searched for them.</summary>
    private const int Reach = 80;

    private static readonly string[] FieldPrefixes = ["s_", "_"];

    /// <summary>The first of the names that is free for a local that will be visible in a scope.</summary>
    public static string LocalName(this Edit edit, SyntaxNode scope, params IEnumerable<string?> wishes) =>
        edit.Builder.Names.Local(edit.Model, scope, edit.Wishes(wishes, "item", edit.StyleOf(NamedKind.Local)));

    /// <summary>A free name for a new method or nested type.</summary>
    /// <param name="purpose">Sites that give the same one in a pass get the same name.</param>
    public static string MemberName(
        this Edit edit, INamedTypeSymbol type, string purpose, params IEnumerable<string?> wishes) =>
        edit.NewMember(type, purpose, wishes, edit.StyleOf(NamedKind.Method));

    /// <summary>A free name for a new private static read-only field, from wishes in Pascal case.</summary>
    /// <inheritdoc cref="MemberName"/>
    public static string FieldName(
        this Edit edit, INamedTypeSymbol type, string purpose, params IEnumerable<string?> wishes) =>
        edit.NewMember(type, purpose, wishes, edit.StyleOf(NamedKind.Field) ?? StyleOfOtherFields(type));

    /// <summary>A name in Pascal case as the rules want it, for a member of a type that the fix itself adds.</summary>
    public static string StyledName(this Edit edit, NamedKind kind, string name) =>
        edit.StyleOf(kind)?.Apply(name) ?? name;

    private static string NewMember(
        this Edit edit, INamedTypeSymbol type, string purpose, IEnumerable<string?> wishes, NamingStyle? style) =>
        edit.Builder.Names.Member(
            type, purpose, edit.Wishes(wishes, "Shared", style), edit.Builder.Context.Project.HiddenCode);

    private static NamingStyle? StyleOf(this Edit edit, NamedKind kind) =>
        NamingRules.For(edit.Model.SyntaxTree, edit.Builder.Context).StyleOf(kind);

    private static NamingStyle? StyleOfOtherFields(INamedTypeSymbol type)
    {
        string example = type.GetMembers().OfType<IFieldSymbol>()
            .Where(field => field is { IsStatic: true, IsConst: false, IsImplicitlyDeclared: false })
            .FirstOrDefault(field => field.DeclaredAccessibility == Accessibility.Private)?.Name ?? "";
        string? prefix = Array.Find(FieldPrefixes, start => example.StartsWith(start, StringComparison.Ordinal));
        return prefix is null ? null : new("camel_case", prefix);
    }

    private static NameWishes Wishes(this Edit edit, IEnumerable<string?> names, string fallback, NamingStyle? style)
    {
        // A name that is made from an escape in a literal may have a letter that the file's encoding lacks.
        var usable = names.OfType<string>()
            .Where(name => NameWishes.IsUsable(name) && Encodings.CanHold(edit.Layout.Text, name));
        return new([.. usable.DefaultIfEmpty(fallback)], VariablesAt(edit.Builder.Site, edit.Builder.Context), style);
    }

    /// <summary>The first few variables on the line of a site whose names mean something.</summary>
    private static IEnumerable<string> VariablesAt(Location site, RuleContext context)
    {
        var (model, root) = (context.ModelOf(site.SourceTree!), site.SourceTree!.GetRoot());
        int start = site.SourceSpan.Start;
        var line = site.SourceTree.GetText().Lines.GetLineFromPosition(start);
        var near = TextSpan.FromBounds(Math.Max(start - Reach, line.Start), Math.Min(start + Reach, line.End));
        return root.TokensIn(near)
            .Where(token => token.Text.Length > 2 && !token.Text.Any(char.IsDigit))
            .Select(token => token.Parent)
            .OfType<IdentifierNameSyntax>()
            .Where(name => model.GetSymbolInfo(name).Symbol
                is ILocalSymbol or IParameterSymbol or IFieldSymbol { IsConst: false })
            .Select(Naming.Of)
            .OfType<string>()
            .Distinct()
            .Take(MostQualifiers);
    }
}
