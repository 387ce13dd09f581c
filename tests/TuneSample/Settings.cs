namespace TuneSample;

/// <summary>It has a finding too, but runs only twice, so tune leaves it alone.</summary>
public sealed class Settings(params string[] entries)
{
    private readonly Dictionary<string, int> _numbers =
        entries.Select(entry => entry.Split('=')).ToDictionary(parts => parts[0], parts => int.Parse(parts[1]));

    public int Number(string name) => _numbers.ContainsKey(name) ? _numbers[name] : 0;
}
