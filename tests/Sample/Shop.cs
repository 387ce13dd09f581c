using System.Text;

namespace Sample;

internal class Shop(Dictionary<string, int> prices)
{
    public int Total(string[] basket)
    {
        int total = 0;
        foreach (string item in basket)
        {
            // Items that we no longer sell are free.
            if (!prices.ContainsKey(item))
            {
                continue;
            }

            total += prices[item];
        }

        return total;
    }

    public IEnumerable<int> PriceSteps() => prices.Values.Distinct().OrderBy(price => price);

    public static string Label(string item, string? note)
    {
        var label = new StringBuilder();
        label.Append("Item: ");
        label.Append(item);
        if (note != null)
        {
            label.Append(" - ").Append(note);
        }

        return label.ToString();
    }

    // Restock may change the entry, so this one is left for review.
    public int FreshPrice(string item, Action restock)
    {
        if (prices.ContainsKey(item))
        {
            restock();
            return prices[item];
        }

        return 0;
    }
}
