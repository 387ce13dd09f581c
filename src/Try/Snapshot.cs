namespace Headroom.Try;

/// <summary>The bytes of some files at one moment.</summary>
internal sealed class Snapshot(IEnumerable<string> paths)
{
    private readonly Dictionary<string, byte[]> _files = paths.Where(File.Exists).ToDictionary(path => path, File.ReadAllBytes);

    public List<string> Changed() => [.. _files.Keys.Where(path => !File.Exists(path) || !File.ReadAllBytes(path).AsSpan().SequenceEqual(_files[path])).Order()];

    public string[] Lines(string path) => new StreamReader(new MemoryStream(_files[path])).ReadToEnd().ReplaceLineEndings("\n").Split('\n');

    public void Restore() => Changed().ForEach(path => File.WriteAllBytes(path, _files[path]));
}
