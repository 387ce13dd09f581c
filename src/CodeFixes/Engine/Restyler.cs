using Headroom.CodeFixes.Style;

namespace Headroom.CodeFixes.Engine;

/// <summary>Brings the text of a pass's patches into each file's style, so that no rewriter has to know it.</summary>
/// <param name="unstyled">With all patches as first written, so that a member that one adds elsewhere is there.</param>
internal sealed class Restyler(Solution unstyled, CancellationToken cancellation)
{
    /// <summary>Wrapping comes last, since the others change the lengths of lines.</summary>
    private static readonly Func<WrittenCode, Task<IEnumerable<TextChange>>>[] Steps =
    [
        LocalTypes.RestyleAsync,
        CollectionExpressions.RestyleAsync,
        code => Task.FromResult(LiteralSuffixes.Restyle(code)),
        code => Task.FromResult(Parentheses.Restyle(code)),
        code => Task.FromResult(Braces.Restyle(code)),
        code => Task.FromResult(LineWrapping.Restyle(code)),
    ];

    public static async Task RestyleAsync(Solution solution, List<Patch> patches, CancellationToken cancellation)
    {
        var files = patches.SelectMany(patch => patch.Files.Keys, (patch, file) => (Patch: patch, File: file))
            .GroupBy(pair => pair.File, pair => pair.Patch);
        var unstyled = await solution.ChangeAsync(Patch.Merge(patches), cancellation).ConfigureAwait(false);
        var restyler = new Restyler(unstyled, cancellation);
        foreach (var file in files)
        {
            foreach (var copy in solution.CopiesOf(file.Key))
            {
                var before = await TargetDocument.LoadAsync(copy, cancellation).ConfigureAwait(false);
                await restyler.RestyleAsync(before, file.Key, [.. file]).ConfigureAwait(false);

                // Other targets have other code to restyle only under an #if.
                if (!before.Root.ContainsDirectives)
                {
                    break;
                }
            }
        }
    }

    private async Task RestyleAsync(TargetDocument before, DocumentId file, List<Patch> inFile)
    {
        var style = new CodeStyle(before.Root, before.Config, ProjectAnalyzers.WarningsIn(before));
        var parts = inFile.ConvertAll(patch => patch.Files[file]);
        var plain = inFile.Where(patch => patch.IsPlain).SelectMany(patch => patch.Files[file].Changes).ToList();
        WrittenCode? code = null;
        foreach (var step in Steps)
        {
            var changes = Patch.Merge(parts);
            var map = Patch.MapOf(changes);
            code ??= await WithChangesAsync(before, map, style).ConfigureAwait(false);
            try
            {
                var restyled = Fold(await step(code).ConfigureAwait(false), changes, map);
                plain.ForEach(change => restyled.Remove(change));
                inFile.ForEach(patch => patch.Restyle(file, restyled));
                code = restyled.Count == 0 ? code : null;
            }
            catch (InsufficientExecutionStackException)
            {
                return;
            }
        }
    }

    /// <summary>For each change whose text is restyled, what it becomes.</summary>
    private static Dictionary<Change, Change> Fold(IEnumerable<TextChange> restyling, List<Change> changes, TextMap map)
    {
        var restyled = new Dictionary<Change, Change>();
        foreach (var group in restyling.GroupBy(edit => map.IndexOfWritten(edit.Span)))
        {
            var (change, start) = (changes[group.Key], map.Written[group.Key].Start);
            var within = new TextMap(group.Select(edit =>
                new TextChange(new(edit.Span.Start - start, edit.Span.Length), edit.NewText!)));
            restyled[change] = change with { Text = within.Apply(SourceText.From(change.Text)).ToString() };
        }

        return restyled;
    }

    private async Task<WrittenCode> WithChangesAsync(TargetDocument before, TextMap map, CodeStyle style)
    {
        var text = map.Apply(before.Model.SyntaxTree.GetText(cancellation));
        var shared = unstyled.GetDocument(before.Document.Id)!;

        // Until a step has changed its text, one compilation serves every file.
        bool isUnstyled = text.ContentEquals(await shared.GetTextAsync(cancellation).ConfigureAwait(false));
        var after = isUnstyled ? shared : shared.WithText(text);
        var root = await after.GetSyntaxRootAsync(cancellation).ConfigureAwait(false);
        return new(before.Root, root!, map, style, before.Context, ModelAsync);

        async Task<SemanticModel> ModelAsync() =>
            (await after.GetSemanticModelAsync(cancellation).ConfigureAwait(false))!;
    }
}
