using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Editing;

/// <summary>Places a new <c>using</c>: among the file's own, or else where the project wants them.</summary>
internal sealed class UsingLines(SyntaxTree file, Layout layout, AnalyzerConfigOptions config)
{
    /// <summary>Orders <c>using</c> lines alphabetically, with <c>System</c> first and a blank line last.</summary>
    public static readonly IComparer<string> Order = Comparer<string>.Create(
        (first, second) => string.Compare(SortKey(first), SortKey(second), StringComparison.OrdinalIgnoreCase));

    private static readonly string[] LeadingDirectives = ["#define", "#undef", "#!", "#:"];

    private readonly CompilationUnitSyntax _root = (CompilationUnitSyntax)file.GetRoot();

    public Change[] Add(string space, SyntaxNode site)
    {
        string line = $"using {space};";
        var namespaces = site.Ancestors().OfType<BaseNamespaceDeclarationSyntax>().ToList();
        var others = namespaces.Select(declaration => declaration.Usings).Append(_root.Usings)
            .Select(usings => usings.Where(IsPlain).ToList())
            .FirstOrDefault(usings => usings.Count > 0) ?? [];
        if (AmongOthers(space, others, site) is { } change)
        {
            return [change];
        }

        bool goesInside = config.StyleOption("csharp_using_directive_placement") == "inside_namespace";
        return goesInside && namespaces.Count > 0 && FirstInside(line, namespaces.Last()) is { } inside
            ? inside
            : FirstInFile(line);
    }

    private static bool IsPlain(UsingDirectiveSyntax line) =>
        line is { Alias: null, StaticKeyword.RawKind: 0, GlobalKeyword.RawKind: 0 };

    private static string NameIn(string line) => line.Replace("using ", "").Trim().TrimEnd(';');

    private static bool IsSystem(string line) => NameIn(line).Split('.')[0] == "System";

    private static string SortKey(string line) => NameIn(line) switch
    {
        "" => "~",
        var name => IsSystem(line) ? " " + name : name,
    };

    /// <summary>Whether a comment that touches the first declaration is about the file, and not about that.</summary>
    private static bool IsHeader(SyntaxTrivia trivia, SyntaxNode first) =>
        trivia.Kind() is SyntaxKind.SingleLineCommentTrivia or SyntaxKind.MultiLineCommentTrivia
        && (first is BaseNamespaceDeclarationSyntax or UsingDirectiveSyntax
            || Regex.IsMatch(trivia.ToString(), @"copyright|licen[cs]e|\(c\)", RegexOptions.IgnoreCase));

    private Change? AmongOthers(string space, List<UsingDirectiveSyntax> others, SyntaxNode site)
    {
        string line = $"using {space};";
        var open = Branch.Around(file, site.SpanStart);
        var reaching = others.FindAll(other =>
            Branch.At(file, other.SpanStart) is not { } branch || open.Contains(branch));

        // In a list that is out of order, the line goes among the other System namespaces.
        if (reaching.Exists(other => IsSystem(other.ToString())))
        {
            reaching.RemoveAll(other => !IsSystem(other.ToString()));
        }

        // A namespace that only some targets have goes under the same #if as its child, as Intrinsics with X86.
        var child = others.Find(other => NameIn(other.ToString()).StartsWith(space + ".", StringComparison.Ordinal));
        var next = child is not null && space != "System" && !reaching.Contains(child) && IsCompiledWith(child, site)
            ? child
            : reaching.Find(other => Order.Compare(other.ToString(), line) > 0);
        if (next is not null)
        {
            return At(next.SpanStart, line + "\n");
        }

        return reaching.Count > 0 ? At(StatementEdits.EndOfComments(reaching.Last()), "\n" + line) : null;
    }

    private static bool IsCompiledWith(SyntaxNode line, SyntaxNode site) =>
        !BuildCondition.At(site).LeavesOpen(BuildCondition.At(line));

    private Change[]? FirstInside(string line, BaseNamespaceDeclarationSyntax space)
    {
        var opening = space is NamespaceDeclarationSyntax block
            ? block.OpenBraceToken
            : ((FileScopedNamespaceDeclarationSyntax)space).SemicolonToken;
        if (opening.EndOfLine() is null || space.Externs.Any())
        {
            return null;
        }

        // After a file-scoped namespace's line, the blank line stays above.
        var next = layout.Text.Lines.GetLineFromPosition(opening.FullSpan.End);
        int start = next.Span.IsEmpty ? next.EndIncludingLineBreak : next.Start;
        return Group(layout.IndentAt(opening.GetNextToken().SpanStart) + line, start, space.Usings.Any());
    }

    private Change[] FirstInFile(string line) =>
        Group(line, Top(), hasOthers: _root.Usings.Any(other => other.GlobalKeyword.RawKind == 0));

    /// <summary>The blank line is a change of its own, so that the lines of several sites share it.</summary>
    private Change[] Group(string line, int start, bool hasOthers) =>
        hasOthers ? [At(start, line + "\n", "")] : [At(start, line + "\n", ""), At(start, "\n", "")];

    /// <summary>Below the header and global usings, above any <c>#if</c> and a declaration's comments.</summary>
    private int Top()
    {
        var first = _root.ChildNodes()
            .Where(node => node is not ExternAliasDirectiveSyntax)
            .First(node => node is not UsingDirectiveSyntax { GlobalKeyword.RawKind: not 0 });
        int top = first.FullSpan.Start;
        bool isInHeader = false;
        foreach (var trivia in first.GetLeadingTrivia().TakeWhile(item => !item.IsKind(SyntaxKind.IfDirectiveTrivia)))
        {
            // A header goes on to the next blank line.
            bool isBlankLine = trivia.IsKind(SyntaxKind.EndOfLineTrivia) && layout.StartsLine(trivia.SpanStart);
            isInHeader = !isBlankLine && (isInHeader || (top == 0 && IsHeader(trivia, first)));
            bool endsHeaderLine = isInHeader
                && trivia.Kind() is SyntaxKind.EndOfLineTrivia or SyntaxKind.EndRegionDirectiveTrivia;
            if (isBlankLine || endsHeaderLine || MustPrecedeUsings(trivia))
            {
                top = trivia.FullSpan.End;
            }
        }

        return top;
    }

    private static bool MustPrecedeUsings(SyntaxTrivia trivia) =>
        trivia.IsDirective
        && LeadingDirectives.Any(start => trivia.ToString().StartsWith(start, StringComparison.Ordinal));

    private Change At(int place, string code, string? indent = null) =>
        new(new TextSpan(place, 0), layout.Write(code, place, indent), IsShared: true);
}
