namespace Headroom.Analyzers.Rules.Loops;

/// <summary>The private method that a fix with a fallback adds to the user's type, once for each rank.</summary>
internal static class RowHelper
{
    public const string Name = "TryGetRow";

    public const int HighestRank = 3;

    public static string[] Indexes(int rank) => rank == 2 ? ["row"] : ["layer", "row"];

    /// <summary>The lines of the condition under which there is no span.</summary>
    public static string[] Refusal(int rank) =>
    [
        $"array == null || array.GetLowerBound({rank - 1}) != 0 || array.GetLength({rank - 1}) == 0",
        .. Indexes(rank).Select((index, dimension) =>
            $"|| {index} < array.GetLowerBound({dimension}) || {index} > array.GetUpperBound({dimension})"),
    ];

    public static string Creation(int rank) =>
        $"CreateSpan(ref array[{string.Join(", ", Indexes(rank))}, 0], array.GetLength({rank - 1}))";

    /// <summary>The declaration that can take the helper for a loop. An extension block cannot.</summary>
    public static TypeDeclarationSyntax? Host(SyntaxNode loop) =>
        loop.Ancestors().OfType<TypeDeclarationSyntax>().FirstOrDefault(type =>
            type is ClassDeclarationSyntax or StructDeclarationSyntax
                or RecordDeclarationSyntax or InterfaceDeclarationSyntax);

    /// <summary>The helper that an earlier fix added for a loop's type, if it still reads as it did.</summary>
    public static string? Existing(SyntaxNode loop, int rank, SemanticModel model)
    {
        var context = RuleContext.Of(model);
        return model.LookupStaticMembers(loop.SpanStart)
            .OfType<IMethodSymbol>()
            .Where(method => method.Name.StartsWith(Name, StringComparison.Ordinal) && IsHelper(method, rank))
            .FirstOrDefault(method => !Configurations.Varies(method, loop, context))
            ?.Name;
    }

    private static bool IsHelper(IMethodSymbol method, int rank)
    {
        var parameters = method.Parameters.Select(parameter => parameter.Name);
        if (method.Arity != 1 || !parameters.SequenceEqual(["array", .. Indexes(rank), "cells"]))
        {
            return false;
        }

        return method.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax()
                is MethodDeclarationSyntax { Body: { ContainsDirectives: false } body }
            && HasOwnBody(body, rank);
    }

    private static bool HasOwnBody(BlockSyntax body, int rank)
    {
        string expected = $"{{ if ({string.Concat(Refusal(rank))}) {{ cells = default; return false; }}"
            + $"cells = MemoryMarshal.{Creation(rank)}; return true; }}";
        string actual = string.Concat(body.DescendantTokens().Select(token => token.Text))
            .Replace("global::", "")
            .Replace("System.Runtime.InteropServices.", "");
        return actual == expected.Replace(" ", "");
    }
}
