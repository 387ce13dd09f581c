namespace Headroom.CodeFixes.Engine;

/// <summary>Turns a rule's findings into edits. It decides nothing: the matcher has done that.</summary>
internal interface IRewriter
{
    RuleAnalyzer Analyzer { get; }

    /// <summary>Whether a fix may give a finding to a member that it does not change.</summary>
    bool UncoversOtherMembers { get; }

    void Rewrite(Finding finding, Edit edit);

    /// <summary>Whether a new diagnostic is expected for now, such as one that a source generator will clear.</summary>
    bool Tolerates(Diagnostic diagnostic);
}
