namespace Pairs.HR2001.VirtualCall.After;

[Pair("100 virtual calls", Target = 1.6)]
internal sealed class Workload
{
    private readonly Square[] tiles = Inputs.Many(100, random => new Square(random.Next(10)));

    public int Run() => Floor.Area(tiles);
}

internal abstract class Shape
{
    public abstract int Area();
}

internal sealed class Square(int side) : Shape
{
    public override int Area() => side * side;
}

internal static class Floor
{
    public static int Area(Square[] tiles)
    {
        int total = 0;
        foreach (Square tile in tiles)
            total += tile.Area();
        return total;
    }
}
