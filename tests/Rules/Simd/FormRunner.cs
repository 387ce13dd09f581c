using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

#pragma warning disable CA1050 // This file is also compiled on its own, with the generated list of entries.

/// <summary>
/// Runs each entry of the table on seeded inputs and writes a digest of the form's results, and of the instruction's where
/// the processor has it. Usage: Forms OUTPUT [OUTPUTS OF OTHER MACHINES...]. It fails unless all digests of an entry agree.
/// </summary>
internal static unsafe partial class FormRunner
{
    private const int Rounds = 300;

    private static readonly double[] Floats = [0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 1e-40, 2147483648, -2147483648, 2147483520, -3e9, 1e38, double.NaN, double.PositiveInfinity, double.NegativeInfinity];
    private static readonly Dictionary<(int Bits, bool IsFloat), byte[][]> Samples = [];
    private static readonly List<string> Lines = [];

    public static int Compare(string[] files)
    {
        RunAll();
        File.WriteAllLines(files[0], Lines);
        var entries = files.SelectMany(File.ReadLines).Select(line => line.Split('\t')).GroupBy(fields => fields[0]).ToList();
        var wrong = entries.Where(entry => entry.SelectMany(fields => fields.Skip(1)).Distinct().Count() > 1).ToList();
        wrong.ForEach(entry => Console.WriteLine($"differs: {entry.Key}: {string.Join(" / ", entry.Select(fields => string.Join(" ", fields.Skip(1))))}"));
        Console.WriteLine($"{entries.Count} entries, {entries.Count(entry => entry.All(fields => fields.Length == 2))} without their instruction, {wrong.Count} differ");
        return wrong.Count == 0 ? 0 : 1;
    }

    static partial void RunAll();

    private static T* Exactly<T>(T* value)
        where T : unmanaged => value;

    private static void Run(string name, bool isSupported, delegate*<bool, byte*, void> entry, int laneBits, bool isFloat, int nanBits)
    {
        if (!Samples.TryGetValue((laneBits, isFloat), out var samples))
        {
            Samples[(laneBits, isFloat)] = samples = [.. Enumerable.Range(0, Rounds).Select(seed => Sample(new Random(seed), laneBits, isFloat))];
        }

        Lines.Add($"{name}\t{Digest(false, entry, samples, nanBits):X}" + (isSupported ? $"\t{Digest(true, entry, samples, nanBits):X}" : ""));
    }

    /// <summary>Three operands of 32 bytes each, and room for the result. A lane is random, an edge value or a copy from the first operand.</summary>
    private static byte[] Sample(Random random, int bits, bool isFloat)
    {
        var bytes = new byte[128];
        int size = bits / 8, edges = random.Next(4), fill = random.Next(12);
        long[] integers = [0, 1, -1, 7, 15, 16, 17, 127, 128, 255, 256, -129, 65536, 1L << (bits - 1), (1L << (bits - 1)) - 1];
        for (int at = 0; at < 96; at += size)
        {
            double number = random.Next(3) < edges ? Floats[random.Next(Floats.Length)] : (random.NextDouble() - 0.5) * 1000;
            byte[] lane = isFloat ? (size == 4 ? BitConverter.GetBytes((float)number) : BitConverter.GetBytes(number))
                : BitConverter.GetBytes(random.Next(3) < edges ? integers[random.Next(integers.Length)] : random.NextInt64() ^ (random.NextInt64() << 1));
            for (int i = 0; i < size; i++)
            {
                bytes[at + i] = at < 32 ? lane[i] : fill == 0 ? bytes[at + i - 32] : fill == 1 ? (byte)~bytes[at + i - 32] : lane[i];
            }
        }

        return bytes;
    }

    private static ulong Digest(bool real, delegate*<bool, byte*, void> entry, byte[][] samples, int nanBits)
    {
        byte* data = (byte*)NativeMemory.AlignedAlloc(128, 32);
        ulong digest = 0;
        foreach (byte[] sample in samples)
        {
            sample.CopyTo(new Span<byte>(data, 128));
            entry(real, data);
            for (int at = 96; nanBits > 0 && at < 128; at += nanBits / 8)
            {
                if (nanBits == 32 ? float.IsNaN(*(float*)(data + at)) : double.IsNaN(*(double*)(data + at)))
                {
                    new Span<byte>(data + at, nanBits / 8).Fill(0xFF);
                }
            }

            for (int word = 0; word < 16; word++)
            {
                digest = (digest ^ ((ulong*)data)[word]) * 0x9E3779B97F4A7C15;
                digest ^= digest >> 29;
            }
        }

        NativeMemory.AlignedFree(data);
        return digest;
    }
}
