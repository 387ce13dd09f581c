using System.Security.Cryptography;

namespace Pairs.GuidanceThatPays.OneShotCipher.Before;

[Pair("`EncryptCbc` for a `CryptoStream` over 200 bytes")]
internal sealed class Workload
{
    private readonly Aes aes = Aes.Create();
    private readonly byte[] message = Inputs.Bytes(200), vector = Inputs.Bytes(16, seed: 2);

    public Workload() => aes.Key = Inputs.Bytes(32, seed: 3);

    public byte[] Run()
    {
        using var output = new MemoryStream();
        using ICryptoTransform encryptor = aes.CreateEncryptor(aes.Key, vector);
        using (var stream = new CryptoStream(output, encryptor, CryptoStreamMode.Write))
            stream.Write(message);
        return output.ToArray();
    }
}
