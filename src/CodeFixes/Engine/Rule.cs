namespace Headroom.CodeFixes.Engine;

/// <summary>A rule's analyzer, and its rewriter if it has one.</summary>
internal sealed record Rule(RuleAnalyzer Analyzer, IRewriter? Rewriter)
{
    public Rule(IRewriter rewriter)
        : this(rewriter.Analyzer, rewriter)
    {
    }

    /// <summary>In the order of their ids.</summary>
    public static IReadOnlyList<Rule> All => field ??= Load();

    public string Id => Analyzer.Rule.Id;

    private static List<Rule> Load()
    {
        var rewriters = Instances<IRewriter>().ToLookup(rewriter => rewriter.Analyzer.Rule.Id);
        return [.. Instances<RuleAnalyzer>()
            .Select(analyzer => new Rule(analyzer, rewriters[analyzer.Rule.Id].SingleOrDefault()))
            .OrderBy(rule => rule.Id, StringComparer.Ordinal)];
    }

    private static IEnumerable<T> Instances<T>() =>
        typeof(T).Assembly.GetTypes()
            .Where(type => !type.IsAbstract && typeof(T).IsAssignableFrom(type))
            .Select(type => (T)Activator.CreateInstance(type)!);
}
