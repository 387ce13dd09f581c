using TuneSample;

// Sums up the made-up logs of a web server, one day at a time.
const int Days = 150;
var settings = new Settings("top=3", "slow=900");
string[] log = Log.Invent(lines: 20_000);
var traffic = new Traffic(settings.Number("slow"));
for (int day = 0; day < Days; day++)
{
    foreach (string line in log)
    {
        traffic.Add(line);
    }
}

Console.WriteLine(traffic.Summary(settings.Number("top")));
