using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class MarshalledReadRewriter() : Rewriter<MarshalledRead>(new MarshalledReadAnalyzer(), "Read the struct directly")
{
    protected override void Rewrite(MarshalledRead read, Edit edit)
    {
        edit.Replace(read.Whole, $"{edit.Type("System.Runtime.CompilerServices.Unsafe", read.Whole)}.ReadUnaligned<{edit.Text(read.Type)}>({Pointer(read.Address, edit)})");
        if (read.Owner is { } member)
        {
            // By convention only volatile and async come after unsafe.
            var next = member.Modifiers.FirstOrDefault(modifier => modifier.Kind() is SyntaxKind.VolatileKeyword or SyntaxKind.AsyncKeyword);
            next = next.RawKind != 0 ? next
                : member.Modifiers.Any() ? member.Modifiers.Last().GetNextToken()
                : member.AttributeLists.LastOrDefault()?.GetLastToken().GetNextToken() ?? member.GetFirstToken();
            edit.Insert(next.SpanStart, "unsafe ", once: true);
        }
    }

    /// <summary>A cast of an address may overflow in a checked context, so <c>ToPointer</c> is used where the type has it.</summary>
    private static string Pointer(IOperation address, Edit edit)
    {
        var wrapped = address switch
        {
            IConversionOperation { IsImplicit: false, IsChecked: false } cast => cast.Operand,
            IObjectCreationOperation { Arguments.Length: 1 } creation => creation.Arguments[0].Value,
            _ => null,
        };
        string written = edit.Text(address);
        return wrapped?.WithoutImplicitConversions() is { Type.TypeKind: TypeKind.Pointer } pointer ? edit.Text(pointer)
            : address.WithoutImplicitConversions().Type!.GetMembers("ToPointer").IsEmpty ? $"(void*){Code.Operand(written, Precedence.Unary)}"
            : $"{Code.Receiver(written)}.ToPointer()";
    }
}
