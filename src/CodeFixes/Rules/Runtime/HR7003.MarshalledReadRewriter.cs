using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class MarshalledReadRewriter()
    : Rewriter<MarshalledRead>(new MarshalledReadAnalyzer(), "Read the struct directly")
{
    protected override void Rewrite(MarshalledRead found, Edit edit)
    {
        var site = found.Whole.Syntax;
        string helper = edit.Type("System.Runtime.CompilerServices.Unsafe", site);
        edit.Replace(site, $"{helper}.ReadUnaligned<{edit.Text(found.Type)}>({Pointer(found.Address, edit)})");
        if (found.SafeMember is { } member)
        {
            edit.Insert(TokenAfterUnsafe(member).SpanStart, "unsafe ", once: true);
        }
    }

    /// <summary>By convention, only <c>volatile</c> and <c>async</c> come after <c>unsafe</c>.</summary>
    private static SyntaxToken TokenAfterUnsafe(MemberDeclarationSyntax member)
    {
        var token = member.AttributeLists.LastOrDefault()?.GetLastToken().GetNextToken() ?? member.GetFirstToken();
        while (member.Modifiers.Contains(token) && token.Text is not ("volatile" or "async"))
        {
            token = token.GetNextToken();
        }

        return token;
    }

    private static string Pointer(IOperation address, Edit edit)
    {
        var wrapped = address switch
        {
            IConversionOperation { IsImplicit: false, IsChecked: false } cast => cast.Operand,
            IObjectCreationOperation { Arguments.Length: 1 } creation => creation.Arguments[0].Value,
            _ => null,
        };
        if (wrapped?.WithoutImplicitConversions() is { Type.TypeKind: TypeKind.Pointer } pointer)
        {
            return edit.Text(pointer);
        }

        // A cast to void* may overflow in a checked context. Before .NET 7, nint has no ToPointer of its own.
        string written = edit.Text(address);
        return address.WithoutImplicitConversions().Type!.GetMembers("ToPointer").IsEmpty
            ? $"(({edit.Type("System.IntPtr", address.Syntax)}){Code.Operand(written, Precedence.Unary)}).ToPointer()"
            : $"{Code.Receiver(written)}.ToPointer()";
    }
}
