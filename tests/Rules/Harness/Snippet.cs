using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Harness;

public static class Snippet
{
    /// <summary>The semantic model of one whole file, for the tests of a single analysis.</summary>
    public static SemanticModel Model(string source)
    {
        var tree = CSharpSyntaxTree.ParseText(source);
        var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary);
        return CSharpCompilation.Create("Snippet", [tree], Workspaces.ReferencesOf("net10.0"), options)
            .GetSemanticModel(tree);
    }
}
