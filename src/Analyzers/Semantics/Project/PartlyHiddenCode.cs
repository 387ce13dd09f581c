using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The <c>#if</c> branches that this build compiles, but that a host which makes fixes does not. Such a host loads
/// Debug once for each target, and all must agree. A proof that one cannot repeat leaves a warning that no fix clears.
/// </summary>
internal sealed class PartlyHiddenCode(Compilation compilation, OtherBuilds builds)
{
    private readonly ConcurrentDictionary<SyntaxTree, Part[]> _byFile = new();

    /// <summary>The words in all of those branches of the project.</summary>
    public HashSet<string> Words =>
        field ??= [.. compilation.SyntaxTrees.SelectMany(file => WordsIn(file.GetRoot()))];

    /// <summary>The spans of those that would be part of a node if hidden, such as one that ends above it.</summary>
    /// <param name="subject">The site or declaration of a proof. A build that hides that too does not count.</param>
    public IEnumerable<TextSpan> In(SyntaxNode container, SyntaxNode? subject = null)
    {
        if (!container.ContainsDirectives)
        {
            return [];
        }

        var needed = subject is null ? BuildCondition.Always : BuildCondition.At(subject);
        return _byFile.GetOrAdd(container.SyntaxTree, Find)
            .Where(part => container.FullSpan.IntersectsWith(part.Span) && !needed.Implies(part.Condition))
            .Where(part => part.Hiders.Any(target => EvaluateInDebug(needed, target) != false))
            .Select(part => part.Span);
    }

    /// <inheritdoc cref="In"/>
    public IEnumerable<string> WordsIn(SyntaxNode container, SyntaxNode? subject = null) =>
        In(container, subject).SelectMany(span => Directives.WordsIn(container.SyntaxTree.GetText().ToString(span)));

    private static bool? EvaluateInDebug(BuildCondition condition, Framework target) =>
        condition.Evaluate(symbol => symbol switch
        {
            "DEBUG" => true,
            "RELEASE" => false,
            _ => target.Defines(symbol),
        });

    private Part[] Find(SyntaxTree file)
    {
        var targets = builds.Of(file).SelectMany(project => project.Targets, (_, target) => target.Framework)
            .Distinct()
            .ToList();
        return
        [
            .. from branch in FileBranches.Of(file).All
               where branch.Directive is { IsActive: true, BranchTaken: true }
               let condition = BuildCondition.Of(branch)
               let hiders = targets.FindAll(target => MayHide(EvaluateInDebug(condition, target)))
               where hiders.Count > 0
               select new Part(branch.Span, condition, hiders),
        ];

        // A project with several targets often gives each its own symbols.
        bool MayHide(bool? holds) => holds == false || (holds is null && targets.Count > 1);
    }

    private sealed record Part(TextSpan Span, BuildCondition Condition, List<Framework> Hiders);
}
