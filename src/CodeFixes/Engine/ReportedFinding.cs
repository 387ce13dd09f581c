namespace Headroom.CodeFixes.Engine;

/// <summary>A finding as plain data. There is one for each site, however many targets compile its file.</summary>
/// <remarks>
/// Its place is in the session's own solution. One that an earlier fix wrote has the place of what that fix replaced.
/// </remarks>
public sealed class ReportedFinding
{
    internal ReportedFinding()
    {
    }

    /// <summary>Stays the same while the reported code and the signature of its member do.</summary>
    public string Id { get; internal init; } = "";

    public string RuleId { get; internal init; } = "";

    public string Message { get; internal init; } = "";

    /// <summary>As the build would report it, with the project's settings.</summary>
    public DiagnosticSeverity Severity { get; internal init; }

    public Payoff Payoff { get; internal init; }

    /// <summary>From what size a fix that can lose pays, such as "16 elements".</summary>
    public string? BreakEven { get; internal init; }

    /// <summary>What stands in the way of an automatic fix.</summary>
    public string? ReviewReason { get; internal init; }

    /// <summary>Whether there is a fix, proven or not.</summary>
    public bool HasFix { get; internal init; }

    public bool IsProven => HasFix && ReviewReason is null;

    /// <summary>The file, as the first of the projects that compile it knows it.</summary>
    public DocumentId Document { get; internal init; } = null!;

    public string Path { get; internal init; } = "";

    public TextSpan Span { get; internal init; }

    public LinePositionSpan Lines { get; internal init; }

    /// <summary>The documentation id of the member or type around it, such as <c>M:Shop.Cart.Total</c>.</summary>
    public string Member { get; internal init; } = "";

    /// <summary>Whether an earlier fix wrote its start or its end, so that its place is not exact.</summary>
    internal bool IsInRewrittenCode { get; init; }

    public override string ToString() =>
        $"{Path}({Lines.Start.Line + 1},{Lines.Start.Character + 1}): {RuleId}: {Message}";
}
