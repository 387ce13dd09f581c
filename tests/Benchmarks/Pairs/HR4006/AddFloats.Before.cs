namespace Pairs.HR4006.AddFloats.Before;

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
        for (int i = 0; i < mixed.Length; i++)
        {
            mixed[i] = left[i] + right[i];
        }
    }
}
