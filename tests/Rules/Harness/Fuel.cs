using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Harness;

/// <summary>Bounds the iterations of one call, since a varied fixture may loop for ever.</summary>
internal static class Fuel
{
    private const int Iterations = 200_000;

    private static readonly string Source = $$"""
        public static class Fuel
        {
            public static int Left = {{Iterations}};
            public static void Burn() { if (--Left < 0) throw new System.TimeoutException(); }
        }
        """;

    public static Compilation AddTo(Compilation compilation)
    {
        var options = (CSharpParseOptions)compilation.SyntaxTrees.First().Options;
        foreach (var tree in compilation.SyntaxTrees.Where(tree => !tree.FilePath.EndsWith(".g.cs")).ToList())
        {
            var root = tree.GetRoot();
            var bounded = root.ReplaceNodes(
                root.DescendantNodes().OfType<StatementSyntax>().Where(MayRepeat),
                (_, body) => SyntaxFactory.Block(SyntaxFactory.ParseStatement("global::Fuel.Burn();"), body));
            compilation = compilation.ReplaceSyntaxTree(tree, tree.WithRootAndOptions(bounded, options));
        }

        return compilation.AddSyntaxTrees(CSharpSyntaxTree.ParseText(Source, options));
    }

    /// <returns>False if the last call ran out.</returns>
    public static bool Refill(Assembly assembly)
    {
        var left = assembly.GetType("Fuel")!.GetField("Left")!;
        bool wasEnough = (int)left.GetValue(null)! >= 0;
        left.SetValue(null, Iterations);
        return wasEnough;
    }

    private static bool MayRepeat(StatementSyntax statement) =>
        statement is GotoStatementSyntax
        || statement.Parent is ForStatementSyntax or WhileStatementSyntax or DoStatementSyntax
            or CommonForEachStatementSyntax;
}
