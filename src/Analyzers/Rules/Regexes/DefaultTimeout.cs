namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>
/// A program can give every regular expression a timeout through <c>AppContext</c>. The interpreter and generated code
/// each read that setting once, at different times, and a search for plain text ignores it.
/// </summary>
internal sealed class DefaultTimeout(ProjectContext project)
{
    public const string Setting = "REGEX_DEFAULT_MATCH_TIMEOUT";

    private readonly bool _mayBeSet = project.HiddenCode.Mentions(Setting)
        || project.Compilation.SyntaxTrees.Any(file => file.GetRoot().DescendantTokens().Any(MaySet));

    public static bool MayBeSet(RuleContext context) =>
        context.Project.Shared(project => new DefaultTimeout(project))._mayBeSet;

    /// <summary>The generator's own output names the setting too, to read it.</summary>
    private static bool MaySet(SyntaxToken token) =>
        token.Value is Setting
        && token.Parent!.FirstAncestorOrSelf<InvocationExpressionSyntax>()?.CalleeName()?.Identifier.Text != "GetData";
}
