namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Where a private static member can be added so that the code at a site can use it, in every configuration that
/// compiles the site. For a field, see <see cref="CachedValueHome"/>.
/// </summary>
/// <param name="Declaration">
/// The part of the type to add it to. Null for top-level statements in a file that has no part of <c>Program</c>.
/// </param>
/// <param name="Member">The member, extension block or top-level statement that holds the site.</param>
/// <param name="IsConditional">
/// Whether that member is under an <c>#if</c> inside the type, so that the new one belongs beside it.
/// </param>
internal sealed record MemberHome(
    INamedTypeSymbol Type,
    TypeDeclarationSyntax? Declaration,
    MemberDeclarationSyntax Member,
    bool IsConditional)
{
    /// <summary>The declaration and those around it.</summary>
    public IEnumerable<TypeDeclarationSyntax> Nest =>
        Declaration?.AncestorsAndSelf().OfType<TypeDeclarationSyntax>() ?? [];

    /// <summary>The last member of the run that shares the <c>#if</c> branch of <see cref="Member"/>.</summary>
    public MemberDeclarationSyntax LastInBranch => Declaration!.Members
        .SkipWhile(other => other != Member)
        .Skip(1)
        .TakeWhile(other => !Directives.BranchInside(other, other.FullSpan))
        .LastOrDefault() ?? Member;

    /// <summary>Null in a type's header, and under an <c>#if</c> that covers only a part of a member.</summary>
    public static MemberHome? For(IOperation site)
    {
        var member = site.Syntax.Ancestors().OfType<MemberDeclarationSyntax>()
            .FirstOrDefault(outer => outer is GlobalStatementSyntax || IsType(outer) || IsType(outer.Parent));
        return member switch
        {
            GlobalStatementSyntax statement => InProgram(site, statement),
            { Parent: TypeDeclarationSyntax declaration } when !IsType(member) => InType(site, member, declaration),
            _ => null,
        };
    }

    /// <summary>
    /// Whether the site runs at most once in a process: in a static initialiser, a static constructor or the entry
    /// point, and in no loop or lambda.
    /// </summary>
    public static bool RunsOnce(IOperation site)
    {
        if (site.Ancestors().Any(outer => outer is ILoopOperation || outer.IsFunction()) || Body.Of(site).HasGoto)
        {
            return false;
        }

        return site.Root() switch
        {
            IFieldInitializerOperation field => field.InitializedFields[0].IsStatic,
            IPropertyInitializerOperation property => property.InitializedProperties[0].IsStatic,
            _ => site.Owner() is IMethodSymbol { IsStatic: true } method && IsCalledByRuntime(method),
        };
    }

    private static bool IsCalledByRuntime(IMethodSymbol method) =>
        method.MethodKind == MethodKind.StaticConstructor
        || method.Name is "Main" or WellKnownMemberNames.TopLevelStatementsEntryPointMethodName;

    private static MemberHome? InProgram(IOperation site, GlobalStatementSyntax statement)
    {
        if (statement.Parent is not CompilationUnitSyntax file
            || site.SemanticModel!.GetDeclaredSymbol(file)?.ContainingType is not { } program)
        {
            return null;
        }

        var part = file.Members.OfType<ClassDeclarationSyntax>()
            .FirstOrDefault(type => type.Identifier.ValueText == program.Name && type.OpenBraceToken.Span.Length > 0);
        int place = part?.SpanStart ?? file.Members.Last().Span.End;
        return Directives.AreBalanced(file, 0, site.Syntax.SpanStart) && Directives.AreBalanced(file, 0, place)
            ? new(program, part, statement, IsConditional: false)
            : null;
    }

    private static MemberHome? InType(IOperation site, MemberDeclarationSyntax member, TypeDeclarationSyntax part)
    {
        if (part.CloseBraceToken.IsMissing || site.SemanticModel!.GetDeclaredSymbol(part) is not { } type)
        {
            return null;
        }

        // Attributes and modifiers are often under an #if of their own, so the member is taken to start after them.
        int start = member.ChildNodes().First(child => child is not AttributeListSyntax).SpanStart;
        if (Directives.AreBalanced(part, part.OpenBraceToken.SpanStart, site.Syntax.SpanStart)
            && Directives.AreBalanced(part, part.OpenBraceToken.SpanStart, member.Span.End))
        {
            // Every configuration that has the type has the site, even if each has its own header for the member.
            start = site.Syntax.SpanStart;
        }

        if (!Directives.AreBalanced(member, start, site.Syntax.SpanStart)
            || !Directives.AreBalanced(member, start, member.Span.End))
        {
            return null;
        }

        bool isConditional = !Directives.AreBalanced(part, part.OpenBraceToken.SpanStart, start);
        var home = new MemberHome(type, part, member, isConditional);
        return home.Nest.All(HasOneHeader) ? home : null;
    }

    private static bool HasOneHeader(TypeDeclarationSyntax type) =>
        Directives.AreBalanced(type, type.Keyword.SpanStart, type.OpenBraceToken.SpanStart);

    /// <summary>An extension block is a type declaration too, but cannot hold a field or a partial method.</summary>
    private static bool IsType(SyntaxNode? node) => node
        is ClassDeclarationSyntax or StructDeclarationSyntax or RecordDeclarationSyntax or InterfaceDeclarationSyntax;
}
