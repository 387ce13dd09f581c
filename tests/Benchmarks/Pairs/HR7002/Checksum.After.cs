using System.Security.Cryptography;

namespace Pairs.HR7002.Checksum.After;

[Pair("SHA-256 of 64 bytes", Target = 1.5)]
internal sealed class Workload
{
    private readonly byte[] content = Inputs.Bytes(64);

    public byte[] Run() => Blobs.Fingerprint(content);
}

internal static class Blobs
{
    public static byte[] Fingerprint(byte[] content)
    {
        return SHA256.HashData(content);
    }
}
