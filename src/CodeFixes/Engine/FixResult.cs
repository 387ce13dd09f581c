namespace Headroom.CodeFixes.Engine;

/// <summary>What came of applying fixes. No file has been written.</summary>
/// <param name="Solution">The session's solution with the edits made, alike in every target.</param>
/// <param name="Edits">One for each changed file.</param>
public sealed record FixResult(
    Solution Solution,
    IReadOnlyList<FileEdit> Edits,
    IReadOnlyList<ReportedFinding> Applied,
    IReadOnlyList<Refusal> Refused)
{
    /// <summary>The findings in <see cref="Solution"/>, or null if it has not been searched.</summary>
    public IReadOnlyList<ReportedFinding>? Left { get; init; }
}

/// <summary>A file's text before and after. Both have the encoding that the file was read with.</summary>
public sealed record FileEdit(DocumentId Document, string Path, SourceText Before, SourceText After);

/// <summary>A fix that was not applied.</summary>
/// <param name="Reason">A clause such as "it would add CS0121: The call is ambiguous".</param>
public sealed record Refusal(ReportedFinding Finding, string Reason);
