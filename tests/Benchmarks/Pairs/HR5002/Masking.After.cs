using System.Runtime.Intrinsics;

namespace Pairs.HR5002.Masking.After;

[Pair("Xor with a key, AVX off", Sizes = [30, 1000], Target = 4.5, X64Environment = "DOTNET_EnableAVX=0")]
internal sealed class Workload(int size)
{
    private readonly byte[] payload = Inputs.Bytes(size);

    public void Run() => Frames.Mask(payload, 0x5A);

    public byte[] Result() => payload;
}

internal static class Frames
{
    public static void Mask(Span<byte> payload, byte key)
    {
        if (Vector256.IsHardwareAccelerated)
        {
            var keys = Vector256.Create(key);
            for (; payload.Length >= Vector256<byte>.Count; payload = payload[Vector256<byte>.Count..])
            {
                (Vector256.Create<byte>(payload) ^ keys).CopyTo(payload);
            }
        }
        else if (Vector128.IsHardwareAccelerated)
        {
            var keys = Vector128.Create(key);
            for (; payload.Length >= Vector128<byte>.Count; payload = payload[Vector128<byte>.Count..])
            {
                (Vector128.Create<byte>(payload) ^ keys).CopyTo(payload);
            }
        }

        foreach (ref byte item in payload)
        {
            item ^= key;
        }
    }
}
