namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class MarshalledReadAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR7003", "Read a blittable struct directly")
    {
        Message = "Read {0} with Unsafe.ReadUnaligned, since it needs no marshalling",
        Description = "Marshal.PtrToStructure boxes a new struct and asks the runtime how to fill it. "
            + "For a blittable struct, a direct read copies the same bytes in a few instructions.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        if (!call.TargetMethod.Is("System.Runtime.InteropServices.Marshal", "PtrToStructure")
            || Read(call) is not { Whole.Type: { } type } found)
        {
            return null;
        }

        // The address has to be an IntPtr as it is written, for ToPointer to follow it.
        if (found.Address is IConversionOperation { IsImplicit: true, Operand.Type: var written }
            && written?.SpecialType != SpecialType.System_IntPtr)
        {
            return null;
        }

        if (Directives.AreInside(found.Whole.Syntax) || !context.Supports(Capability.UnalignedStructRead, call.Syntax))
        {
            return null;
        }

        bool isGeneric = type is ITypeParameterSymbol { HasUnmanagedTypeConstraint: true };
        if (!isGeneric && !BlittableStructs.IsCopiedAsItIs(type, call.Syntax, context))
        {
            return null;
        }

        if (Obstacle(found, context) is { } obstacle)
        {
            return found with { ReviewReason = obstacle, HasRewrite = false };
        }

        string converted = $"{found.Type.Quote()} may have a bool, a char or another field that marshalling converts";
        return isGeneric ? found with { ReviewReason = converted } : found;
    }

    /// <summary><c>PtrToStructure&lt;T&gt;(address)</c> or <c>(T)PtrToStructure(address, typeof(T))</c>.</summary>
    private static MarshalledRead? Read(IInvocationOperation call)
    {
        if (call.TargetMethod.ReturnsVoid)
        {
            return null;
        }

        if ((call.Syntax as InvocationExpressionSyntax)?.CalleeName() is GenericNameSyntax generic)
        {
            return new(call, call, generic.TypeArgumentList.Arguments[0]);
        }

        return call.Parent is IConversionOperation { Syntax: CastExpressionSyntax cast } unboxing
            && unboxing.Type.IsSameAs((call.Arguments.For(1) as ITypeOfOperation)?.TypeOperand)
                ? new(call, unboxing, cast.Type)
                : null;
    }

    /// <summary>Why the site cannot use a pointer, or null.</summary>
    private static string? Obstacle(MarshalledRead found, RuleContext context)
    {
        if (context.Compilation.Options is not CSharpCompilationOptions { AllowUnsafe: true })
        {
            return "the project does not set AllowUnsafeBlocks";
        }

        if (!IsInUnsafeBlock(found.Call.Syntax) && Suspension.Of(found.Call).MayOccur)
        {
            return "an async method or an iterator cannot be unsafe";
        }

        return found.SafeMember is { } member && (!CanBecomeUnsafe(member) || MemberHome.For(found.Call) is null)
            ? "the code around it has to be made unsafe"
            : null;
    }

    private static bool IsInUnsafeBlock(SyntaxNode site) =>
        site.Ancestors().TakeWhile(outer => outer is not (LocalFunctionStatementSyntax or MemberDeclarationSyntax))
            .Any(outer => outer is UnsafeStatementSyntax);

    /// <summary>Both parts of a partial member would need the modifier.</summary>
    private static bool CanBecomeUnsafe(MemberDeclarationSyntax member) =>
        member is BaseMethodDeclarationSyntax or BasePropertyDeclarationSyntax or FieldDeclarationSyntax
        && !member.Modifiers.Any(SyntaxKind.PartialKeyword);

    /// <summary>Whether a member or one of its lambdas awaits or yields, in any configuration.</summary>
    private sealed class Suspension(SyntaxNode member)
    {
        public bool MayOccur { get; } = member.DescendantTokens()
            .Where(token => token.IsKeyword())
            .Select(token => token.Text)
            .Concat(Directives.DisabledWords(member))
            .Any(word => word is "await" or "yield");

        public static Suspension Of(IOperation site) =>
            Memo.Of(site).Shared(_ => new Suspension(site.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>()!));
    }
}
