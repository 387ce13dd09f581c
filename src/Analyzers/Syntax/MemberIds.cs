namespace Headroom.Analyzers.Syntax;

/// <summary>Names members by their documentation ids, which stay the same when code is edited or moved.</summary>
internal static class MemberIds
{
    /// <summary>The innermost member or type around a position. Top-level statements make up one member.</summary>
    public static ISymbol? MemberAt(this SemanticModel model, int position)
    {
        var root = model.SyntaxTree.GetRoot();
        var declaration = root.FindToken(position).Parent?.FirstAncestorOrSelf<MemberDeclarationSyntax>() switch
        {
            BaseFieldDeclarationSyntax { Declaration.Variables: var fields } =>
                fields.LastOrDefault(field => field.SpanStart <= position) ?? fields[0],
            GlobalStatementSyntax or null => root,
            var member => member,
        };
        return model.GetDeclaredSymbol(declaration);
    }

    public static string MemberId(this ISymbol? member) => member?.GetDocumentationCommentId() ?? "";

    /// <summary>Those of the ids that name a type or a member in a compilation's source.</summary>
    public static HashSet<string> Declared(Compilation compilation, IEnumerable<string> ids)
    {
        var sought = new HashSet<string>(ids);
        var types = compilation.GetSymbolsWithName(_ => true, SymbolFilter.Type).OfType<INamedTypeSymbol>();
        var declared = types.Where(HoldsOne).SelectMany(type => type.GetMembers().Add(type));
        return [.. declared.Select(MemberId).Where(sought.Contains)];

        bool HoldsOne(INamedTypeSymbol type) =>
            type.MemberId() is { Length: > 2 } typeId
            && sought.Any(id => string.CompareOrdinal(id, 2, typeId, 2, typeId.Length - 2) == 0);
    }
}
