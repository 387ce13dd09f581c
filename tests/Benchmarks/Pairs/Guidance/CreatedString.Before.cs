using System.Globalization;

namespace Pairs.Guidance.CreatedString.Before;

[Pair("`string.Create` for `ToString()` in a concatenation")]
internal sealed class Workload
{
    private readonly int row = 1207, column = 384;

    public string Run() =>
        "R" + row.ToString(CultureInfo.InvariantCulture) + "C" + column.ToString(CultureInfo.InvariantCulture);
}
