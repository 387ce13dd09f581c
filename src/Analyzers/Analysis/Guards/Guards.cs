using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Knows which machines, and so which instruction sets, can reach a point: from the tests in its own method and in all its callers.</summary>
internal sealed class Guards
{
    private static readonly ConditionalWeakTable<SyntaxTree, object> Mentions = new();

    private readonly OperationCache<Reach> _members = new();
    private readonly ConcurrentDictionary<SyntaxNode, Machines> _entries = new();
    private readonly ConcurrentDictionary<(IMethodSymbol Method, int Depth), Machines> _returns = new();

    private Guards(Compilation compilation)
    {
        Model = new MachineModel(compilation);
        Source = new SourceIndex(compilation);
        Tests = new MachineTests(Model, Source);
    }

    public MachineModel Model { get; }

    public SourceIndex Source { get; }

    public MachineTests Tests { get; }

    public static Guards For(RuleContext context) => context.Project.Shared(static project => new Guards(project.Compilation));

    /// <summary>Whether any file names the namespace of the intrinsics. Other projects pay nothing more for the SIMD rules.</summary>
    public static bool AreNeededBy(ProjectContext project) => project.Shared(static known => new StrongBox<bool>(known.Compilation.SyntaxTrees.Any(MentionsIntrinsics))).Value;

    public static bool MentionsIntrinsics(SyntaxTree tree) => (bool)Mentions.GetValue(tree, static tree => Words.Occurs("Intrinsics", tree));

    /// <summary>The flow within the member that holds <paramref name="operation"/>.</summary>
    public Reach Within(IOperation operation)
    {
        var root = operation.Root();
        return _members.Find(root) ?? _members.Add(root, new Reach(root, this, []));
    }

    /// <summary>The machines that can enter the function around a point. None can if nothing in the project calls it.</summary>
    public Machines Entering(IOperation point)
    {
        var function = SourceIndex.FunctionOf(point);
        return _entries.GetOrAdd(function.Syntax, _ => SearchCallers(function));
    }

    /// <summary>
    /// Whether the function around a point has callers, and each of them keeps these machines out itself. It stops at the first
    /// caller that does not, so it costs far less than <see cref="Entering"/>.
    /// </summary>
    public bool CallersKeepOut(IOperation point, Machines machines)
    {
        var function = SourceIndex.FunctionOf(point);
        if (SourceIndex.SymbolOf(function) is not IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.LocalFunction, IsOverride: false } method || SourceIndex.IsExported(method))
        {
            return false;
        }

        bool isCalled = false;
        foreach (var caller in method.MethodKind == MethodKind.LocalFunction ? Source.UsesOf(method, function) : Source.NearestUsesOf(method, function))
        {
            if (Within(caller).At(caller).Overlaps(machines))
            {
                return false;
            }

            isCalled = true;
        }

        return isCalled;
    }

    /// <summary>The machines on which a call can return. It sees through throw helpers and short methods that throw on the wrong machine.</summary>
    public Machines ReturningFrom(IInvocationOperation call, int depth)
    {
        const int LongestCheck = 600;
        return call.IsVirtual ? Model.All : _returns.GetOrAdd((call.TargetMethod, depth), key =>
            key.Method.HasAttribute("System.Diagnostics.CodeAnalysis.DoesNotReturnAttribute") ? Machines.None
            : depth < 2 && key.Method is { ReturnsVoid: true, IsAsync: false, MethodKind: MethodKind.Ordinary, DeclaringSyntaxReferences.Length: 1 }
                && key.Method.DeclaringSyntaxReferences[0].Span.Length < LongestCheck && !key.Method.HasAttribute("System.Diagnostics.ConditionalAttribute")
                && Source.CodeOf(key.Method, call) is { } code
                ? new Reach(code, this, [], depth + 1).Completes
                : Model.All);
    }

    private Machines SearchCallers(IOperation start)
    {
        var entering = Machines.None;
        var searched = new Dictionary<SyntaxNode, Machines>();
        var pending = new Stack<(IOperation Function, Machines Wanted)>();
        for (pending.Push((start, Model.All)); pending.Count > 0;)
        {
            var (function, wanted) = pending.Pop();
            var earlier = searched.TryGetValue(function.Syntax, out var known) ? known : Machines.None;
            wanted -= earlier | entering;
            if (wanted.IsEmpty)
            {
                continue;
            }

            searched[function.Syntax] = earlier | wanted;
            var symbol = SourceIndex.SymbolOf(function);
            wanted &= Constructing(symbol, function);
            if (Callers(symbol, function) is not { } callers)
            {
                entering |= wanted;
                continue;
            }

            foreach (var caller in callers)
            {
                pending.Push((SourceIndex.FunctionOf(caller), wanted & Within(caller).At(caller)));
            }
        }

        return entering;
    }

    /// <summary>Places of which one must have run before the function does, or null if anyone may call it.</summary>
    private IReadOnlyList<IOperation>? Callers(ISymbol? symbol, IOperation function)
    {
        if (symbol is null or IMethodSymbol { Name: "Main" or WellKnownMemberNames.TopLevelStatementsEntryPointMethodName, IsStatic: true }
            || symbol.HasAttribute("System.Runtime.CompilerServices.ModuleInitializerAttribute"))
        {
            return null;
        }

        if (symbol is IMethodSymbol { MethodKind: MethodKind.LocalFunction })
        {
            return Source.UsesOf(symbol, function);
        }

        bool isCalledByName = symbol is IMethodSymbol { IsOverride: false, ExplicitInterfaceImplementations.IsEmpty: true } method
            && (method.MethodKind == MethodKind.Ordinary || method.AssociatedSymbol is IPropertySymbol { IsIndexer: false })
            && (method.DeclaredAccessibility != Accessibility.Public || !method.ContainingType.AllInterfaces.Any(contract => !contract.GetMembers(method.Name).IsEmpty));
        var named = isCalledByName ? ((IMethodSymbol)symbol).AssociatedSymbol ?? symbol : symbol.ContainingType;
        if (named is null || SourceIndex.IsExported(named))
        {
            return null;
        }

        // A type's initialisers, constructors and overrides run only after code has used the type or one of its static members.
        return isCalledByName
            ? Source.UsesOf(named, function)
            : [.. Source.UsesOf(named, function), .. symbol is IFieldSymbol ? Source.UsesOf(symbol, function) : []];
    }

    /// <summary>The machines on which an instance can exist, since constructors may throw on the others.</summary>
    private Machines Constructing(ISymbol? member, IOperation function) =>
        member is IMethodSymbol { IsStatic: false, MethodKind: not (MethodKind.Constructor or MethodKind.LocalFunction), ContainingType.InstanceConstructors: var constructors }
        && constructors.Where(constructor => !constructor.IsImplicitlyDeclared).ToList() is { Count: > 0 } written
            ? written.Select(constructor => Source.CodeOf(constructor, function) is { } code ? Within(code).Completes : Model.All).Aggregate((a, b) => a | b)
            : Model.All;
}
