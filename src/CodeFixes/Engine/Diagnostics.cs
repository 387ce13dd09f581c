namespace Headroom.CodeFixes.Engine;

internal static class Diagnostics
{
    /// <summary>False for a warning that the project treats as an error.</summary>
    public static bool IsCompileError(this Diagnostic diagnostic) =>
        diagnostic.DefaultSeverity == DiagnosticSeverity.Error;

    /// <summary>The diagnostics that are new since some changes. One that only moved with its code is not.</summary>
    public static List<Diagnostic> AddedTo(this List<Diagnostic> now, List<Diagnostic> earlier, TextMap changes)
    {
        var added = new List<Diagnostic>();
        var known = earlier.ToLookup(diagnostic => diagnostic.Id, diagnostic => diagnostic.Location.SourceSpan);
        foreach (var same in now.GroupBy(diagnostic => diagnostic.Id).Where(HasGrown))
        {
            var unmatched = known[same.Key].ToList();
            foreach (var diagnostic in same)
            {
                int index = unmatched.FindIndex(changes.Back(diagnostic.Location.SourceSpan).Contains);
                if (index < 0)
                {
                    added.Add(diagnostic);
                }
                else
                {
                    unmatched.RemoveAt(index);
                }
            }
        }

        return added;

        bool HasGrown(IGrouping<string, Diagnostic> same) => same.Count() > known[same.Key].Count();
    }
}
