using System.Numerics;

namespace Pairs.HR4006.AddFloats.After;

[Pair("Add two arrays of floats", Sizes = [4, 30, 1000], Example = true)]
internal sealed class Workload(int size)
{
    private readonly float[] left = Inputs.Many(size, random => random.NextSingle()),
        right = Inputs.Many(size, random => random.NextSingle(), seed: 2),
        mixed = new float[size];

    public void Run() => Audio.Mix(left, right, mixed);

    public float[] Result() => mixed;
}

internal static class Audio
{
    public static void Mix(float[] left, float[] right, float[] mixed)
    {
        int done = 0;
        if (Vector.IsHardwareAccelerated && mixed.Length >= Vector<float>.Count && mixed.Length <= left.Length && mixed.Length <= right.Length)
        {
            for (; done <= mixed.Length - Vector<float>.Count; done += Vector<float>.Count)
            {
                (new Vector<float>(left, done) + new Vector<float>(right, done)).CopyTo(mixed, done);
            }
        }

        for (int i = done; i < mixed.Length; i++)
        {
            mixed[i] = left[i] + right[i];
        }
    }
}
