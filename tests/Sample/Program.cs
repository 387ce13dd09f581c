using Sample;

var prices = new Dictionary<string, int> { ["tea"] = 4, ["jam"] = 3, ["bread"] = 3 };
var shop = new Shop(prices);
int total = shop.Total(["tea", "soap", "jam"]);
string steps = string.Join(",", shop.PriceSteps());
Console.WriteLine($"{total} {steps} {shop.FreshPrice("tea", () => prices["tea"] = 5)}");
Console.WriteLine($"{Shop.Label("tea", "green")}; {Shop.Label("jam", null)}");

byte[,] pixels = { { 1, 2, 3 }, { 4, 5, 6 } };
Console.WriteLine($"{Picture.Brightness(pixels, 2, 3)} {Picture.FindMarker([7, 8, 255], 255)}");
