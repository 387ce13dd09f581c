using System.Security.Cryptography;

namespace Pairs.GuidanceThatPays.OneShotCipher.After;

internal sealed class Workload
{
    private readonly Aes aes = Aes.Create();
    private readonly byte[] message = Inputs.Bytes(200), vector = Inputs.Bytes(16, seed: 2);

    public Workload() => aes.Key = Inputs.Bytes(32, seed: 3);

    public byte[] Run() => aes.EncryptCbc(message, vector);
}
