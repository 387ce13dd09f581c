using System.Numerics;

namespace Pairs.HR4006.AddFloats.ByHand;

internal sealed class Workload(int size)
{
    private readonly float[] left = Inputs.Many(size, random => random.NextSingle()),
        right = Inputs.Many(size, random => random.NextSingle(), seed: 2),
        mixed = new float[size];

    public void Run() => Mix(left, right, mixed);

    public float[] Result() => mixed;

    private static void Mix(float[] left, float[] right, float[] mixed)
    {
        int i = 0;
        for (; i <= mixed.Length - Vector<float>.Count; i += Vector<float>.Count)
        {
            (new Vector<float>(left, i) + new Vector<float>(right, i)).CopyTo(mixed, i);
        }

        for (; i < mixed.Length; i++)
        {
            mixed[i] = left[i] + right[i];
        }
    }
}
