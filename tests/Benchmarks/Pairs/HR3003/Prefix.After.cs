using System.Text;

namespace Pairs.HR3003.Prefix.After;

[Pair("Passed as a span", Target = 4.7, Example = true)]
internal sealed class Workload
{
    private readonly byte[] request = Encoding.UTF8.GetBytes("Content-Length: " + Inputs.Text(8));

    public bool Run() => Headers.IsLength(request);
}

internal static class Headers
{
    public static bool IsLength(ReadOnlySpan<byte> line) => line.StartsWith("Content-Length:"u8);
}
