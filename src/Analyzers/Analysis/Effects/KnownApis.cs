namespace Headroom.Analyzers.Analysis;

/// <summary>What a member does besides reading its arguments. The values are ordered from the mildest.</summary>
internal enum ApiEffect
{
    /// <summary>Nothing.</summary>
    None,

    /// <summary>It may throw.</summary>
    Throws,

    /// <summary>It reads the contents of its receiver, and may throw.</summary>
    ReadsReceiver,

    /// <summary>It changes the contents of its receiver, and may throw.</summary>
    WritesReceiver,

    /// <summary>Anything.</summary>
    Unknown,
}

/// <summary>The short list of framework members that are known to run no user code, comparers and <c>GetHashCode</c> aside.</summary>
internal static class KnownApis
{
    public static ApiEffect Classify(IMethodSymbol method)
    {
        var type = method.ContainingType;
        if (type is null || !type.IsFramework())
        {
            return method is { MethodKind: MethodKind.Constructor, IsImplicitlyDeclared: true, ContainingType.IsValueType: true } ? ApiEffect.None : ApiEffect.Unknown;
        }

        var (name, takesValues) = (method.AssociatedSymbol?.Name ?? method.Name, true);
        foreach (var parameter in method.Parameters)
        {
            if (parameter.RefKind is not (RefKind.None or RefKind.Out or RefKind.In))
            {
                return ApiEffect.Unknown;
            }

            takesValues = takesValues && IsValue(parameter.Type);
        }

        if (method.MethodKind == MethodKind.Constructor)
        {
            bool isPlain = IsValue(type) || IsSelfContained(type) || type.SpecialType == SpecialType.System_Object || type.Name.EndsWith("Exception", StringComparison.Ordinal);
            return !isPlain || !takesValues ? ApiEffect.Unknown : method.Parameters.IsEmpty ? ApiEffect.None : ApiEffect.Throws;
        }

        if (IsSelfContained(type) || type.IsInNamespace("System.Collections.Generic") || type.Name is "ReadOnlyDictionary" or "ConcurrentDictionary" or "ImmutableDictionary" or "FrozenDictionary")
        {
            return ClassifyCollection(method, name, takesValues);
        }

        return type.Name switch
        {
            "Math" or "MathF" when takesValues => name is "Min" or "Max" || method.Parameters.All(p => p.Type.IsFloatingPoint()) && name is not ("Clamp" or "Sign") ? ApiEffect.None : ApiEffect.Throws,
            "BitOperations" => ApiEffect.None,
            "Array" when name is "Length" or "LongLength" or "Rank" or "GetLength" or "GetUpperBound" or "GetLowerBound" => ApiEffect.Throws,
            "Array" when name == "Empty" => ApiEffect.None,
            "Span" or "ReadOnlySpan" when name is "Length" or "IsEmpty" => ApiEffect.None,
            "Span" or "ReadOnlySpan" when name is "Slice" or "op_Implicit" => ApiEffect.Throws,
            "MemoryExtensions" when name == "AsSpan" => ApiEffect.Throws,
            "Nullable" when name is "HasValue" or "GetValueOrDefault" => ApiEffect.None,
            "Nullable" when name == "Value" => ApiEffect.Throws,
            "Object" when name is "GetType" or "ReferenceEquals" => ApiEffect.Throws,
            "CultureInfo" when name == "InvariantCulture" => ApiEffect.None,
            "BitConverter" or "Convert" when takesValues => ApiEffect.Throws,
            "Vector" or "Vector64" or "Vector128" or "Vector256" or "Vector512" when name is "Count" or "IsHardwareAccelerated" => ApiEffect.None,
            "String" when name is "op_Equality" or "op_Inequality" or "IsNullOrEmpty" or "IsNullOrWhiteSpace" => ApiEffect.None,
            "Char" when method.IsStatic && method.Parameters.Length == 1 && method.Parameters[0].Type.SpecialType == SpecialType.System_Char => ApiEffect.None,
            _ when IsValue(type) && takesValues && !(method.IsStatic && method.AssociatedSymbol is not null) && name is not ("Intern" or "IsInterned") => ApiEffect.Throws,
            _ => ApiEffect.Unknown,
        };
    }

    /// <summary>Collections that keep their contents to themselves and whose members cannot be overridden.</summary>
    public static bool IsSelfContained(INamedTypeSymbol type) =>
        type.Name is "Dictionary" or "SortedDictionary" or "SortedList" or "HashSet" or "List" or "Queue" or "Stack"
            ? type.IsFramework() && type.IsInNamespace("System.Collections.Generic")
            : type.Is("System.Text.StringBuilder");

    private static ApiEffect ClassifyCollection(IMethodSymbol method, string name, bool takesValues)
    {
        var type = method.ContainingType;
        if (type.Name == "KeyValuePair")
        {
            return name is "Key" or "Value" ? ApiEffect.None : ApiEffect.Unknown;
        }

        if (method.IsStatic)
        {
            return ApiEffect.Unknown;
        }

        if (method.MethodKind != MethodKind.PropertySet
            && name is "Count" or "Length" or "this[]" or "ContainsKey" or "Contains" or "TryGetValue" or "Peek" or "IndexOf")
        {
            return ApiEffect.ReadsReceiver;
        }

        // Behind an interface may be a collection that raises events.
        return !IsSelfContained(type) ? ApiEffect.Unknown : name switch
        {
            "this[]" or "Add" or "TryAdd" or "Remove" or "RemoveAt" or "Clear" or "Enqueue" or "Dequeue" or "Push" or "Pop" => ApiEffect.WritesReceiver,
            "Append" or "AppendLine" when takesValues => ApiEffect.WritesReceiver,
            _ => ApiEffect.Unknown,
        };
    }

    private static bool IsValue(ITypeSymbol type) =>
        type.IsSimple() || type.SpecialType is SpecialType.System_DateTime or SpecialType.System_Enum
        || (type.Name is "TimeSpan" or "Complex" or "BigInteger" or "Index" or "Range" && type.IsFramework());
}
