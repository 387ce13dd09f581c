namespace Headroom.Analyzers.Core;

// What the rewrites of whole loops need.
internal sealed partial class Capability
{
    public static readonly Capability ArrayFill = Api("System.Array", "Fill", core: 2.0, standard: 2.1);

    public static readonly Capability ArrayClearAll =
        Api("System.Array", "Clear", core: 6, overload: method => method.Parameters.Length == 1);

    public static readonly Capability GenericArrayReverse =
        Api("System.Array", "Reverse", core: 2.0, standard: 2.1, overload: method => method.IsGenericMethod);

    public static readonly Capability SpanOverGrid =
        Api("System.Runtime.InteropServices.MemoryMarshal", "CreateSpan", core: 2.1, standard: 2.1);

    public static readonly Capability ContainsValue =
        Api("System.MemoryExtensions", "Contains", core: 3.0, overload: method => method.IsGenericMethod);

    public static readonly Capability ContainsAnyValue = Api("System.MemoryExtensions", "ContainsAnyExcept", core: 8);

    public static readonly Capability SearchExcept = Api("System.MemoryExtensions", "IndexOfAnyExcept", core: 7);

    public static readonly Capability SearchInRange = Api("System.MemoryExtensions", "IndexOfAnyInRange", core: 8);

    public static readonly Capability CountValue = Api("System.MemoryExtensions", "Count", core: 8);

    public static readonly Capability CommonPrefixLength =
        Api("System.MemoryExtensions", "CommonPrefixLength", core: 7);

    public static readonly Capability SequenceEqualOfEnums =
        Api("System.MemoryExtensions", "SequenceEqual", core: 6, overload: method => method.Parameters.Length == 3);

    public static readonly Capability LanesOfArrays =
        Api("System.Numerics.Vector", "Widen", core: 2.0, standard: 2.1).And(Syntax(LanguageVersion.CSharp7));

    public static readonly Capability LanesOfSpans = Api("System.Numerics.Vector`1", "TryCopyTo", core: 3.0);

    public static readonly Capability LaneSum = Api("System.Numerics.Vector", "Sum", core: 6);

    public static readonly Capability LaneShifts = Api("System.Numerics.Vector`1", "op_LeftShift", core: 8);

    public static readonly Capability BitCounts = Api("System.Numerics.BitOperations", "PopCount", core: 3.0);

    public static readonly Capability RoundUpToPowerOf2 =
        Api("System.Numerics.BitOperations", "RoundUpToPowerOf2", core: 6);
}
