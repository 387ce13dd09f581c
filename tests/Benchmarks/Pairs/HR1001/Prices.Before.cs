namespace Pairs.HR1001.Prices.Before;

[Pair("Look up 100 `string` keys that are present", Target = 2.0)]
internal sealed class Workload
{
    private readonly string[] basket = [.. Enumerable.Range(0, 100).Select(number => $"article-{number}")];
    private readonly Dictionary<string, int> prices = Enumerable.Range(0, 100)
        .ToDictionary(number => $"article-{number}");

    public int Run() => Checkout.Total(prices, basket);
}

internal static class Checkout
{
    public static int Total(Dictionary<string, int> prices, string[] basket)
    {
        int total = 0;
        foreach (string item in basket)
        {
            if (prices.ContainsKey(item))
            {
                total += prices[item];
            }
        }

        return total;
    }
}
