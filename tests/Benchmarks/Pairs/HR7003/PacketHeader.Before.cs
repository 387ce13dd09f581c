using System.Runtime.InteropServices;

namespace Pairs.HR7003.PacketHeader.Before;

[Pair("Read an 8-byte struct", Target = 9.0)]
internal sealed class Workload
{
    private readonly IntPtr packet = Marshal.AllocHGlobal(8);

    public Workload() => Marshal.Copy(Inputs.Bytes(8), 0, packet, 8);

    public int Run() => Packets.ReadHeader(packet).Length;
}

internal record struct Header(int Length, short Kind, short Flags);

internal static class Packets
{
    public static Header ReadHeader(IntPtr packet) => Marshal.PtrToStructure<Header>(packet);
}
