namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A <c>Marshal.PtrToStructure</c> for a struct whose native and managed layouts are the same.</summary>
/// <param name="Whole">The call, with the cast that unboxes its result if it has one.</param>
/// <param name="Type">The struct as the user wrote it.</param>
internal sealed record MarshalledRead(IInvocationOperation Call, IOperation Whole, TypeSyntax Type)
    : Finding(Call.Syntax.GetLocation(), Type.Quote())
{
    public IOperation Address => Call.Arguments.For(0)!;

    public override BuildSettings DependsOn => BuildSettings.Unsafe;

    /// <summary>The member that has to become <c>unsafe</c>, unless the call is in unsafe code already.</summary>
    public MemberDeclarationSyntax? SafeMember =>
        Call.Syntax.Ancestors().Any(IsUnsafe) ? null : Call.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>();

    private static bool IsUnsafe(SyntaxNode node) => node switch
    {
        MemberDeclarationSyntax member => member.Modifiers.Any(SyntaxKind.UnsafeKeyword),
        LocalFunctionStatementSyntax function => function.Modifiers.Any(SyntaxKind.UnsafeKeyword),
        _ => node is UnsafeStatementSyntax,
    };
}
