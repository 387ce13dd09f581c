using System.Reflection;

namespace Headroom.Analyzers.Core;

/// <summary>A member that a fix adds to a type, as reflection would see it.</summary>
internal sealed record NewMember(
    INamedTypeSymbol Owner, MemberTypes Kind, bool IsStatic = true, Accessibility Access = Accessibility.Private)
{
    public static NewMember MethodOf(INamedTypeSymbol owner) => new(owner, MemberTypes.Method);

    public static NewMember FieldOf(INamedTypeSymbol owner) => new(owner, MemberTypes.Field);

    public static NewMember TypeIn(INamedTypeSymbol owner) => new(owner, MemberTypes.NestedType);
}
