using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>What has been worked out about the code of one member. All rules share it, through an <see cref="OperationCache{T}"/>.</summary>
internal sealed class Memo
{
    /// <summary>In a deeper expression, the operation this far up remembers the memo, so that not every question climbs to the root.</summary>
    private const int LongestClimb = 64;

    private static readonly OperationCache<Memo> Known = new();

    private readonly IOperation _root;
    private readonly Dictionary<IOperation, Effects> _effects = [];
    private readonly Dictionary<IOperation, Loop> _loops = [];
    private Body? _body;
    private bool? _hasGrid;

    private Memo(IOperation root) => _root = root;

    public Body Body => _body ??= new Body(_root);

    /// <summary>Whether the member uses an element of a multidimensional array.</summary>
    public bool HasGrid => _hasGrid ??= (_body is not null || Words.HasCommaInBrackets(_root.Syntax)) && Body.HasGrid;

    /// <summary>The method, accessor or constructor whose body this is. Its first variable mostly knows, while its declaration takes a search.</summary>
    public ISymbol? Method => field ??= _root.Syntax is MethodDeclarationSyntax && _root.First(IsOwnVariable) is { } use
        ? use.Variable()!.ContainingSymbol
        : _root.SemanticModel?.GetDeclaredSymbol(_root.Syntax);

    [MethodImpl(Operations.Hot)]
    public static Memo Of(IOperation operation)
    {
        for (int level = 0; level < LongestClimb && operation.Parent is { } parent; level++)
        {
            operation = parent;
        }

        return Known.Find(operation) ?? Known.Add(operation, operation.Parent is null ? new Memo(operation) : Of(operation.Root()));
    }

    [MethodImpl(Operations.Hot)]
    public Loop LoopOf(ILoopOperation operation)
    {
        lock (_loops)
        {
            return _loops.TryGetValue(operation, out var loop) ? loop : _loops[operation] = new Loop(operation, this);
        }
    }

    [MethodImpl(Operations.Hot)]
    public Effects EffectsOf(IOperation region)
    {
        lock (_effects)
        {
            return _effects.TryGetValue(region, out var effects) ? effects : _effects[region] = EffectsWalker.Walk(region);
        }
    }

    private static bool IsOwnVariable(IOperation use) => use.Variable()?.ContainingSymbol is IMethodSymbol { MethodKind: MethodKind.Ordinary };
}
