using System.Collections;
using System.Linq.Expressions;
using System.Runtime.InteropServices;

namespace Headroom.Tests.Harness;

/// <summary>
/// Stands for a span argument. The whole array is compared afterwards, so a write outside the span shows.
/// </summary>
public sealed record Slice(Array Array, int Start, int Length)
{
    public Span<T> Writable<T>() => new((T[])Array, Start, Length);

    public ReadOnlySpan<T> ReadOnly<T>() => Writable<T>();
}

/// <summary>
/// Makes the arguments of one call from a seed. They lean to the hard cases: null, empty, lengths around each vector
/// width, buffers that alias or nearly match, keys that collide, and integers at and beyond a buffer's ends.
/// </summary>
public sealed class Inputs(int seed, bool lowerBounds)
{
    private static readonly int[] Lengths = [0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 40, 64, 65, 100];
    private static readonly string[] Words =
        ["", "a", "b", "A", "ab", " a b ", "12", "-7", "1,5", "a,b;c", "x\ny", "é", "GET /", "{0}"];
    private static readonly double[] Edges = [0.0, -0.0, double.NaN, double.PositiveInfinity, 1e17, -1e17, 0.1, 1.5];

    private readonly Random _random = new(seed);
    private readonly List<object> _made = [];
    private readonly List<int> _sizes = [];

    /// <summary>
    /// In a tame call the buffers have one size and hold small values, so that more calls get to their end.
    /// </summary>
    private readonly bool _isTame = seed % 3 == 0;

    public object?[] For(Type[] types)
    {
        var arguments = new object?[types.Length];
        foreach (int i in Enumerable.Range(0, types.Length).OrderBy(i => types[i] == typeof(int)))
        {
            arguments[i] = types[i] == typeof(int) ? Index() : Make(types[i]);
            if (arguments[i] is { } made)
            {
                _made.Add(made);
            }
        }

        return arguments;
    }

    private bool OneIn(int chances) => _random.Next(chances) == 0;

    private T Pick<T>(IReadOnlyList<T> choices) => choices[_random.Next(choices.Count)];

    private int Index() => _random.Next(5) switch
    {
        0 or 1 when _sizes.Count > 0 => Pick(_sizes) + (_isTame ? 0 : _random.Next(-1, 2)),
        2 => _random.Next(-2, 40),
        _ => _random.Next(4),
    };

    private int Size(int limit = 100)
    {
        int size = _sizes.Count > 0 && (_isTame || OneIn(2))
            ? Math.Min(_sizes[0], limit)
            : Pick([.. Lengths.Where(length => length <= limit)]);
        _sizes.Add(size);
        return size;
    }

    private object? Make(Type type, bool isElement = false)
    {
        if (type.IsByRefLike)
        {
            return MakeSlice(type.GetGenericArguments()[0]);
        }

        if (!type.IsValueType || Nullable.GetUnderlyingType(type) is not null)
        {
            if (!_isTame && OneIn(isElement ? 40 : 12))
            {
                return null;
            }

            if (!isElement && OneIn(5) && _made.Find(type.IsInstanceOfType) is { } alias)
            {
                return alias;
            }
        }

        type = Nullable.GetUnderlyingType(type) ?? type;
        return type switch
        {
            _ when type == typeof(string) => isElement || OneIn(2)
                ? Pick(Words[..(OneIn(2) ? 3 : Words.Length)])
                : new string((char[])MakeArray(typeof(char), Size())),
            _ when type == typeof(object) => Make(Pick([typeof(int), typeof(string), typeof(bool)]), isElement: true),
            { IsSZArray: true } => MakeArray(type.GetElementType()!, Size(isElement ? 9 : 100)),
            { IsArray: true } => MakeGrid(type),
            { IsEnum: true } => Pick([.. Enum.GetValues(type).Cast<object>()]),
            { IsPrimitive: true } => MakePrimitive(type, small: _isTame || OneIn(2)),
            _ when type == typeof(decimal) => _random.Next(-30, 30) / 4m,
            { Namespace: "System.Runtime.Intrinsics" } =>
                typeof(Inputs).GetMethod(nameof(Bits))!.MakeGenericMethod(type).Invoke(this, null),
            { IsGenericType: true } when type.IsAssignableTo(typeof(IEnumerable)) => MakeCollection(type),
            _ when type.IsAssignableTo(typeof(Delegate)) => MakeDelegate(type),
            _ => MakeObject(type),
        };
    }

    public T Bits<T>()
        where T : struct
    {
        byte[] bytes = new byte[64];
        _random.NextBytes(bytes);
        return MemoryMarshal.Read<T>(bytes);
    }

    private object MakePrimitive(Type type, bool small)
    {
        long bits = small ? _random.Next(3) : LargeInteger();
        double real = small ? bits : LargeReal();
        return Type.GetTypeCode(type) switch
        {
            TypeCode.Boolean => OneIn(2),
            TypeCode.Char => small ? " a\n"[(int)bits] : OneIn(8) ? (char)bits : (char)_random.Next(32, 128),
            TypeCode.SByte => (sbyte)bits,
            TypeCode.Byte => (byte)bits,
            TypeCode.Int16 => (short)bits,
            TypeCode.UInt16 => (ushort)bits,
            TypeCode.Int32 => (int)bits,
            TypeCode.UInt32 => (uint)bits,
            TypeCode.Int64 => bits,
            TypeCode.UInt64 => (ulong)bits,
            TypeCode.Single => (float)real,
            TypeCode.Double => real,
            _ => type == typeof(nint) ? (nint)bits : (object)(nuint)bits,
        };
    }

