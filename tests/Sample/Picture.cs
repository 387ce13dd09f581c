namespace Sample;

public static class Picture
{
    public static long Brightness(byte[,] pixels, int height, int width)
    {
        long sum = 0;
        for (int y = 0; y < height; y++)
        {
            for (int x = 0; x < width; x++)
            {
                sum += pixels[y, x];
            }
        }

        return sum;
    }

    public static int FindMarker(ReadOnlySpan<byte> data, byte marker)
    {
        for (int i = 0; i < data.Length; i++)
        {
            if (data[i] == marker)
            {
                return i;
            }
        }

        return -1;
    }
}
