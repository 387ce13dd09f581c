namespace Headroom.CodeFixes.Engine;

/// <summary>Collects the patches of sites that do not touch each other. The others wait for the next pass.</summary>
internal sealed class Pass(Solution solution, DiagnosticCache diagnostics, CancellationToken cancellation)
{
    private readonly Dictionary<DocumentId, ReservedSpans> _reserved = [];
    private readonly Dictionary<Document, SpanSet> _errors = [];
    private readonly PatchWriter _writer = new();

    public List<(Patch Patch, Attempt Attempt)> Patches { get; } = [];

    public List<Attempt> Waiting { get; } = [];

    /// <summary>Takes a site into this pass or lets it wait, or else says why it cannot be fixed.</summary>
    public async Task<string?> AddAsync(Site site, Attempt attempt, bool isPlain)
    {
        cancellation.ThrowIfCancellationRequested();
        if (await HasErrorsAsync(site).ConfigureAwait(false))
        {
            return "the code around it does not compile";
        }

        var (patch, problem) = _writer.Write(site, isPlain);
        bool isTaken = patch is not null && await TryReserveAsync(patch).ConfigureAwait(false);
        _writer.Finish(site, keepsNames: isTaken);
        if (isTaken)
        {
            Patches.Add((patch!, attempt));
        }
        else if (patch is not null)
        {
            Waiting.Add(attempt);
        }

        return problem;
    }

    private async Task<bool> HasErrorsAsync(Site site)
    {
        foreach (var target in site.Matches.Select(match => match.Target))
        {
            var all = await diagnostics.OfCompilerAsync(target.Document).ConfigureAwait(false);
            var errors = _errors.GetOrAdd(target.Document, () => new(all
                .Where(diagnostic => diagnostic.IsCompileError())
                .Select(error => new TextSpan(error.Location.SourceSpan.Start, 1))));
            if (errors.Meets(target.Root.MemberAt(site.Span.Start).FullSpan))
            {
                return true;
            }
        }

        return false;
    }

    private async Task<bool> TryReserveAsync(Patch patch)
    {
        foreach (var file in patch.Files)
        {
            var root = await solution.GetDocument(file.Key)!.GetSyntaxRootAsync(cancellation).ConfigureAwait(false);
            if (!_reserved.GetOrAdd(file.Key, () => new(root!)).Admits(file.Value, patch.Rewriter))
            {
                return false;
            }
        }

        foreach (var file in patch.Files)
        {
            _reserved[file.Key].Add(file.Value, patch.Rewriter);
        }

        return true;
    }
}
