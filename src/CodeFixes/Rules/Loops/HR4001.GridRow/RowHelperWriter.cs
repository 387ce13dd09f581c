using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>Adds <see cref="RowHelper"/> to the type around a loop, unless the loop can call one already.</summary>
internal static class RowHelperWriter
{
    private static readonly string[] TypeParameters = ["T", "TCell", "TElement"];

    /// <returns>The name to call.</returns>
    public static string Provide(Edit edit, SyntaxNode loop, int rank)
    {
        if (RowHelper.Existing(loop, rank, edit.Model) is { } existing)
        {
            return existing;
        }

        var host = RowHelper.Host(loop)!;
        var type = edit.Model.GetDeclaredSymbol(host)!;
        if (type.DeclaringSyntaxReferences.Length > 1)
        {
            // The sites in other parts of the type wait, and then find this helper.
            var first = (TypeDeclarationSyntax)type.DeclaringSyntaxReferences[0].GetSyntax();
            edit.In(first).Reserve(first.Identifier.Span);
        }

        string wish = rank == 2 ? RowHelper.Name : $"{RowHelper.Name}{rank}D";
        string name = edit.MemberName(type, $"row of rank {rank}", wish);
        if (host.LastBeforeStaticMethod() is { } anchor && !Directives.IsConditional(anchor, host))
        {
            edit.AddMemberAfter(anchor, Method(edit, host, anchor.Span.End, name, rank));
        }
        else
        {
            edit.AddFirstMember(host, Method(edit, host, host.OpenBraceToken.Span.End, name, rank));
        }

        return name;
    }

    private static string Method(Edit edit, TypeDeclarationSyntax host, int position, string name, int rank)
    {
        var at = host.Members[0];
        string cell = TypeParameters
            .FirstOrDefault(wish => edit.Model.LookupNamespacesAndTypes(at.SpanStart, name: wish).IsEmpty)
            ?? "TRowCell";
        string mayBeNull = edit.Model.GetNullableContext(position).AnnotationsEnabled() ? "?" : "";
        string[] parameters =
        [
            $"{cell}[{new string(',', rank - 1)}]{mayBeNull} array",
            .. RowHelper.Indexes(rank).Select(index => $"int {index}"),
            $"out {edit.Type("System.Span`1", at)}<{cell}> cells",
        ];
        string body = Code.Lines(
            edit.Block($"if ({string.Join("\n\t", RowHelper.Refusal(rank))})", "cells = default;\nreturn false;"),
            "",
            $"cells = {edit.Type("System.Runtime.InteropServices.MemoryMarshal", at)}.{RowHelper.Creation(rank)};",
            "return true;");
        return Code.Lines(
            "// Gives one row of an array as a span, if the row exists and its columns start at 0.",
            InliningAttribute(edit, at),
            edit.Block($"private static bool {name}<{cell}>({string.Join(", ", parameters)})", body));
    }

    private static string InliningAttribute(Edit edit, SyntaxNode at)
    {
        string attribute = edit.Type("System.Runtime.CompilerServices.MethodImplAttribute", at);
        string options = edit.Type("System.Runtime.CompilerServices.MethodImplOptions", at);
        return $"[{attribute.Substring(0, attribute.Length - "Attribute".Length)}({options}.AggressiveInlining)]";
    }
}
