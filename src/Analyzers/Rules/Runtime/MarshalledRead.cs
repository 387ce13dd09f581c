using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class MarshalledReadAnalyzer() : OperationAnalyzer(Catalog.MarshalledRead, OperationKind.Invocation)
{
    protected override string[] Methods { get; } = ["PtrToStructure"];

    protected override Finding? Match(IOperation operation, RuleContext context) => MarshalledRead.Match((IInvocationOperation)operation, context);
}

/// <summary>A <c>Marshal.PtrToStructure</c> for a struct that is laid out the same in native and in managed memory.</summary>
/// <param name="Whole">The call, with the cast that unboxes its result if it has one.</param>
/// <param name="Owner">The member that has to become <c>unsafe</c>, unless the call is in unsafe code already.</param>
internal sealed record MarshalledRead(IInvocationOperation Call, SyntaxNode Whole, TypeSyntax Type, IOperation Address, MemberDeclarationSyntax? Owner)
    : Finding(Call.Syntax.GetLocation(), $"Read {Type.Quote()} with Unsafe.ReadUnaligned, since it needs no marshalling")
{
    /// <summary>Generic structs can nest without end, and a struct with errors can hold itself.</summary>
    private const int MostFields = 1000;

    private static readonly ConditionalWeakTable<SyntaxNode, StrongBox<bool>> Suspending = new();

    public static MarshalledRead? Match(IInvocationOperation call, RuleContext context)
    {
        if (!call.TargetMethod.Is("System.Runtime.InteropServices.Marshal", "PtrToStructure") || call.TargetMethod.ReturnsVoid
            || Target(call) is not var (whole, type, name) || call.Arguments.For(0) is not { } address || address is IConversionOperation { IsImplicit: true, Operand.Type.SpecialType: not SpecialType.System_IntPtr }
            || !(type is ITypeParameterSymbol { HasUnmanagedTypeConstraint: true } || IsBlittable(type, context.Compilation))
            || Directives.AreInside(whole.Syntax) || !context.Supports(Capability.UnalignedStructRead, call.Syntax))
        {
            return null;
        }

        var member = call.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>();
        bool isUnsafe = call.Syntax.Ancestors().Any(outer => outer is UnsafeStatementSyntax
            || ((outer as MemberDeclarationSyntax)?.Modifiers ?? (outer as LocalFunctionStatementSyntax)?.Modifiers)?.Any(SyntaxKind.UnsafeKeyword) == true);
        bool isInBlock = call.Syntax.Ancestors().TakeWhile(outer => outer is not (LocalFunctionStatementSyntax or MemberDeclarationSyntax)).Any(outer => outer is UnsafeStatementSyntax);
        string? obstacle = context.Compilation.Options is not CSharpCompilationOptions { AllowUnsafe: true } ? "the project does not set AllowUnsafeBlocks"
            : !isInBlock && member is not null && Suspends(member) ? "an async method or an iterator cannot be unsafe"
            : !isUnsafe && (member is not (BaseMethodDeclarationSyntax or BasePropertyDeclarationSyntax or FieldDeclarationSyntax) || member.Modifiers.Any(SyntaxKind.PartialKeyword)
                || MemberHome.For(call) is null) ? "the code around it has to be made unsafe"
            : null;
        return new(call, whole.Syntax, name, address, isUnsafe ? null : member)
        {
            HasRewrite = obstacle is null,
            Doubt = obstacle ?? (type is ITypeParameterSymbol ? $"{name.Quote()} may have a bool, a char or another field that marshalling converts" : null),
        };
    }

    private static bool Suspends(SyntaxNode member) =>
        Suspending.GetValue(member, static key => new(key.DescendantTokens().Any(token => token.Kind() is SyntaxKind.AwaitKeyword or SyntaxKind.YieldKeyword))).Value;

    private static (IOperation Whole, ITypeSymbol Type, TypeSyntax Name)? Target(IInvocationOperation call)
    {
        if (call.TargetMethod.IsGenericMethod)
        {
            var callee = (call.Syntax as InvocationExpressionSyntax)?.Expression;
            return ((callee as MemberAccessExpressionSyntax)?.Name ?? callee) is GenericNameSyntax generic ? (call, call.TargetMethod.TypeArguments[0], generic.TypeArgumentList.Arguments[0]) : null;
        }

        return call.Arguments.For(1) is ITypeOfOperation { TypeOperand: var type } && call.Parent is IConversionOperation { Syntax: CastExpressionSyntax cast } unboxing && type.IsSameAs(unboxing.Type)
            ? (unboxing, type, cast.Type)
            : null;
    }

    /// <summary>Marshalling rejects a generic type or an enum at the top, and runs the constructors of the outermost struct.</summary>
    private static bool IsBlittable(ITypeSymbol type, Compilation compilation)
    {
        if (type is not INamedTypeSymbol { TypeKind: TypeKind.Struct } outermost
            || outermost.Constructors.Any(constructor => constructor is { Parameters.IsEmpty: true, IsImplicitlyDeclared: false } or { IsStatic: true, IsImplicitlyDeclared: false }
                && constructor.DeclaringSyntaxReferences.Any()))
        {
            return false;
        }

        var pending = new Stack<ITypeSymbol>([type]);
        for (int count = 0; pending.Count > 0; count++)
        {
            var part = pending.Pop();
            if (part.IsInteger() || part.IsFloatingPoint() || part.TypeKind is TypeKind.Enum or TypeKind.Pointer or TypeKind.FunctionPointer || part.Is("System.Guid"))
            {
                continue;
            }

            var fields = part.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic).ToList();
            if (count > MostFields || !HasPlainLayout(part, compilation) || fields.Count == 0 || fields.Any(field => field.HasAttribute(typeof(MarshalAsAttribute).FullName)))
            {
                return false;
            }

            fields.ForEach(field => pending.Push(field is { IsFixedSizeBuffer: true, Type: IPointerTypeSymbol buffer } ? buffer.PointedAtType : field.Type));
        }

        return true;
    }

    /// <summary>Only source shows every field and layout attribute, and only if no <c>#if</c>, event or captured parameter hides one.</summary>
    private static bool HasPlainLayout(ITypeSymbol type, Compilation compilation) =>
        type is INamedTypeSymbol { TypeKind: TypeKind.Struct, IsGenericType: false } && type.ContainingAssembly.IsSameAs(compilation.Assembly)
        && !type.GetMembers().Any(member => member is IEventSymbol { IsStatic: false })
        && type.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).All(part => part is RecordDeclarationSyntax or StructDeclarationSyntax { ParameterList: null } && !Directives.BranchInside(part, part.FullSpan))
        && !type.GetAttributes().Any(attribute => attribute.AttributeClass.Is(typeof(StructLayoutAttribute).FullName)
            && attribute.ConstructorArguments.FirstOrDefault().Value is (int)LayoutKind.Auto or (short)LayoutKind.Auto);
}
