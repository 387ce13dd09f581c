using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

#pragma warning disable CA1050 // This file is also compiled on its own, with the generated list of entries.

/// <summary>
/// Runs each entry of the table on seeded inputs. It writes a digest of the equivalent's results, and of the
/// intrinsic's where the CPU has it, and fails unless all digests of an entry agree.
/// </summary>
/// <remarks>Usage: Forms OUTPUT [OUTPUTS OF OTHER CPUS...]</remarks>
internal static unsafe partial class TableRunner
{
    private const int SamplesPerEntry = 300;

    // A sample holds three operands and then the result.
    private const int Slot = 32;
    private const int Result = 3 * Slot;
    private const int SampleSize = Result + Slot;

    private static readonly double[] EdgeFloats =
    [
        0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 1e-40, 2147483648, -2147483648, 2147483520, -3e9, 1e38,
        double.NaN, double.PositiveInfinity, double.NegativeInfinity,
    ];

    private static readonly long[] EdgeIntegers = [0, 1, -1, 7, 15, 16, 17, 127, 128, 255, 256, -129, 65536];
    private static readonly Dictionary<(int Bits, bool IsFloat), byte[][]> Samples = [];
    private static readonly List<string> Lines = [];

    public static int Compare(string[] files)
    {
        RunAll();
        File.WriteAllLines(files[0], Lines);
        var entries = files.SelectMany(File.ReadLines)
            .Select(line => line.Split('\t'))
            .GroupBy(fields => fields[0], fields => fields[1..])
            .ToList();
        var wrong = entries.FindAll(entry => entry.SelectMany(digests => digests).Distinct().Count() > 1);
        foreach (var entry in wrong)
        {
            var byCpu = entry.Select(digests => string.Join(" ", digests));
            Console.WriteLine($"differs: {entry.Key}: {string.Join(" / ", byCpu)}");
        }

        int alone = entries.Count(entry => entry.All(digests => digests.Length == 1));
        Console.WriteLine($"{entries.Count} entries, {alone} without their instruction, {wrong.Count} differ");
        return wrong.Count == 0 ? 0 : 1;
    }

    static partial void RunAll();

    private static T* Exactly<T>(T* value)
        where T : unmanaged => value;

    /// <param name="nanBits">The size of the result's lanes if their NaNs may differ, and otherwise 0.</param>
    private static void Run(
        string name, bool isSupported, delegate*<bool, byte*, void> entry, (int Bits, bool IsFloat) lane, int nanBits)
    {
        if (!Samples.TryGetValue(lane, out var samples))
        {
            var seeds = Enumerable.Range(0, SamplesPerEntry);
            Samples[lane] = samples = [.. seeds.Select(seed => Sample(new Random(seed), lane.Bits, lane.IsFloat))];
        }

        string line = $"{name}\t{Digest(real: false, entry, samples, nanBits):X}";
        Lines.Add(isSupported ? $"{line}\t{Digest(real: true, entry, samples, nanBits):X}" : line);
    }

    /// <summary>Now and then the later operands are the first one again, or its complement.</summary>
    private static byte[] Sample(Random random, int bits, bool isFloat)
    {
        var bytes = new byte[SampleSize];
        int size = bits / 8, edgesInThree = random.Next(4), kind = random.Next(12);
        for (int at = 0; at < Result; at += size)
        {
            bool isEdge = random.Next(3) < edgesInThree;
            byte[] lane = isFloat ? Float(random, isEdge, bits) : Integer(random, isEdge, bits);
            lane.AsSpan(0, size).CopyTo(bytes.AsSpan(at));
        }

        for (int at = Slot; kind < 2 && at < Result; at++)
        {
            bytes[at] = kind == 0 ? bytes[at - Slot] : (byte)~bytes[at - Slot];
        }

        return bytes;
    }

    private static byte[] Float(Random random, bool isEdge, int bits)
    {
        double number = isEdge ? EdgeFloats[random.Next(EdgeFloats.Length)] : (random.NextDouble() - 0.5) * 1000;
        return bits == 32 ? BitConverter.GetBytes((float)number) : BitConverter.GetBytes(number);
    }

    private static byte[] Integer(Random random, bool isEdge, int bits)
    {
        long[] edges = [.. EdgeIntegers, 1L << (bits - 1), (1L << (bits - 1)) - 1];
        long number = isEdge ? edges[random.Next(edges.Length)] : random.NextInt64() ^ (random.NextInt64() << 1);
        return BitConverter.GetBytes(number);
    }

    private static ulong Digest(bool real, delegate*<bool, byte*, void> entry, byte[][] samples, int nanBits)
    {
        byte* data = (byte*)NativeMemory.AlignedAlloc(SampleSize, Slot);
        ulong digest = 0;
        foreach (byte[] sample in samples)
        {
            sample.CopyTo(new Span<byte>(data, SampleSize));
            entry(real, data);
            for (int at = Result; nanBits > 0 && at < SampleSize; at += nanBits / 8)
            {
                if (nanBits == 32 ? float.IsNaN(*(float*)(data + at)) : double.IsNaN(*(double*)(data + at)))
                {
                    new Span<byte>(data + at, nanBits / 8).Fill(0xFF);
                }
            }

            foreach (ulong word in new Span<ulong>(data, SampleSize / sizeof(ulong)))
            {
                digest = (digest ^ word) * 0x9E3779B97F4A7C15;
                digest ^= digest >> 29;
            }
        }

        NativeMemory.AlignedFree(data);
        return digest;
    }
}
