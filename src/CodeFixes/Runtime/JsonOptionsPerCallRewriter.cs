using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Runtime;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class JsonOptionsPerCallRewriter() : Rewriter<JsonOptionsPerCall>(new JsonOptionsPerCallAnalyzer(), "Cache the options in a static field")
{
    protected override void Rewrite(JsonOptionsPerCall found, Edit edit)
    {
        string cached = Declare(found, edit);
        if (found.Local is not { } local)
        {
            edit.Replace(found.Creation.Syntax, cached);
            return;
        }

        RemoveRun([local.Syntax.Parent!.Parent!, .. found.Setup.Select(step => step.Statement.Syntax)], edit);
        foreach (var use in Body.Of(local).References(local.Symbol).Where(use => !found.Setup.Any(step => step.Property.Instance == use)))
        {
            edit.Replace(use.Syntax, cached);
        }
    }

    /// <summary>Removes statements on adjacent lines, and the blank line that set them apart.</summary>
    private static void RemoveRun(List<SyntaxNode> statements, Edit edit)
    {
        statements.ForEach(edit.Remove);
        var lines = edit.Layout.Text.Lines;
        var (first, last) = (statements[0], statements[statements.Count - 1]);
        string Line(int number) => number >= 0 && number < lines.Count ? lines[number].ToString().Trim() : "?";
        int below = lines.IndexOf(last.Span.End) + 1;
        if (first != last && Line(below) == "" && Line(lines.IndexOf(first.SpanStart) - 1) is "" or "{" && Line(lines.IndexOf(last.SpanStart) - 1) != "" && Line(below - 1) == last.ToString())
        {
            edit.Replace(lines[below].SpanIncludingLineBreak, "");
        }
    }

    /// <summary>Adds the field, and returns how the site refers to it.</summary>
    private static string Declare(JsonOptionsPerCall found, Edit edit)
    {
        var home = found.Home!;
        string type = edit.Type(JsonSettings.OptionsType, found.Creation.Syntax), value = Value(found, type, edit);
        string purpose = $"{home.Key()} {value}";
        if (found.NeedsHolder)
        {
            string holder = edit.MemberName(home.Type, purpose, Names(found));
            edit.AddToHome(home, edit.Block($"private static class {holder}", $"public static readonly {type} Instance = {value};"));
            return $"{holder}.Instance";
        }

        string prefix = FieldPrefix(home.Type);
        string name = edit.MemberName(home.Type, purpose, Names(found).Select(wish => prefix.Length == 0 ? wish : prefix + Naming.Camel(wish)));
        string field = $"private static readonly {type} {name} = {value};";
        if (home.Declaration is null)
        {
            edit.AddToHome(home, field);
        }
        else
        {
            edit.AddFirstMember(home.Declaration, field);
        }

        return name;
    }

    private static string Value(JsonOptionsPerCall found, string type, Edit edit)
    {
        var creation = (BaseObjectCreationExpressionSyntax)found.Creation.Syntax;
        if (found.Setup.Count == 0)
        {
            return edit.Text(creation);
        }

        var converters = found.Setup.Where(step => step.AddsConverter).Select(step => edit.Text(step.Value)).ToList();
        var members = (creation.Initializer?.Expressions.Select(member => edit.Text(member)) ?? [])
            .Concat(found.Setup.Where(step => !step.AddsConverter).Select(step => $"{step.Property.Property.Name} = {edit.Text(((AssignmentExpressionSyntax)step.Property.Parent!.Syntax).Right)}"))
            .Concat(converters.Count == 0 ? [] : [$"Converters = {{ {string.Join(", ", converters)} }}"]);
        string arguments = creation.ArgumentList is { } list && (list.Arguments.Any() || creation is ImplicitObjectCreationExpressionSyntax) ? edit.Text(list) : "";
        return edit.Block((creation is ImplicitObjectCreationExpressionSyntax ? "new" : $"new {type}") + arguments, string.Join(",\n", members));
    }

    /// <summary>After what the options do, since several methods may share them, and then after the method.</summary>
    private static IEnumerable<string> Names(JsonOptionsPerCall found)
    {
        var words = found.Creation.Descendants().Concat(found.Setup.SelectMany(step => step.Statement.Descendants())).OfType<IMemberReferenceOperation>()
            .Select(member => (member.Member.Name, ((member.Parent as ISimpleAssignmentOperation)?.Value.ConstantValue.Value as bool?) ?? true) switch
            {
                ("WriteIndented", var isOn) => isOn ? "Indented" : "Compact",
                ("PropertyNameCaseInsensitive", true) => "CaseInsensitive",
                ("AllowTrailingCommas", true) => "Lenient",
                ("Web" or "CamelCase", _) => member.Member.Name,
                ("SnakeCaseLower" or "SnakeCaseUpper", _) => "SnakeCase",
                _ => "",
            })
            .Where(word => word.Length > 0).Distinct().Take(2);
        return [$"{string.Concat(words)}JsonOptions", $"{HomeEdits.MemberAround(found.Creation.Syntax)}JsonOptions"];
    }

    /// <summary>How the type's other private static fields start.</summary>
    private static string FieldPrefix(INamedTypeSymbol type) =>
        type.GetMembers().OfType<IFieldSymbol>().FirstOrDefault(field => field is { IsStatic: true, IsConst: false, IsImplicitlyDeclared: false, DeclaredAccessibility: Accessibility.Private })?.Name is { } name
            ? name.StartsWith("s_", StringComparison.Ordinal) ? "s_" : name.StartsWith("_", StringComparison.Ordinal) ? "_" : ""
            : "";
}
