using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Harness;

/// <summary>
/// Bounds one call, since a varied fixture may loop for ever. Iterations alone are no bound: a loop that grows a string
/// copies tens of gigabytes within them.
/// </summary>
internal sealed class Fuel
{
    private const int Iterations = 200_000;
    private const long Bytes = 64 << 20;
    private const string Source = "public static class Fuel { public static System.Action Burn; }";

    private readonly Thread _caller = Thread.CurrentThread;
    private int _iterationsLeft;
    private long _allocationLimit;
    private bool _ranOut;

    /// <param name="assembly">Compiled with <see cref="AddTo"/>, and to be called on this thread.</param>
    public Fuel(Assembly assembly)
    {
        assembly.GetType("Fuel")!.GetField("Burn")!.SetValue(null, (Action)Burn);
        Refill();
    }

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
    public bool Refill()
    {
        bool wasEnough = !_ranOut;
        (_ranOut, _iterationsLeft) = (false, Iterations);
        _allocationLimit = GC.GetAllocatedBytesForCurrentThread() + Bytes;
        return wasEnough;
    }

    private static bool MayRepeat(StatementSyntax statement) =>
        statement is GotoStatementSyntax
        || statement.Parent is ForStatementSyntax or WhileStatementSyntax or DoStatementSyntax
            or CommonForEachStatementSyntax;

    private void Burn()
    {
        _ranOut |= --_iterationsLeft < 0
            || (Thread.CurrentThread == _caller && GC.GetAllocatedBytesForCurrentThread() > _allocationLimit);
        if (_ranOut)
        {
            throw new TimeoutException();
        }
    }
}
