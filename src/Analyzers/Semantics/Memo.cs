using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Semantics;

/// <summary>What has been worked out about one member. Without it, each site would read all of that again.</summary>
internal sealed class Memo
{
    private static readonly ConditionalWeakTable<IOperation, Memo> Known = new();

    private readonly IOperation _root;
    private readonly ConcurrentDictionary<IOperation, Effects> _effects = NewTable<IOperation, Effects>();
    private readonly ConcurrentDictionary<IOperation, Loop> _loops = NewTable<IOperation, Loop>();
    private readonly ConcurrentDictionary<Type, object> _shared = NewTable<Type, object>();

    private Memo(IOperation root) => _root = root;

    public Body Body => field ??= new Body(_root);

    public static Memo Of(IOperation operation) => Known.GetValue(operation.Root(), static root => new Memo(root));

    /// <summary>The member's one instance of <typeparamref name="T"/>. It must be safe for concurrent use.</summary>
    public T Shared<T>(Func<Memo, T> create)
        where T : class =>
        (T)_shared.GetOrAdd(typeof(T), _ => create(this));

    public Loop LoopOf(ILoopOperation operation) => _loops.GetOrAdd(operation, _ => new Loop(operation, this));

    public Effects EffectsOf(IOperation region) => _effects.GetOrAdd(region, EffectsWalker.Walk);

    /// <summary>A table is large by default, and every member has these.</summary>
    private static ConcurrentDictionary<TKey, TValue> NewTable<TKey, TValue>() => new(concurrencyLevel: 1, capacity: 1);
}
