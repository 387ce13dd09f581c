using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Where a private static member can be added so that the code at a site can use it, in every configuration that compiles the site.</summary>
/// <param name="Declaration">The part of the type to add it to. Null for top-level statements in a file that has no part of <c>Program</c>.</param>
/// <param name="Member">The member, extension block or top-level statement that holds the site.</param>
/// <param name="IsConditional">Whether that member is under an <c>#if</c> inside the type, so that the new one belongs beside it.</param>
internal sealed record MemberHome(INamedTypeSymbol Type, TypeDeclarationSyntax? Declaration, MemberDeclarationSyntax Member, bool IsConditional)
{
    private static readonly ConditionalWeakTable<INamedTypeSymbol, ExpressionSyntax[]> Initializers = new();

    /// <summary>The declaration and those around it.</summary>
    public IEnumerable<TypeDeclarationSyntax> Nest => Declaration?.AncestorsAndSelf().OfType<TypeDeclarationSyntax>() ?? [];

    /// <summary>The last member of the run that shares the <c>#if</c> branch of <see cref="Member"/>.</summary>
    public MemberDeclarationSyntax LastInBranch =>
        Declaration!.Members.SkipWhile(other => other != Member).Skip(1).TakeWhile(other => !Directives.BranchInside(other, other.FullSpan)).LastOrDefault() ?? Member;

    /// <summary>Null if the site is in a type's header, or under an <c>#if</c> that covers only a part of its member.</summary>
    public static MemberHome? For(IOperation site)
    {
        var (node, model) = (site.Syntax, site.SemanticModel!);
        var member = node.Ancestors().OfType<MemberDeclarationSyntax>().FirstOrDefault(outer => outer is GlobalStatementSyntax || IsType(outer) || IsType(outer.Parent));
        if (member is GlobalStatementSyntax { Parent: CompilationUnitSyntax file })
        {
            var program = model.GetDeclaredSymbol(file)?.ContainingType;
            var part = file.Members.OfType<ClassDeclarationSyntax>().FirstOrDefault(type => type.Identifier.ValueText == program?.Name && type.OpenBraceToken.Span.Length > 0);
            return program is not null && Directives.AreBalanced(file, 0, node.SpanStart) && Directives.AreBalanced(file, 0, part?.SpanStart ?? file.Members.Last().Span.End)
                ? new(program, part, member, false)
                : null;
        }

        if (IsType(member) || member?.Parent is not TypeDeclarationSyntax { CloseBraceToken.IsMissing: false } declaration || model.GetDeclaredSymbol(declaration) is not { } symbol)
        {
            return null;
        }

        // Attributes and modifiers are often under an #if of their own.
        int start = member.ChildNodes().First(child => child is not AttributeListSyntax).SpanStart;
        var home = new MemberHome(symbol, declaration, member, !Directives.AreBalanced(declaration, declaration.OpenBraceToken.SpanStart, start));
        return Directives.AreBalanced(member, start, node.SpanStart) && Directives.AreBalanced(member, start, member.Span.End)
            && home.Nest.All(type => Directives.AreBalanced(type, type.Keyword.SpanStart, type.OpenBraceToken.SpanStart))
            ? home
            : null;
    }

    /// <summary>Whether the site runs at most once in a process: in a static initialiser, a static constructor or the entry point, and in no loop or lambda.</summary>
    public static bool RunsOnce(IOperation site) =>
        !site.Ancestors().Any(outer => outer is ILoopOperation || outer.IsFunction()) && !Body.Of(site).HasGoto && site.Root() switch
        {
            IFieldInitializerOperation field => field.InitializedFields[0].IsStatic,
            IPropertyInitializerOperation property => property.InitializedProperties[0].IsStatic,
            _ => site.Owner() is IMethodSymbol { IsStatic: true } and ({ MethodKind: MethodKind.StaticConstructor } or { Name: "Main" or WellKnownMemberNames.TopLevelStatementsEntryPointMethodName }),
        };

    /// <summary>The values that the static fields and properties in all parts of a type start with.</summary>
    public static IEnumerable<ExpressionSyntax> StaticInitializers(INamedTypeSymbol type) =>
        Initializers.GetValue(type, static key => [.. ReadInitializers(key)]);

    private static IEnumerable<ExpressionSyntax> ReadInitializers(INamedTypeSymbol type) =>
        type.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).OfType<TypeDeclarationSyntax>()
            .SelectMany(part => part.Members)
            .Where(member => member.Modifiers.Any(SyntaxKind.StaticKeyword))
            .SelectMany(member => member is BaseFieldDeclarationSyntax field ? field.Declaration.Variables.Select(variable => variable.Initializer) : [(member as PropertyDeclarationSyntax)?.Initializer])
            .Select(initializer => initializer?.Value)
            .OfType<ExpressionSyntax>();

    /// <summary>An extension block is a type declaration too, but cannot hold a field or a partial method.</summary>
    private static bool IsType(SyntaxNode? node) => node is ClassDeclarationSyntax or StructDeclarationSyntax or RecordDeclarationSyntax or InterfaceDeclarationSyntax;
}
