namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    /// <summary>Equal options share their metadata, from the release that has <c>TypeInfoResolver</c>.</summary>
    public static readonly Capability SharedJsonMetadata =
        Api("System.Text.Json.JsonSerializerOptions", "TypeInfoResolver", core: 7, standard: 2, framework: 4.6);

    public static readonly Capability HashData = Api("System.Security.Cryptography.SHA256", "HashData", core: 5);

    public static readonly Capability KeyedHashData =
        Api("System.Security.Cryptography.HMACSHA256", "HashData", core: 6);

    /// <summary>The overloads of <c>HashData</c> for a stream came with the asynchronous ones.</summary>
    public static readonly Capability StreamHashData =
        Api("System.Security.Cryptography.SHA256", "HashDataAsync", core: 7);

    public static readonly Capability UnalignedStructRead =
        Api("System.Runtime.CompilerServices.Unsafe", "ReadUnaligned", core: 3);

    public static readonly Capability HashCodeAddBytes =
        Api("System.HashCode", "AddBytes", core: 6).And(Syntax(LanguageVersion.CSharp7_3));
}
