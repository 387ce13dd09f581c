namespace Headroom.Analyzers.Semantics;

/// <summary>An <c>#if</c> may give a class another base class, or code another namespace, and so other names.</summary>
internal static class ConditionalHeaders
{
    /// <param name="symbol">What the name binds to in this configuration.</param>
    public static bool MayRebind(ISymbol symbol, SimpleNameSyntax name, RuleContext context)
    {
        bool isOfMember = symbol is ILocalSymbol or IParameterSymbol or ITypeParameterSymbol;
        if (isOfMember || !IsSoughtAround(name) || FileBranches.Of(name.SyntaxTree).All.Count == 0)
        {
            return false;
        }

        // The search for a name ends at the type that declares it.
        var searched = name.Ancestors().TakeWhile(outer => !Declares(outer, symbol)).ToList();
        if (!searched.Exists(outer => HasVaryingHeader(outer, name)))
        {
            return false;
        }

        bool isInherited = symbol.ContainingType is not null && searched.Last() is CompilationUnitSyntax;
        return isInherited || HasNamesake(symbol, context);
    }

    private static bool IsSoughtAround(SimpleNameSyntax name) =>
        name.WithQualifier() is SimpleNameSyntax
            or MemberAccessExpressionSyntax { Expression: InstanceExpressionSyntax };

    private static bool Declares(SyntaxNode outer, ISymbol symbol) =>
        outer is TypeDeclarationSyntax
        && symbol.ContainingType?.DeclaringSyntaxReferences.Any(part => part.GetSyntax() == outer) == true;

    private static bool HasVaryingHeader(SyntaxNode outer, SyntaxNode name) => outer switch
    {
        BaseNamespaceDeclarationSyntax space => IsInOtherBranch(space.Name, name),

        // Only the first entry of a base list can be a class.
        ClassDeclarationSyntax or RecordDeclarationSyntax when outer is TypeDeclarationSyntax type =>
            type.BaseList?.Types.FirstOrDefault() is { } first
                ? IsInOtherBranch(first, name)
                : Directives.HideCode(type, TextSpan.FromBounds(type.Identifier.SpanStart, EndOfHeader(type))),
        _ => false,
    };

    private static int EndOfHeader(TypeDeclarationSyntax type) =>
        Math.Max(type.OpenBraceToken.SpanStart, type.Identifier.Span.End);

    /// <summary>Whether some configuration may compile the name without this part of a header.</summary>
    private static bool IsInOtherBranch(SyntaxNode header, SyntaxNode name) =>
        Branch.At(header.SyntaxTree, header.SpanStart) is { } branch
        && !Branch.Around(name.SyntaxTree, name.SpanStart).Contains(branch);

    private static bool HasNamesake(ISymbol symbol, RuleContext context) =>
        context.Compilation.GetSymbolsWithName(symbol.Name, SymbolFilter.TypeAndMember, context.Cancellation)
            .Any(other => !other.IsSameAs(symbol.OriginalDefinition));
}
