using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class DefaultEqualityRewriter()
    : Rewriter<DefaultEquality>(new DefaultEqualityAnalyzer(), "Implement IEquatable")
{
    protected override void Rewrite(DefaultEquality found, Edit edit)
    {
        var (type, declaration, _) = found;
        edit.ChangesDeclarations();
        foreach (var inherited in type.BaseType!.WithBaseTypes().SelectMany(level => level.GetMembers()))
        {
            if (inherited is { Name: nameof(Equals) or nameof(GetHashCode), IsStatic: false })
            {
                edit.Supersedes(inherited);
            }
        }

        string self = declaration.Identifier.Text + declaration.TypeParameterList;
        string contract = $"{edit.Type("System.IEquatable`1", declaration)}<{self}>";
        var header = (SyntaxNode?)declaration.BaseList ?? (SyntaxNode?)declaration.ParameterList
            ?? declaration.TypeParameterList;
        string separator = header is BaseListSyntax ? ", " : " : ";
        edit.Insert((header?.Span ?? declaration.Identifier.Span).End, separator + contract);

        var home = new MemberHome(type, declaration, declaration.Members.Last(), IsConditional: false);
        edit.AddToHome(home, string.Join("\n\n", Methods(found, self, home.Member, edit)));
    }

    private static string[] Methods(DefaultEquality found, string self, SyntaxNode place, Edit edit)
    {
        bool marksReadOnly = !found.Type.IsReadOnly && edit.Builder.Context.Supports(Capability.CSharp8, place);
        string modifier = marksReadOnly ? "readonly " : "";
        int end = found.Declaration.CloseBraceToken.SpanStart;
        string anything = edit.Model.GetNullableContext(end).AnnotationsEnabled() ? "object?" : "object";
        string other = found.Parts.Exists(part => part.Name == "other") ? "that" : "other";

        string tests = string.Join(" && ", found.Parts.Select(part => Comparison(part, other, place, edit)));
        string parts = string.Join(", ", found.Parts.Select(NameOf));
        string hash = found.CombinesHashes
            ? $"{edit.Type("System.HashCode", place)}.Combine({parts})"
            : $"({parts}).GetHashCode()";
        return
        [
            $"public {modifier}bool Equals({self} {other}) => {tests};",
            $"public override {modifier}bool Equals({anything} obj) => obj is {self} {other} && Equals({other});",
            $"public override {modifier}int GetHashCode() => {hash};",
        ];
    }

    private static string Comparison(StructPart part, string other, SyntaxNode place, Edit edit)
    {
        string mine = NameOf(part), theirs = $"{other}.{mine}";
        if (Hashing.IsBuiltIn(part.Type))
        {
            return $"{mine} == {theirs}";
        }

        if (part.Type.IsFloatingPoint())
        {
            return $"{mine}.Equals({theirs})";
        }

        // Like the default, this compares a reference as an object, even if its class has a typed Equals.
        return part.Type.IsReferenceType
            ? $"Equals({mine}, {theirs})"
            : $"{edit.Type("System.Collections.Generic.EqualityComparer`1", place)}<{edit.Type(part.Type, place)}>"
                + $".Default.Equals({mine}, {theirs})";
    }

    private static string NameOf(StructPart part) =>
        SyntaxFacts.GetKeywordKind(part.Name) == SyntaxKind.None ? part.Name : "@" + part.Name;
}
