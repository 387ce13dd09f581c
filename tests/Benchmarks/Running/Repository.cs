namespace Headroom.Benchmarks;

/// <summary>The places in a checkout that the benchmarks read and write.</summary>
internal sealed record Repository(string Root)
{
    private const string WorkloadClass = "class Workload";

    public static Repository Current => field ??= new(FindRoot());

    public string Project => Path.Combine(Root, "tests", "Benchmarks");

    public string Docs => Path.Combine(Root, "docs");

    public string Measurements => Path.Combine(Docs, "measurements");

    public string Artifacts => Directory.CreateDirectory(Path.Combine(Root, "artifacts", "benchmarks")).FullName;

    /// <summary>
    /// The code of a variant that a user would have written: all that follows its <c>Workload</c> class.
    /// </summary>
    public string Example(Pair pair, Variant variant)
    {
        const string End = "\n}\n";
        string code = FromWorkloadOn(pair, variant);
        return code[(code.IndexOf(End, StringComparison.Ordinal) + End.Length)..].Trim('\n');
    }

    /// <summary>
    /// Changes with the code of a pair, but not with its layout or title. A stored result carries it, which shows when
    /// the result is stale.
    /// </summary>
    public string Fingerprint(Pair pair) => new Digest()
        .Add(pair.Variants.Select(variant => WithoutWhiteSpace(FromWorkloadOn(pair, variant))))
        .Add(pair.Sizes)
        .Add(pair.Info.X64Environment)
        .ToString();

    private static string WithoutWhiteSpace(string code) =>
        string.Concat(code.Where(character => !char.IsWhiteSpace(character)));

    private static string FindRoot()
    {
        for (var folder = new DirectoryInfo(AppContext.BaseDirectory); folder is not null; folder = folder.Parent)
        {
            if (File.Exists(Path.Combine(folder.FullName, "Directory.Packages.props")))
            {
                return folder.FullName;
            }
        }

        throw new BenchmarkException("Run the benchmarks from a checkout of Headroom.");
    }

    private string FromWorkloadOn(Pair pair, Variant variant)
    {
        string file = $"{pair.Name}.{variant}.cs";
        string folder = Path.Combine(Project, "Pairs", pair.Group);
        string path = Directory.EnumerateFiles(folder, file, SearchOption.AllDirectories).FirstOrDefault()
            ?? throw new BenchmarkException(
                $"The namespace {pair.Namespace(variant)} belongs in Pairs/{pair.Group}/{file}.");
        string text = File.ReadAllText(path).ReplaceLineEndings("\n");
        return text[text.IndexOf(WorkloadClass, StringComparison.Ordinal)..];
    }
}
