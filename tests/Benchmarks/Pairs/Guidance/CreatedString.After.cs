using System.Globalization;

namespace Pairs.Guidance.CreatedString.After;

internal sealed class Workload
{
    private readonly int row = 1207, column = 384;

    public string Run() => string.Create(CultureInfo.InvariantCulture, $"R{row}C{column}");
}
