using Headroom.CodeFixes.Editing;
using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Engine;

/// <summary>A fix for each <c>OrderBy(x => x)</c> that does as a test says, however wrong that is.</summary>
internal sealed class ScriptedFix(Action<InvocationExpressionSyntax, Edit> script) : IRewriter
{
    public RuleAnalyzer Analyzer => Rule.All.Single(rule => rule.Id == "HR1004").Analyzer;

    public bool UncoversOtherMembers => false;

    /// <summary>Replaces each call with what <paramref name="code"/> makes of its receiver.</summary>
    public static ScriptedFix Writing(Func<string, string> code) => new((call, edit) =>
        edit.Replace(call, code(edit.Text(((MemberAccessExpressionSyntax)call.Expression).Expression))));

    public void Rewrite(Finding finding, Edit edit)
    {
        var site = edit.Model.SyntaxTree.GetRoot().FindNode(finding.Location.SourceSpan, getInnermostNodeForTie: true);
        script(site.FirstAncestorOrSelf<InvocationExpressionSyntax>()!, edit);
    }

    public bool Tolerates(Diagnostic diagnostic) => false;

    public Task<FixResult> ApplyAsync(Fixture fixture) => ApplyAsync(Workspaces.Load(fixture));

    public Task<FixResult> ApplyAsync(Solution solution) =>
        new FixSession(solution, [new Rule(this)]).ApplyAllAsync(_ => true);
}
