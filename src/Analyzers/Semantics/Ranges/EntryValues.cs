using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Follows a value that stays the same throughout a member back to its <see cref="EntrySource">sources</see>: a
/// private method's parameter to its calls, and a field to the constructors. Only the member's own file is bound.
/// </summary>
internal sealed class EntryValues
{
    /// <summary>Through how many members a value is followed.</summary>
    public const int MostHops = 3;

    private readonly ConcurrentDictionary<ISymbol, CallSite[]> _calls = new(SymbolEqualityComparer.Default);
    private readonly ConcurrentDictionary<ISymbol, Construction[]> _constructions = new(SymbolEqualityComparer.Default);

    /// <summary>Like <see cref="Nullness.IsNotNull(IOperation, IOperation)"/>, with what the sources show.</summary>
    public static bool IsNotNull(IOperation value, IOperation point) => Holds(value, point, Nullness.IsNotNull);

    /// <summary>Whether a test of a value at a point passes there, or else at each of the value's sources.</summary>
    public static bool Holds(
        IOperation value, IOperation point, Func<IOperation, IOperation, bool> test, int hops = MostHops)
    {
        if (test(value, point))
        {
            return true;
        }

        if (hops == 0)
        {
            return false;
        }

        if (value is ILocalReferenceOperation local && Body.Of(local).OnlyValue(local.Local) is { } first)
        {
            return Holds(first, first, test, hops - 1);
        }

        var sources = SourcesOf([value], point);
        return sources.Count > 0
            && sources.All(source => source.ValueOf(value) is { } passed && Holds(passed, passed, test, hops - 1));
    }

    /// <summary>
    /// All places that decide these values together, as a point sees them. None if that is not known.
    /// </summary>
    public static IReadOnlyList<EntrySource> SourcesOf(IReadOnlyList<IOperation> uses, IOperation point)
    {
        var model = point.SemanticModel!;
        var known = ProjectContext.Of(model.Compilation).Shared(_ => new EntryValues());
        var parameters = uses.Where(use => IsUnchangedParameter(use, point)).ToList();
        var members = uses.Except(parameters).ToList();
        var constructions = members.Count == 0 ? [] : known.ConstructionsOf(members, point);
        if (parameters.Count == 0 || (members.Count > 0 && constructions.Length == 0))
        {
            return constructions;
        }

        // The members keep their values during the call, so a caller with the same `this` can speak for them.
        var method = parameters[0].Variable()!.ContainingSymbol;
        var calls = known._calls.GetOrAdd(method, _ => CallSite.AllOf((IMethodSymbol)method, model));
        return members.Count == 0 || calls.All(call => call.IsOnThis) ? calls : [];
    }

    private static bool IsUnchangedParameter(IOperation use, IOperation point) =>
        use.Variable() is IParameterSymbol { ContainingSymbol: IMethodSymbol { MethodKind: MethodKind.Ordinary } } own
        && use.Root() == point.Root()
        && Body.Of(use).IsNeverReassigned(own);

    /// <summary>A parameter of a primary constructor is its own source: the initializers name it too.</summary>
    private static bool IsFixedState(IOperation use) =>
        use.Variable() is { } variable && Places.IsState(variable) && !Places.IsMutableState(variable);

    private Construction[] ConstructionsOf(List<IOperation> uses, IOperation point)
    {
        var owner = (Construction.MemberOf(uses[0]) ?? uses[0].Variable())?.ContainingType;
        if (owner is null || point.Root() is IConstructorBodyOperation or ISymbolInitializerOperation)
        {
            return [];
        }

        if (owner.DeclaringSyntaxReferences.FirstOrDefault()?.SyntaxTree != point.Syntax.SyntaxTree
            || !uses.TrueForAll(use => Construction.MemberOf(use) is not null || IsFixedState(use)))
        {
            return [];
        }

        var all = _constructions.GetOrAdd(owner, _ => Construction.AllOf(owner, point.SemanticModel!));
        return all.All(one => uses.TrueForAll(use => IsFixedState(use) || one.ValueOf(use) is not null)) ? all : [];
    }
}
