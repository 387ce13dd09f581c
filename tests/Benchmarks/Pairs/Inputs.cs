namespace Pairs;

/// <summary>Seeded inputs, so that every variant of a pair gets the same data on every machine.</summary>
internal static class Inputs
{
    public static int[] Ints(int count, int min = 0, int max = 1_000_000, int seed = 1) =>
        Many(count, random => random.Next(min, max), seed);

    public static byte[] Bytes(int count, int min = 0, int max = 256, int seed = 1) =>
        Many(count, random => (byte)random.Next(min, max), seed);

    public static double[] Doubles(int count, int seed = 1) => Many(count, random => random.NextDouble(), seed);

    public static string Text(int length, string alphabet = "abcdefghijklmnopqrstuvwxyz", int seed = 1) =>
        new(Many(length, random => alphabet[random.Next(alphabet.Length)], seed));

    public static string[] Words(int count, int length = 8, int seed = 1) =>
        Many(count, random => Text(length, seed: random.Next()), seed);

    public static T[] Many<T>(int count, Func<Random, T> next, int seed = 1)
    {
        var random = new Random(seed);
        return [.. Enumerable.Range(0, count).Select(_ => next(random))];
    }

    public static T[,] Grid<T>(int rows, int columns, Func<Random, T> next, int seed = 1)
    {
        var random = new Random(seed);
        var grid = new T[rows, columns];
        for (int cell = 0; cell < grid.Length; cell++)
        {
            grid[cell / columns, cell % columns] = next(random);
        }

        return grid;
    }
}
