namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    private const string Vector128 = "System.Runtime.Intrinsics.Vector128";

    /// <summary>
    /// The cross-platform vector APIs of each version of .NET, newest first, each known by a method that came with it.
    /// </summary>
    public static readonly (int Version, Capability Apis)[] VectorApis =
    [
        (10, Api(Vector128, "NarrowWithSaturation", core: 10)),
        (9, Api(Vector128, "FusedMultiplyAdd", core: 9)),
        (8, Api(Vector128, "WidenLower", core: 8)),
        (7, Api(Vector128, "IsHardwareAccelerated", core: 7)),
    ];
}
