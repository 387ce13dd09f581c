using System.Xml;
using System.Xml.XPath;

namespace Pairs.HR2006.Path.Before;

[Pair("Select with a constant XPath in a small document", Example = true, Target = 1.6)]
internal sealed class Workload
{
    private readonly XPathNavigator product =
        new XPathDocument(XmlReader.Create(new StringReader("<p><b class='price'>3</b><b/></p>"))).CreateNavigator();

    public int Run() => Products.CountPrices(product);
}

internal static class Products
{
    public static int CountPrices(XPathNavigator product) => product.Select("p/b[@class='price']").Count;
}
