// Scaffolds a rule: its matcher, rewriter, test, benchmark pair and page. CONTRIBUTING.md has the next steps.
#:property PublishAot=false

using System.Text.RegularExpressions;

if (args is not [var id, var family, var name, var title]
    || !Regex.IsMatch($"{id} {family} {name} {title}", """^HR\d{4} [A-Z]\w* [A-Z]\w* [^"\\\n]+$"""))
{
    Console.Error.WriteLine("""Usage: dotnet run new-rule.cs -- HR1006 Collections LinearSearch "Search a set" """);
    return 1;
}

string root = (string)AppContext.GetData("EntryPointFileDirectoryPath")!;
Dictionary<string, string> files = new()
{
    [$"src/Analyzers/Rules/{family}/{id}.{name}.cs"] = "Matcher",
    [$"src/CodeFixes/Rules/{family}/{id}.{name}Rewriter.cs"] = "Rewriter",
    [$"tests/Rules/{family}/{id}.{name}Tests.cs"] = "Tests",
    [$"tests/Benchmarks/Pairs/{id}/Example.Before.cs"] = "Pair",
    [$"docs/rules/{id}.md"] = "Page",
};
if (files.Keys.FirstOrDefault(file => File.Exists(Path.Combine(root, file))) is { } taken)
{
    Console.Error.WriteLine($"{taken} exists already, so nothing was written.");
    return 1;
}

foreach (var (file, template) in files)
{
    string text = File.ReadAllText(Path.Combine(root, "docs", "templates", template + ".txt"))
        .Replace("$Id$", id)
        .Replace("$Family$", family)
        .Replace("$Name$", name)
        .Replace("$Title$", title);
    string path = Path.Combine(root, file);
    Directory.CreateDirectory(Path.GetDirectoryName(path)!);
    File.WriteAllText(path, text);
    Console.WriteLine(file);
}

return 0;
