namespace Headroom.Analyzers.Semantics;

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

/// <summary>
/// The short list of framework members that are known to run no user code, comparers and <c>GetHashCode</c> aside.
/// </summary>
internal static class KnownApis
{
    public static ApiEffect Classify(IMethodSymbol method)
    {
        var type = method.ContainingType;
        if (method is { MethodKind: MethodKind.Constructor, IsImplicitlyDeclared: true } && type.IsValueType)
        {
            return ApiEffect.None;
        }

        if (type is null || !type.IsFramework() || method.Parameters.Any(IsPassedByRef))
        {
            return ApiEffect.Unknown;
        }

        if (method.MethodKind == MethodKind.Constructor)
        {
            return OfConstructor(method);
        }

        return IsCollection(type) ? OfCollectionMember(method) : OfOtherMember(method);
    }

    /// <summary>Collections that keep their contents to themselves and whose members cannot be overridden.</summary>
    public static bool IsSelfContained(INamedTypeSymbol type) =>
        type.Name is "Dictionary" or "SortedDictionary" or "SortedList" or "HashSet" or "List" or "Queue" or "Stack"
            ? type.IsInNamespace("System.Collections.Generic") && type.IsFramework()
            : type.Is("System.Text.StringBuilder");

    /// <summary>Whether a listed member may format, parse, compare or change case by the current culture.</summary>
    public static bool MayUseCulture(IMethodSymbol method)
    {
        string name = NameOf(method);
        return method.ContainingType.SpecialType switch
        {
            SpecialType.System_Char => name is "ToUpper" or "ToLower",
            SpecialType.System_String => !IsOrdinal(method),
            SpecialType.System_Boolean or SpecialType.System_Enum => false,
            _ when method.ContainingType.Is("System.Text.StringBuilder") =>
                name == "Append" && FormatsByCulture(method.Parameters[0].Type),
            _ when IsValue(method.ContainingType) || method.ContainingType.Is("System.Convert") =>
                method.ReturnType.IsString() || method.Parameters.Any(parameter => parameter.Type.IsString()),
            _ => false,
        };
    }

    /// <summary>Whether the text of a number of this type may have a sign or a separator.</summary>
    public static bool FormatsByCulture(ITypeSymbol? type) =>
        type.WithoutNullable()?.SpecialType is >= SpecialType.System_SByte and <= SpecialType.System_Double;

    private static bool IsOrdinal(IMethodSymbol method) => NameOf(method) switch
    {
        "ToUpper" or "ToLower" or "Compare" or "CompareTo" => false,
        "StartsWith" or "EndsWith" or "IndexOf" or "LastIndexOf" => !method.Parameters[0].Type.IsString(),
        _ => !method.Parameters.Any(parameter => parameter.Type.Is("System.StringComparison")),
    };

    private static string NameOf(IMethodSymbol method) => method.AssociatedSymbol?.Name ?? method.Name;

    private static bool IsPassedByRef(IParameterSymbol parameter) =>
        parameter.RefKind is not (RefKind.None or RefKind.Out or RefKind.In);

    private static bool TakesValues(IMethodSymbol method) =>
        method.Parameters.All(parameter => IsValue(parameter.Type));

    private static bool IsValue(ITypeSymbol type) =>
        type.IsSimple()
        || type.SpecialType is SpecialType.System_DateTime or SpecialType.System_Enum
        || (type.Name is "TimeSpan" or "Complex" or "BigInteger" or "Index" or "Range" && type.IsFramework());

    /// <summary>A concurrent collection is none of these, since another thread may change it at any time.</summary>
    private static bool IsCollection(INamedTypeSymbol type) =>
        IsSelfContained(type)
        || type.IsInNamespace("System.Collections.Generic")
        || type.Name is "ReadOnlyDictionary" or "ImmutableDictionary" or "FrozenDictionary";

    private static ApiEffect OfConstructor(IMethodSymbol constructor)
    {
        var type = constructor.ContainingType;
        bool isPlain = IsValue(type) || IsSelfContained(type) || IsObjectOrException(type);
        if (!isPlain || !TakesValues(constructor))
        {
            return ApiEffect.Unknown;
        }

        return constructor.Parameters.IsEmpty ? ApiEffect.None : ApiEffect.Throws;
    }

