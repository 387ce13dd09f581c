using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>
/// Shares what is worked out about operations. A build keeps every member's operations until it ends, while the rules need a
/// member for a moment. So the collector may take the value for short code, which is soon worked out again.
/// As long as anything refers to a value, every caller gets that same one.
/// </summary>
internal sealed class OperationCache<T>
    where T : class
{
    /// <summary>In characters. The value for longer code is kept, or each collection would add a pass over a huge member.</summary>
    private const int LongestShortCode = 4000;

    private readonly ConditionalWeakTable<IOperation, Slot> _slots = new();

    [MethodImpl(Operations.Hot)]
    public T? Find(IOperation key) => _slots.TryGetValue(key, out var slot) && slot.Value.TryGetTarget(out var value) ? value : null;

    /// <summary>The key's value from now on: <paramref name="value"/>, unless another thread came first.</summary>
    public T Add(IOperation key, T value)
    {
        var slot = _slots.GetValue(key, static _ => new Slot());
        lock (slot)
        {
            if (slot.Value.TryGetTarget(out var earlier))
            {
                return earlier;
            }

            slot.Value.SetTarget(value);
            slot.Kept = key.Syntax.Span.Length > LongestShortCode ? value : null;
            return value;
        }
    }

    private sealed class Slot
    {
        public WeakReference<T> Value { get; } = new(null!);

        public T? Kept { get; set; }
    }
}
