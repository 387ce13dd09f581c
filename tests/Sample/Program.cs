using Sample;

var prices = new Dictionary<string, int> { ["tea"] = 4, ["jam"] = 3, ["bread"] = 3 };
var shop = new Shop(prices);
Console.WriteLine($"{shop.Total(["tea", "soap", "jam"])} {string.Join(",", shop.PriceSteps())} {shop.FreshPrice("tea", () => prices["tea"] = 5)}");
Console.WriteLine($"{Shop.Label("tea", "green")}; {Shop.Label("jam", null)}");
Console.WriteLine($"{Picture.Brightness(new byte[,] { { 1, 2, 3 }, { 4, 5, 6 } }, 2, 3)} {Picture.FindMarker([7, 8, 255], 255)}");
