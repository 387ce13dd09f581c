namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Lists the operations on wide vectors that treat each 128 bits alike and on their own.</summary>
internal static class Lanewise
{
    private static readonly HashSet<string> CrossPlatformMembers =
    [
        "Zero", "One", "AllBitsSet", "Count", "IsSupported",
        "Load", "LoadAligned", "LoadAlignedNonTemporal", "LoadUnsafe",
        "Store", "StoreAligned", "StoreAlignedNonTemporal", "StoreUnsafe", "CopyTo",
        "Add", "AddSaturate", "Subtract", "SubtractSaturate", "Multiply", "Divide", "FusedMultiplyAdd", "Sqrt",
        "Abs", "Negate", "CopySign", "Min", "Max", "Clamp", "Ceiling", "Floor", "Round", "Truncate", "Sum", "Dot",
        "AndNot", "BitwiseAnd", "BitwiseOr", "Xor", "OnesComplement", "ConditionalSelect",
        "ShiftLeft", "ShiftRightArithmetic", "ShiftRightLogical",
        "ConvertToDouble", "ConvertToSingle", "ConvertToInt32", "ConvertToInt64", "ConvertToUInt32", "ConvertToUInt64",
        "Equals", "EqualsAll", "EqualsAny", "IsNaN", "IsNegative", "IsPositive", "IsZero",
        "GreaterThan", "GreaterThanAll", "GreaterThanAny",
        "GreaterThanOrEqual", "GreaterThanOrEqualAll", "GreaterThanOrEqualAny",
        "LessThan", "LessThanAll", "LessThanAny", "LessThanOrEqual", "LessThanOrEqualAll", "LessThanOrEqualAny",
    ];

    /// <summary>
    /// How the names start of the intrinsics that move data between halves, or treat them differently.
    /// </summary>
    private static readonly string[] CrossingIntrinsics =
    [
        "Permute2x128", "Permute4x64", "PermuteVar", "Extract", "Insert",
        "ConvertToVector256Int", "ConvertToVector256Double", "ConvertToInt", "ConvertToUInt",
    ];

    public static bool Includes(IPropertySymbol property) => CrossPlatformMembers.Contains(property.Name);

    /// <param name="call">A call of an intrinsic or of a method of a wide vector class.</param>
    public static bool Includes(IInvocationOperation call)
    {
        string name = call.TargetMethod.Name;
        if (!call.IsIntrinsic())
        {
            bool isView = Vectors.IsView(call.TargetMethod) && call.Type.IsWideVector() && name != "AsVector256";
            return isView || CrossPlatformMembers.Contains(name);
        }

        return name switch
        {
            "ConvertToVector256Int32WithTruncation" => true,
            "Blend" => !HasControlBitForEachLane(call, leastLaneBits: 32),
            "Shuffle" or "Permute" => !HasControlBitForEachLane(call, leastLaneBits: 64),
            _ => !CrossingIntrinsics.Any(start => name.StartsWith(start, StringComparison.Ordinal)),
        };
    }

    /// <summary>With few enough lanes, the control byte has bits for both halves.</summary>
    private static bool HasControlBitForEachLane(IInvocationOperation call, int leastLaneBits) =>
        !call.TargetMethod.Parameters.Last().Type.IsWideVector() && Lane.Of(call.Type)?.Bits >= leastLaneBits;
}