    private static bool IsObjectOrException(INamedTypeSymbol type) =>
        type.SpecialType == SpecialType.System_Object
        || type.WithBaseTypes().Any(other => other.Is("System.Exception"));

    private static ApiEffect OfCollectionMember(IMethodSymbol method)
    {
        var (type, name) = (method.ContainingType, NameOf(method));
        if (type.Name == "KeyValuePair")
        {
            return name is "Key" or "Value" ? ApiEffect.None : ApiEffect.Unknown;
        }

        if (method.IsStatic)
        {
            return ApiEffect.Unknown;
        }

        bool isQuery = name
            is "Count" or "Length" or "this[]" or "ContainsKey" or "Contains" or "TryGetValue" or "Peek" or "IndexOf";
        if (isQuery && method.MethodKind != MethodKind.PropertySet)
        {
            return ApiEffect.ReadsReceiver;
        }

        // Behind an interface may be a collection that raises events.
        return !IsSelfContained(type) ? ApiEffect.Unknown : name switch
        {
            "this[]" or "Add" or "TryAdd" or "Remove" or "RemoveAt" or "Clear" => ApiEffect.WritesReceiver,
            "Enqueue" or "Dequeue" or "Push" or "Pop" => ApiEffect.WritesReceiver,
            "Append" or "AppendLine" when TakesValues(method) => ApiEffect.WritesReceiver,
            _ => ApiEffect.Unknown,
        };
    }

    /// <remarks>The type is the framework's, in which each of these names stands for one type only.</remarks>
    private static ApiEffect OfOtherMember(IMethodSymbol method) => (method.ContainingType.Name, NameOf(method)) switch
    {
        ("Math" or "MathF", _) when TakesValues(method) => IsTotal(method) ? ApiEffect.None : ApiEffect.Throws,
        ("BitOperations", _) => ApiEffect.None,
        ("Array", "Length" or "LongLength" or "Rank") => ApiEffect.Throws,
        ("Array", "GetLength" or "GetUpperBound" or "GetLowerBound") => ApiEffect.Throws,
        ("Array", "Empty") => ApiEffect.None,
        ("Span" or "ReadOnlySpan", "Length" or "IsEmpty") => ApiEffect.None,
        ("Span" or "ReadOnlySpan", "Slice" or "op_Implicit") => ApiEffect.Throws,
        ("MemoryExtensions", "AsSpan") => ApiEffect.Throws,
        ("Nullable", "HasValue" or "GetValueOrDefault") => ApiEffect.None,
        ("Nullable", "Value") => ApiEffect.Throws,
        ("Object", "GetType" or "ReferenceEquals") => ApiEffect.Throws,
        ("CultureInfo", "InvariantCulture") => ApiEffect.None,
        ("BitConverter" or "Convert", _) when TakesValues(method) => ApiEffect.Throws,
        ("Vector" or "Vector64" or "Vector128" or "Vector256" or "Vector512", "Count" or "IsHardwareAccelerated") =>
            ApiEffect.None,
        ("String", "op_Equality" or "op_Inequality" or "IsNullOrEmpty" or "IsNullOrWhiteSpace") => ApiEffect.None,
        ("String", "Intern" or "IsInterned") => ApiEffect.Unknown,
        ("Char", _) when IsTestOfOneChar(method) => ApiEffect.None,
        _ => ComputesValue(method) ? ApiEffect.Throws : ApiEffect.Unknown,
    };

    /// <summary>Whether a method of <c>Math</c> has a result for every argument.</summary>
    private static bool IsTotal(IMethodSymbol method) => method.Name switch
    {
        "Min" or "Max" => true,
        "Clamp" or "Sign" => false,
        _ => method.Parameters.All(parameter => parameter.Type.IsFloatingPoint()),
    };

    private static bool IsTestOfOneChar(IMethodSymbol method) =>
        method is { IsStatic: true, Parameters.Length: 1 }
        && method.Parameters[0].Type.SpecialType == SpecialType.System_Char;

    /// <summary>A static property, such as <c>DateTime.Now</c>, computes nothing from values.</summary>
    private static bool ComputesValue(IMethodSymbol method) =>
        IsValue(method.ContainingType)
        && TakesValues(method)
        && method is not { IsStatic: true, AssociatedSymbol: not null };
}
