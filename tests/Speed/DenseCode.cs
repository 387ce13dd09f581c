using System.Text.RegularExpressions;

namespace Headroom.Speed;

/// <summary>Code in which nearly every method has a finding, made from the "before" of each benchmark.</summary>
internal static partial class DenseCode
{
    public const string Usings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Threading;
        global using System.Threading.Tasks;

        """;

    private static readonly string Pairs = Path.Combine(Folders.Repository, "tests", "Benchmarks", "Pairs");

    public static IEnumerable<string> Rules =>
        Directory.GetDirectories(Pairs, "HR*").Select(folder => Path.GetFileName(folder)).Order();

    /// <summary>What the benchmarks' code needs to compile.</summary>
    public static string[] Support => [Usings, .. Directory.GetFiles(Pairs, "*.cs").Select(File.ReadAllText)];

    /// <summary>Each "before" of the rules, as a namespace block that can share a file with others.</summary>
    public static IEnumerable<string> Blocks(IEnumerable<string> rules, int copies) =>
        from copy in Enumerable.Range(0, copies)
        from rule in rules
        from file in Directory.GetFiles(Path.Combine(Pairs, rule), "*.Before.cs", SearchOption.AllDirectories).Order()
        let text = File.ReadAllText(file)
        let header = Namespace().Match(text)
        select $"namespace {header.Groups[1]}{copy}\n{{\n{text.Remove(header.Index, header.Length)}}}\n";

    /// <summary>Writes a project of all rules' code, and gives its path.</summary>
    public static string WriteProject(string folder, int copies)
    {
        foreach (var (number, text) in Support.Concat(Blocks(Rules, copies)).Index())
        {
            File.WriteAllText(Path.Combine(folder, $"File{number}.cs"), text);
        }

        string project = Path.Combine(folder, "Dense.csproj");
        File.WriteAllText(project, """
            <Project Sdk="Microsoft.NET.Sdk">
              <PropertyGroup>
                <TargetFramework>net10.0</TargetFramework>
                <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
                <Nullable>enable</Nullable>
              </PropertyGroup>
            </Project>
            """);
        return project;
    }

    [GeneratedRegex(@"^namespace ([\w.]+);\n", RegexOptions.Multiline)]
    private static partial Regex Namespace();
}
