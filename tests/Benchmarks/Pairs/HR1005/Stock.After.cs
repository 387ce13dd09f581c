namespace Pairs.HR1005.Stock.After;

[Pair("Set and read 100 `int` entries", Target = 3.7)]
internal sealed class Workload
{
    private readonly Warehouse warehouse = new();

    public int Run()
    {
        int total = 0;
        for (int article = 0; article < 100; article++)
        {
            warehouse.Set(article, article * 3);
            total += warehouse.Get(article);
        }

        return total;
    }
}

internal sealed class Warehouse
{
    private readonly Dictionary<int, int> stock = new Dictionary<int, int>();

    public void Set(int article, int count) => stock[article] = count;

    public int Get(int article) => stock[article];
}
