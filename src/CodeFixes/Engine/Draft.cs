namespace Headroom.CodeFixes.Engine;

/// <summary>One site's edits while its rewriter is at work, in all the files that it touches.</summary>
internal sealed class Draft(FileCopy origin, NameAllocator names, HashSet<DocumentId> withoutImports)
{
    private readonly Dictionary<SyntaxTree, Edit> _edits = [];

    public NameAllocator Names => names;

    public bool ChangesDeclarations { get; set; }

    public Edit For(SyntaxTree tree)
    {
        if (!_edits.TryGetValue(tree, out var edit))
        {
            var model = tree == origin.Model.SyntaxTree ? origin.Model : origin.Model.Compilation.GetSemanticModel(tree);
            _edits[tree] = edit = new Edit(this, model, mayImport: FileOf(tree) is not { } file || !withoutImports.Contains(file));
        }

        return edit;
    }

    /// <summary>The patch, or null if it changes nothing, would lose a directive, or touches a file that a generator owns.</summary>
    public Patch? Finish()
    {
        var files = new Dictionary<DocumentId, FilePatch>();
        foreach (var edit in _edits.Where(edit => !edit.Value.IsEmpty))
        {
            if (FileOf(edit.Key) is not { } file || edit.Value.Finish() is not { } patch)
            {
                return null;
            }

            files[file] = patch;
        }

        return files.Values.Any(file => file.Changes.Count > 0) ? new Patch(FileOf(origin.Model.SyntaxTree)!, files, ChangesDeclarations) : null;
    }

    private DocumentId? FileOf(SyntaxTree tree)
    {
        var project = origin.Document.Project;
        return project.GetDocumentId(tree) is { } id && project.ContainsDocument(id) ? FileCopy.All(project.Solution, id).First().Id : null;
    }
}
