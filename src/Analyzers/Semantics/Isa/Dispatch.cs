namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The calls that may end up in a method which overrides another or implements an interface, static or not.
/// </summary>
/// <param name="names">The members that such a call names: the method itself, and those that it stands for.</param>
internal sealed class Dispatch(IMethodSymbol method, List<IMethodSymbol> names, IsaAnalysis isa)
{
    /// <summary>Null if the symbol is not such a method, or if another assembly can make such a call.</summary>
    public static Dispatch? Of(ISymbol? symbol, IsaAnalysis isa)
    {
        if (symbol is not IMethodSymbol
            { MethodKind: MethodKind.Ordinary or MethodKind.ExplicitInterfaceImplementation } method)
        {
            return null;
        }

        var names = new List<IMethodSymbol>();
        for (var slot = method; slot is not null; slot = slot.OverriddenMethod)
        {
            names.Add(slot);
            names.AddRange(InterfaceMethodsOf(slot));
        }

        return names.Count > 1 && !names.Exists(Functions.IsExported) ? new(method, names, isa) : null;
    }

    /// <param name="user">Any operation that can see the method.</param>
    public IEnumerable<IOperation> Calls(IOperation user) => names.SelectMany(name => isa.Source.UsesOf(name, user));

    /// <summary>The CPUs that get to a call when it is this method's type that receives it.</summary>
    /// <remarks>In <c>if (T.IsSupported) T.Run();</c> the guard is that type's own property.</remarks>
    public CpuSet Reaching(IOperation call)
    {
        var cpus = isa.Reaching(call);
        foreach (var fact in Conditions.At(call).Where(fact => HaveSameReceiver(fact.Test, call)))
        {
            if (method.ContainingType.FindImplementationForInterfaceMember(fact.Test.Callee()!) is { } property)
            {
                cpus &= isa.Tests.Evaluate(property, call).When(fact.Holds);
            }
        }

        return cpus;
    }

    private static IEnumerable<IMethodSymbol> InterfaceMethodsOf(IMethodSymbol method)
    {
        var type = method.ContainingType;
        return type.AllInterfaces
            .SelectMany(contract => contract.GetMembers(method.Name).OfType<IMethodSymbol>())
            .Where(member => method.IsSameAs(type.FindImplementationForInterfaceMember(member)))
            .Concat(method.ExplicitInterfaceImplementations);
    }

    private static bool HaveSameReceiver(IOperation test, IOperation use) =>
        test is IPropertyReferenceOperation property
        && use is IInvocationOperation call
        && property.ConstrainedToType.IsSameAs(call.ConstrainedToType)
        && Expressions.AreSame(property.Instance, call.Instance);
}
