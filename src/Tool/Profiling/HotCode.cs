using Headroom.Analyzers.Core;
using Headroom.Analyzers.Syntax;

namespace Headroom.Tool.Profiling;

/// <summary>The members that a workload spends its time, its allocations or its exceptions in.</summary>
/// <param name="Members">The hottest first.</param>
internal sealed record HotCode(Trace Trace, List<Member> Members)
{
    /// <summary>Samples often land on a neighbour of the hot method, so the bar is low and measuring decides.</summary>
    private const double LeastShare = 1;

    /// <summary>Fewer events than these may be those of code that runs once.</summary>
    private static readonly Counts Least = new(Samples: 10, Allocations: 20, Exceptions: 100);

    /// <summary>The assemblies of which the workload ran something.</summary>
    public IEnumerable<string> Assemblies =>
        Trace.Compiled.Keys.Concat(Trace.Methods.Keys).Select(method => method.Assembly).Distinct();

    public static async Task<HotCode> FindAsync(Trace trace, Solution solution, CancellationToken cancellation)
    {
        var symbols = new Dictionary<CompiledMethod, ISymbol>();
        foreach (var method in trace.Methods.Keys.Union(trace.Compiled.Keys))
        {
            if (await SymbolOfAsync(method, solution, cancellation) is { } symbol)
            {
                symbols[method] = symbol;
            }
        }

        var hot = symbols.GroupBy(pair => pair.Value, pair => pair.Key, SymbolEqualityComparer.Default)
            .Select(methods => (Symbol: methods.Key, Shares: SharesOf(methods, trace)))
            .Where(member => member.Shares != default)
            .OrderByDescending(member => member.Shares.Weight)
            .ThenBy(member => member.Symbol.MemberId(), StringComparer.Ordinal)
            .ToList();
        var used = new UsedMembers(solution, trace, symbols, hot.Select(member => member.Symbol));
        var members = new List<Member>();
        foreach (var (symbol, shares) in hot)
        {
            members.Add(Member.Of(symbol, shares));
            var found = await used.TakeAsync(symbol, cancellation);
            members.AddRange(found.Select(other => Member.Of(other, shares) with { IsOnlyUsed = true }));
        }

        return new(trace, members);
    }

    /// <summary>The hot member that a finding lies in, or null.</summary>
    public Member? Around(ReportedFinding finding, Solution solution)
    {
        var assemblies = solution.GetDocumentIdsWithFilePath(finding.Path)
            .Select(file => solution.GetProject(file.ProjectId)!.AssemblyName);
        return Members.Find(member => member.Id == finding.Member && assemblies.Contains(member.Assembly));
    }

    private static Shares SharesOf(IEnumerable<CompiledMethod> methods, Trace trace)
    {
        var own = methods.Aggregate(default(Counts), (sum, method) => sum + trace.Methods.GetValueOrDefault(method));
        return new(Share(c => c.Samples), Share(c => c.Allocations), Share(c => c.Exceptions));

        double Share(Func<Counts, int> count)
        {
            double share = 100.0 * count(own) / Math.Max(count(trace.Total), 1);
            return count(own) >= count(Least) && share >= LeastShare ? Math.Round(share, 1) : 0;
        }
    }

    /// <summary>For a lambda, an iterator or an async method, the member that holds its source.</summary>
    private static async Task<ISymbol?> SymbolOfAsync(
        CompiledMethod method, Solution solution, CancellationToken cancellation)
    {
        var files = solution.GetDocumentIdsWithFilePath(method.Path).Select(solution.GetDocument);
        foreach (var file in files.Where(file => file?.Project.AssemblyName == method.Assembly))
        {
            var lines = (await file!.GetTextAsync(cancellation)).Lines;
            var model = (await file.GetSemanticModelAsync(cancellation))!;

            // A #line directive may name any line.
            if (method.Line >= lines.Count)
            {
                return null;
            }

            // In a target that leaves the code out, the position lies between tokens.
            int position = Math.Min(lines[method.Line].Start + method.Column, lines[method.Line].End);
            bool isCompiled = model.SyntaxTree.GetRoot(cancellation).FindToken(position).Span.Contains(position);
            if (isCompiled || !file.GetLinkedDocumentIds().Any())
            {
                return model.MemberAt(position) is { Kind: not SymbolKind.Namespace } member ? member : null;
            }
        }

        return null;
    }
}
