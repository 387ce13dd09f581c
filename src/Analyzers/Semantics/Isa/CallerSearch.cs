using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Works out which CPUs can enter a function, from the guards in its callers and in theirs.</summary>
internal sealed class CallerSearch(IsaAnalysis isa)
{
    private readonly ConcurrentDictionary<(SyntaxNode Function, bool FollowsDispatch), CpuSet> _entering = new();

    /// <summary>The CPUs that can enter a function. None can if nothing in the project calls it.</summary>
    public CpuSet Entering(IOperation function) => Entering(function, followsDispatch: true);

    /// <summary>
    /// Whether a function has callers, and each of them keeps these CPUs out with a guard of its own.
    /// </summary>
    public bool AllKeepOut(IOperation function, CpuSet cpus)
    {
        if (Functions.SymbolOf(function) is not IMethodSymbol { IsOverride: false } method
            || Functions.IsExported(method))
        {
            return false;
        }

        return method.MethodKind is MethodKind.Ordinary or MethodKind.LocalFunction
            && isa.Source.UsesOf(method, function) is { Count: > 0 } calls
            && !calls.Any(call => isa.Reaching(call).Overlaps(cpus));
    }

    private static bool IsEntryPoint(ISymbol symbol) =>
        symbol is IMethodSymbol { IsStatic: true, Name: "Main" }
        || symbol.Name == WellKnownMemberNames.TopLevelStatementsEntryPointMethodName
        || symbol.HasAttribute("System.Runtime.CompilerServices.ModuleInitializerAttribute");

    /// <summary>
    /// The method or property that every call of the symbol names, or null if a call need not name one.
    /// </summary>
    private static ISymbol? NamedByCallers(ISymbol symbol)
    {
        if (symbol is not IMethodSymbol { IsOverride: false, ExplicitInterfaceImplementations.IsEmpty: true } method)
        {
            return null;
        }

        bool mayImplementInterface = method.DeclaredAccessibility == Accessibility.Public
            && method.ContainingType.AllInterfaces.Any(contract => !contract.GetMembers(method.Name).IsEmpty);
        return method switch
        {
            _ when mayImplementInterface => null,
            { MethodKind: MethodKind.Ordinary or MethodKind.LocalFunction } => method,
            { AssociatedSymbol: IPropertySymbol { IsIndexer: false } property } => property,
            _ => null,
        };
    }

    /// <param name="followsDispatch">False to ask only where the types of virtual methods are used.</param>
    private CpuSet Entering(IOperation function, bool followsDispatch) =>
        _entering.GetOrAdd((function.Syntax, followsDispatch), _ => Search(function, followsDispatch));

    /// <summary>Goes from callee to caller, each time with the CPUs that can get from there to the start.</summary>
    private CpuSet Search(IOperation start, bool followsDispatch)
    {
        var entering = CpuSet.None;
        var searched = new Dictionary<SyntaxNode, CpuSet>();
        var pending = new Stack<(IOperation Function, CpuSet Cpus)>([(start, isa.Model.All)]);
        while (pending.Count > 0)
        {
            var (function, cpus) = pending.Pop();
            searched.TryGetValue(function.Syntax, out var earlier);
            cpus -= earlier | entering;
            if (cpus.IsEmpty)
            {
                continue;
            }

            searched[function.Syntax] = earlier | cpus;
            var symbol = Functions.SymbolOf(function);
            cpus &= Constructing(symbol, function);
            if (followsDispatch && Dispatch.Of(symbol, isa) is { } dispatch)
            {
                // Both must hold: the CPU gets to a use of the method's type, and to a call.
                cpus &= Entering(function, followsDispatch: false);
                foreach (var call in dispatch.Calls(function))
                {
                    pending.Push((Functions.Around(call), cpus & dispatch.Reaching(call)));
                }
            }
            else if (Predecessors(symbol, function) is { } places)
            {
                foreach (var place in places)
                {
                    pending.Push((Functions.Around(place), cpus & isa.Reaching(place)));
                }
            }
            else
            {
                entering |= cpus;
            }
        }

        return entering;
    }

    /// <summary>Places of which one must have run before the function does, or null if anyone may call it.</summary>
    private IEnumerable<IOperation>? Predecessors(ISymbol? symbol, IOperation function)
    {
        if (symbol is null || IsEntryPoint(symbol))
        {
            return null;
        }

        if (NamedByCallers(symbol) is { } named)
        {
            return Functions.IsExported(named) ? null : isa.Source.UsesOf(named, function);
        }

        if (symbol.ContainingType is not { } type || Functions.IsExported(type))
        {
            return null;
        }

        // A type's initialisers, constructors and overrides run only after code has used the type or a static field.
        var uses = isa.Source.UsesOf(type, function);
        return symbol is IFieldSymbol ? uses.Concat(isa.Source.UsesOf(symbol, function)) : uses;
    }

    /// <summary>The CPUs on which an instance method can have a receiver, since constructors may throw.</summary>
    private CpuSet Constructing(ISymbol? member, IOperation function)
    {
        if (member is not IMethodSymbol { IsStatic: false } method
            || method.MethodKind is MethodKind.Constructor or MethodKind.LocalFunction)
        {
            return isa.Model.All;
        }

        return CpuSet.Union(member.ContainingType.InstanceConstructors
            .Where(constructor => !constructor.IsImplicitlyDeclared)
            .Select(constructor => isa.Source.CodeOf(constructor, function))
            .Select(code => code is null ? isa.Model.All : isa.Within(code).Completing)
            .DefaultIfEmpty(isa.Model.All));
    }
}
