namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    public static readonly Capability Order = Api("System.Linq.Enumerable", "Order", core: 7);
}
