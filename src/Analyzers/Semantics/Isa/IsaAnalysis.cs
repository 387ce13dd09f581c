using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Knows which CPUs, and so which instruction set architectures (ISAs), can reach a point of the code.
/// </summary>
internal sealed class IsaAnalysis
{
    /// <summary>In characters. A longer method is not taken for a check of the CPU.</summary>
    private const int LongestCheck = 600;

    /// <summary>Enough for <c>EnsureSupported()</c> and the throw helper that it calls.</summary>
    private const int DeepestCheck = 2;

    private readonly ConcurrentDictionary<IOperation, IsaReachability> _members = new();
    private readonly ConcurrentDictionary<(IMethodSymbol Method, int Depth), CpuSet> _returning = new();

    private IsaAnalysis(Compilation compilation)
    {
        Model = new CpuModel(compilation);
        Source = new SourceIndex(compilation);
        Wrappers = new Wrappers(Model, Source);
        Tests = new CpuTests(Model, Wrappers);
        Callers = new CallerSearch(this);
    }

    public CpuModel Model { get; }

    public SourceIndex Source { get; }

    public Wrappers Wrappers { get; }

    public CpuTests Tests { get; }

    public CallerSearch Callers { get; }

    public static IsaAnalysis For(RuleContext context) =>
        context.Project.Shared(static project => new IsaAnalysis(project.Compilation));

    /// <summary>Whether any file names the namespace of the intrinsics.</summary>
    public static bool IsNeededBy(ProjectContext project) =>
        project.Shared(static known => new StrongBox<bool>(
            known.Compilation.SyntaxTrees.Any(tree => Names.In(tree.GetRoot()).Search("Intrinsics").Any()))).Value;

    public static bool MentionsIntrinsics(SyntaxTree tree) => Names.In(tree.GetRoot())["Intrinsics"].Any();

    /// <summary>The flow within the member that holds <paramref name="operation"/>.</summary>
    public IsaReachability Within(IOperation operation) =>
        _members.GetOrAdd(operation.Root(), root => new IsaReachability(root, this, widened: []));

    /// <summary>The CPUs that get to an operation if all of them enter its member.</summary>
    public CpuSet Reaching(IOperation operation) => Within(operation).At(operation);

    /// <summary>The CPUs on which a call can return, if it is to a throw helper or a check of the CPU.</summary>
    /// <param name="depth">How many calls have been followed to get to this one.</param>
    public CpuSet ReturningFrom(IInvocationOperation call, int depth) =>
        call.IsVirtual ? Model.All : _returning.GetOrAdd((call.TargetMethod, depth), _ => FindReturning(call, depth));

    private static bool MayBeCheck(IMethodSymbol method) =>
        method is { ReturnsVoid: true, IsAsync: false, IsConditional: false, MethodKind: MethodKind.Ordinary }
        && method.DeclaringSyntaxReferences is { Length: 1 } declarations
        && declarations[0].Span.Length < LongestCheck;

    private CpuSet FindReturning(IInvocationOperation call, int depth)
    {
        var method = call.TargetMethod;
        if (method.HasAttribute("System.Diagnostics.CodeAnalysis.DoesNotReturnAttribute"))
        {
            return CpuSet.None;
        }

        return depth < DeepestCheck && MayBeCheck(method) && Source.CodeOf(method, call) is { } code
            ? new IsaReachability(code, this, widened: [], depth + 1).Completing
            : Model.All;
    }
}
