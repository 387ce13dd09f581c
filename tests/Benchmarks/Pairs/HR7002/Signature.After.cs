using System.Security.Cryptography;

namespace Pairs.HR7002.Signature.After;

[Pair("HMAC of 64 bytes")]
internal sealed class Workload
{
    private readonly byte[] key = Inputs.Bytes(32, seed: 2);
    private readonly byte[] body = Inputs.Bytes(64);

    public byte[] Run() => Requests.Sign(key, body);
}

internal static class Requests
{
    public static byte[] Sign(byte[] key, byte[] body)
    {
        return HMACSHA256.HashData(key, body);
    }
}