    private long LargeInteger() => OneIn(4)
        ? Pick([-1L, long.MinValue, long.MaxValue, int.MinValue, int.MaxValue, 0x80, 1 << 20])
        : Bits<long>() >> _random.Next(64);

    private double LargeReal() => OneIn(3) ? Pick(Edges) : (_random.NextDouble() - 0.5) * 100;

    private Array MakeArray(Type element, int length)
    {
        var array = Array.CreateInstance(element, length);
        var twin = OneIn(2) ? _made.Select(Contents).FirstOrDefault(made => made?.GetType() == array.GetType()) : null;
        object? filler = OneIn(3) ? Make(element, isElement: true) : null;
        for (int i = 0; i < length; i++)
        {
            array.SetValue(i < twin?.Length ? twin.GetValue(i) : filler ?? Make(element, isElement: true), i);
        }

        if (length > 0 && OneIn(2))
        {
            array.SetValue(Make(element, isElement: true), OneIn(2) ? length - 1 : _random.Next(length));
        }

        return array;
    }

    private static Array? Contents(object made) =>
        (made as Slice)?.Array ?? (made as string)?.ToCharArray() ?? made as Array;

    private Slice MakeSlice(Type element)
    {
        int length = Size();
        if (OneIn(3) && _made.OfType<Slice>()
            .FirstOrDefault(made => made.Array.GetType().GetElementType() == element) is { } other)
        {
            int start = Math.Min(_random.Next(5), other.Array.Length);
            return new Slice(other.Array, start, Math.Min(length, other.Array.Length - start));
        }

        return new Slice(MakeArray(element, length + 4), OneIn(4) ? 2 : 0, length);
    }

    private Array MakeGrid(Type type)
    {
        int rank = type.GetArrayRank();
        var like = _made.OfType<Array>().FirstOrDefault(made => made.Rank == rank && (_isTame || OneIn(2)));
        int side = _random.Next(8);
        int[] lengths = [.. Enumerable.Range(0, rank).Select(axis => like?.GetLength(axis) ?? NewLength(axis))];
        int[] starts = [.. lengths.Select(_ => lowerBounds && !_isTame && OneIn(10) ? _random.Next(-2, 3) : 0)];
        _sizes.AddRange(lengths);
        var grid = Array.CreateInstance(type.GetElementType()!, lengths, starts);
        int[] cell = new int[rank];
        for (int number = 0; number < grid.Length; number++)
        {
            for (int axis = rank - 1, rest = number; axis >= 0; rest /= lengths[axis], axis--)
            {
                cell[axis] = starts[axis] + (rest % lengths[axis]);
            }

            grid.SetValue(Make(type.GetElementType()!, isElement: true), cell);
        }

        return grid;

        int NewLength(int axis)
        {
            if (_isTame)
            {
                return side;
            }

            return axis == rank - 1 ? Pick(Lengths[..12]) : _random.Next(5);
        }
    }

    private object MakeCollection(Type type)
    {
        var parts = type.GetGenericArguments();
        var single = type.Name.Contains("Set") ? typeof(HashSet<>) : typeof(List<>);
        var definition = parts.Length == 2 ? typeof(Dictionary<,>) : single;
        var concrete = type.IsInterface ? definition.MakeGenericType(parts) : type;
        object collection = Activator.CreateInstance(concrete)!;
        var add = concrete.GetMethod("Add", parts) ?? concrete.GetMethod("Enqueue") ?? concrete.GetMethod("Push");
        for (int count = _random.Next(7); count > 0; count--)
        {
            object? first = Make(parts[0], isElement: true);
            if (collection is not IDictionary dictionary)
            {
                add!.Invoke(collection, [first]);
            }
            else if (first is not null)
            {
                dictionary[first] = Make(parts[1], isElement: true);
            }
        }

        return collection;
    }

    /// <summary>One with a fixed result. A delegate's constructor would take any number as its address.</summary>
    private Delegate MakeDelegate(Type type)
    {
        var signature = type.GetMethod("Invoke")!;
        Expression result = signature.ReturnType == typeof(void)
            ? Expression.Empty()
            : Expression.Constant(Make(signature.ReturnType, isElement: true), signature.ReturnType);
        var parameters = signature.GetParameters().Select(parameter => Expression.Parameter(parameter.ParameterType));
        return Expression.Lambda(type, result, parameters).Compile(preferInterpretation: true);
    }

    private object MakeObject(Type type)
    {
        var constructor = type.GetConstructors().MinBy(candidate => candidate.GetParameters().Length);
        var arguments = constructor?.GetParameters().Select(part => Make(part.ParameterType, isElement: true)) ?? [];
        object made = constructor?.Invoke([.. arguments]) ?? Activator.CreateInstance(type)!;
        foreach (var field in type.GetFields()
            .Where(field => field is { IsStatic: false, IsInitOnly: false } && field.FieldType != type))
        {
            field.SetValue(made, Make(field.FieldType, isElement: true));
        }

        return made;
    }
}
