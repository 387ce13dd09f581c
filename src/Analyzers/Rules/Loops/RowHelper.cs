using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Loops;

/// <summary>The private method that a fix with a fallback adds to the user's type, once for each rank.</summary>
internal static class RowHelper
{
    public const string Name = "TryGetRow";

    public const int HighestRank = 3;

    private static readonly ConditionalWeakTable<INamedTypeSymbol, IMethodSymbol[]> Namesakes = new();

    public static string[] Indexes(int rank) => rank == 2 ? ["row"] : ["layer", "row"];

    /// <summary>The lines of the condition under which there is no span.</summary>
    public static string[] Refusal(int rank) =>
    [
        $"array == null || array.GetLowerBound({rank - 1}) != 0 || array.GetLength({rank - 1}) == 0",
        .. Indexes(rank).Select((index, dimension) => $"|| {index} < array.GetLowerBound({dimension}) || {index} > array.GetUpperBound({dimension})"),
    ];

    public static string Creation(int rank) => $"CreateSpan(ref array[{string.Join(", ", Indexes(rank))}, 0], array.GetLength({rank - 1}))";

    /// <summary>The declaration that can take the helper for a loop.</summary>
    public static TypeDeclarationSyntax? Host(SyntaxNode loop) =>
        loop.Ancestors().OfType<TypeDeclarationSyntax>().FirstOrDefault(type => type is ClassDeclarationSyntax or StructDeclarationSyntax or RecordDeclarationSyntax or InterfaceDeclarationSyntax);

    /// <summary>The helper that an earlier fix added, if it still reads as it did.</summary>
    public static string? Existing(INamedTypeSymbol type, int rank) =>
        Namesakes.GetValue(type, static key => [.. key.GetMembers().OfType<IMethodSymbol>().Where(method => method.Name.StartsWith(Name, StringComparison.Ordinal))])
            .FirstOrDefault(method => method is { IsStatic: true, Arity: 1 }
                && method.Parameters.Select(parameter => parameter.Name).SequenceEqual(["array", .. Indexes(rank), "cells"])
                && method.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is MethodDeclarationSyntax { Body: { } body } declaration
                && !Directives.IsConditional(declaration, declaration.Parent!) && HasOwnBody(body, rank))
            ?.Name;

    private static bool HasOwnBody(BlockSyntax body, int rank)
    {
        string expected = $"{{if({string.Concat(Refusal(rank))}){{cells=default;returnfalse;}}cells=MemoryMarshal.{Creation(rank)};returntrue;}}";
        return string.Concat(body.DescendantTokens().Select(token => token.Text)).Replace("global::", "").Replace("System.Runtime.InteropServices.", "") == expected.Replace(" ", "");
    }
}
