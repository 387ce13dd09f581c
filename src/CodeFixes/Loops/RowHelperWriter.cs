using System.Runtime.CompilerServices;
using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>Adds <see cref="RowHelper"/> to the type around a loop, unless it is there.</summary>
internal static class RowHelperWriter
{
    private static readonly ConditionalWeakTable<TypeDeclarationSyntax, StrongBox<MemberDeclarationSyntax?>> Anchors = new();

    /// <returns>The name to call.</returns>
    public static string Provide(Edit edit, SyntaxNode loop, int rank)
    {
        var host = RowHelper.Host(loop)!;
        var type = edit.Model.GetDeclaredSymbol(host)!;
        if (RowHelper.Existing(type, rank) is { } existing)
        {
            return existing;
        }

        string name = edit.MemberName(type, $"row of rank {rank} in {host.SyntaxTree.FilePath}:{host.SpanStart}", rank == 2 ? RowHelper.Name : $"{RowHelper.Name}{rank}D");
        var anchor = Anchors.GetValue(host, static key => new(Anchor(key))).Value;
        if (anchor is null || Directives.IsConditional(anchor, host))
        {
            edit.AddFirstMember(host, Method(edit, host, host.OpenBraceToken.Span.End, name, rank));
        }
        else
        {
            edit.AddMemberAfter(anchor, Method(edit, host, anchor.Span.End, name, rank));
        }

        return name;
    }

    /// <summary>Style rules want private static methods after all others but the private instance methods.</summary>
    private static MemberDeclarationSyntax? Anchor(TypeDeclarationSyntax host) =>
        host.Members.TakeWhile(member => !IsPrivateInstanceMethod(member)).LastOrDefault(member => member is not (BaseTypeDeclarationSyntax or DelegateDeclarationSyntax));

    private static bool IsPrivateInstanceMethod(MemberDeclarationSyntax member) =>
        member is MethodDeclarationSyntax { Modifiers: var modifiers } && modifiers.Any(SyntaxKind.PrivateKeyword) && !modifiers.Any(SyntaxKind.StaticKeyword);

    private static string Method(Edit edit, TypeDeclarationSyntax host, int position, string name, int rank)
    {
        var at = host.Members[0];
        string cell = new[] { "T", "TCell", "TElement" }.FirstOrDefault(wish => edit.Model.LookupNamespacesAndTypes(at.SpanStart, name: wish).IsEmpty) ?? "TRowCell";
        string array = $"{cell}[{new string(',', rank - 1)}]{(edit.Model.GetNullableContext(position).AnnotationsEnabled() ? "?" : "")}";
        string indexes = string.Concat(RowHelper.Indexes(rank).Select(index => $"int {index}, "));
        string attribute = edit.Type("System.Runtime.CompilerServices.MethodImplAttribute", at);
        return Code.Lines(
            "// Gives one row of an array as a span, if the row exists and its columns start at 0.",
            $"[{attribute.Substring(0, attribute.Length - "Attribute".Length)}({edit.Type("System.Runtime.CompilerServices.MethodImplOptions", at)}.AggressiveInlining)]",
            edit.Block(
                $"private static bool {name}<{cell}>({array} array, {indexes}out {edit.Type("System.Span`1", at)}<{cell}> cells)",
                Code.Lines(
                    edit.Block($"if ({string.Join("\n\t", RowHelper.Refusal(rank))})", "cells = default;\nreturn false;"),
                    "",
                    $"cells = {edit.Type("System.Runtime.InteropServices.MemoryMarshal", at)}.{RowHelper.Creation(rank)};",
                    "return true;")));
    }
}
