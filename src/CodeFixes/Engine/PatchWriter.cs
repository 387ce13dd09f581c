namespace Headroom.CodeFixes.Engine;

/// <summary>A patch, or else the reason why there is none.</summary>
internal sealed record Rewrite(Patch? Patch, string? Problem = null)
{
    public static Rewrite Refused(string problem) => new(null, problem);
}

/// <summary>Runs the rewriters for the sites of one pass, in each copy of their file.</summary>
internal sealed class PatchWriter
{
    private readonly Dictionary<ProjectId, NameAllocator> _names = [];
    private readonly Dictionary<SyntaxTree, Layout> _layouts = [];

    public Rewrite Write(Site site, bool isPlain)
    {
        var rewrites = site.Matches.ConvertAll(match => Write(match, isPlain));
        if (rewrites.Find(rewrite => rewrite.Patch is null) is { } refused)
        {
            return refused;
        }

        // Where targets differ over an #if, the one that compiles none of it has allowed for whatever it may do.
        var patches = rewrites.ConvertAll(rewrite => rewrite.Patch!);
        int chosen = patches.TrueForAll(patches[0].HasSameChangesAs)
            ? 0
            : site.Matches.FindIndex(match => match.Target.HidesEveryBranchAround(match.Span));
        if (chosen < 0)
        {
            // They may differ only in which type names they can shorten.
            Finish(site, keepsNames: false);
            return isPlain
                ? Rewrite.Refused("the targets that compile this file need different fixes")
                : Write(site, isPlain: true);
        }

        // One target may have a global using that another lacks.
        patches.FindAll(patches[chosen].HasSameChangesAs).ForEach(other => AddImports(patches[chosen], other));
        return rewrites[chosen];
    }

    /// <summary>Ends a site. One that is not fixed in this pass gives its names back.</summary>
    public void Finish(Site site, bool keepsNames) =>
        site.Matches.ForEach(match => NamesFor(match.Target).Settle(keepsNames));

    private static void AddImports(Patch patch, Patch other)
    {
        foreach (var file in patch.Files)
        {
            var (own, theirs) = (file.Value, other.Files[file.Key]);
            own.Imports.AddRange(theirs.Imports.FindAll(line => !own.Imports.Exists(known => known.Text == line.Text)));
            own.Namespaces.UnionWith(theirs.Namespaces);
        }
    }

    private static string? EncodingProblem(Edit edit, FilePatch patch, RuleContext context)
    {
        string written = string.Concat(patch.Changes.Select(change => change.Text));
        return Encodings.CanHold(edit.Layout.Text, written)
            ? Encodings.Problem(edit.Model.SyntaxTree, context)
            : "it would write a character that the file's encoding lacks";
    }

    private static bool IsInQuotedArgument(TextSpan span, SemanticModel model)
    {
        var argument = model.SyntaxTree.GetRoot().FindToken(span.Start).Parent?
            .FirstAncestorOrSelf<ArgumentSyntax>(outer => outer.Span.Contains(span));
        if (argument is null || model.GetOperation(argument) is not IArgumentOperation operation)
        {
            return false;
        }

        // A port has to change an assertion about the processor along with the code that relies on it.
        return operation.Value.IsQuoted() && !operation.Ancestors().Any(IsAssertion);

        static bool IsAssertion(IOperation call) => call.Callee().Is("System.Diagnostics.Debug", "Assert");
    }

    private Rewrite Write(Match match, bool isPlain)
    {
        try
        {
            var builder = new PatchBuilder(
                match.Finding.Location, match.Target.Context, NamesFor(match.Target), _layouts, mayImport: !isPlain);
            var edit = builder.For(match.Target.Model.SyntaxTree);
            edit.Reserve(match.Span);
            match.Rule.Rewriter!.Rewrite(match.Finding, edit);
            return Finish(builder, match);
        }
        catch (InsufficientExecutionStackException)
        {
            return Rewrite.Refused("the code is nested too deeply");
        }
        catch (Exception failure) when (failure is not OperationCanceledException)
        {
            // A fault of ours at one site must not cost the user all the other fixes.
            return Rewrite.Refused($"Headroom failed with {failure.GetType().Name}: {failure.Message}");
        }
    }

    private static Rewrite Finish(PatchBuilder builder, Match match)
    {
        var project = match.Target.Document.Project;
        var files = new Dictionary<DocumentId, FilePatch>();
        foreach (var edit in builder.Edits)
        {
            if (project.GetDocumentId(edit.Model.SyntaxTree) is not { } id || !project.ContainsDocument(id))
            {
                return Rewrite.Refused("it would change generated code");
            }

            if (edit.Finish() is not { } patch)
            {
                return Rewrite.Refused("it would remove a directive, or code that an #if leaves out");
            }

            if (EncodingProblem(edit, patch, builder.Context) is { } problem)
            {
                return Rewrite.Refused(problem);
            }

            if (match.Finding.IsProven && patch.Changes.Exists(change => IsInQuotedArgument(change.Span, edit.Model)))
            {
                return Rewrite.Refused("a callee gets the changed text through CallerArgumentExpression");
            }

            files[project.Solution.FileOf(id)] = patch;
        }

        if (files.Values.All(file => file.Changes.Count == 0))
        {
            return Rewrite.Refused("it changes nothing");
        }

        return new(new Patch(match.Rule.Rewriter!, files)
        {
            IsPlain = !builder.MayImport,
            ChangesDeclarations = builder.ChangesDeclarations,
            ExtensionCalls = [.. match.Finding.ExtensionCalls],
            ChangedMethods = [.. builder.ChangedMethods.Select(BindingCheck.Identity)],
            Superseded = [.. builder.Superseded.Select(BindingCheck.Identity)],
            IntendedCalls = [.. builder.IntendedCalls.Select(BindingCheck.Identity)],
        });
    }

    private NameAllocator NamesFor(TargetDocument target) => _names.GetOrAdd(target.Document.Project.Id, () => new());
}
