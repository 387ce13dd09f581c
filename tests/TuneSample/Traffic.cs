using System.Text.RegularExpressions;

namespace TuneSample;

public sealed class Traffic(int slowMilliseconds)
{
    private readonly Dictionary<string, int> _visits = [];
    private int _failures;
    private int _slowRequests;
    private long _features;

    public void Add(string line)
    {
        int status = line.IndexOf(' ') + 1;
        int time = line.IndexOf(' ', status) + 1;
        int features = line.IndexOf(' ', time) + 1;
        Visit(line[..(status - 1)]);
        _failures += IsFailure(line) ? 1 : 0;
        _slowRequests += int.Parse(line.Substring(time, features - time - 3)) >= slowMilliseconds ? 1 : 0;
        _features += CountFeatures(ulong.Parse(line.Substring(features)));
    }

    public string Summary(int top)
    {
        var pages = _visits.OrderByDescending(page => page.Value).ThenBy(page => page.Key).Take(top);
        return $"{string.Join(' ', pages)}: {_failures} failed, {_slowRequests} slow, {_features} features";
    }

    private static bool IsFailure(string line) => Regex.Match(line, @" 5\d\d \d+ms ").Success;

    private static int CountFeatures(ulong flags)
    {
        int count = 0;
        while (flags != 0)
        {
            flags &= flags - 1;
            count++;
        }

        return count;
    }

    private void Visit(string page)
    {
        if (_visits.ContainsKey(page))
        {
            _visits[page]++;
        }
        else
        {
            _visits[page] = 1;
        }
    }
}
