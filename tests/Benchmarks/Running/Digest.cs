using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Headroom.Benchmarks;

/// <summary>
/// A hash of a value's contents, which is the same in every process and ignores the names of its types.
/// </summary>
internal sealed class Digest
{
    private const int MaxDepth = 32;
    private ulong hash = 14695981039346656037;

    public Digest Add(object? value, int depth = 0)
    {
        if (depth > MaxDepth)
        {
            throw new BenchmarkException("The result refers to itself. Return plain data from Run or Result.");
        }

        switch (value)
        {
            case null:
                Mix([0]);
                break;
            case Array array when array.GetType().GetElementType()!.IsPrimitive:
                ref byte first = ref MemoryMarshal.GetArrayDataReference(array);
                Mix(MemoryMarshal.CreateReadOnlySpan(ref first, Buffer.ByteLength(array)));
                break;
            case IConvertible or IFormattable:
                Mix(MemoryMarshal.AsBytes(Convert.ToString(value, CultureInfo.InvariantCulture).AsSpan()));
                break;
            default:
                foreach (object? part in Parts(value))
                {
                    Add(part, depth + 1);
                }

                break;
        }

        // Closes the value, so that ["ab"] and ["a", "b"] differ.
        Mix([1]);
        return this;
    }

    public override string ToString() => hash.ToString("x16");

    private static IEnumerable Parts(object value) => value switch
    {
        IEnumerable items => items,
        ITuple tuple => Enumerable.Range(0, tuple.Length).Select(index => tuple[index]),
        _ => value.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Select(field => field.GetValue(value)),
    };

    private void Mix(ReadOnlySpan<byte> bytes)
    {
        foreach (byte next in bytes)
        {
            hash = (hash ^ next) * 1099511628211;
        }
    }
}
