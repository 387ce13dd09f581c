using Headroom.Analyzers.Semantics;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Semantics;

public sealed class LifetimeTests
{
    [Theory]
    [InlineData("n += list.Count + list[0] + list.Where(x => x > 0).Sum();", "read, stays")]
    [InlineData("n += Total(list) + (list?.Count ?? 0) + string.Join(',', list).Length;", "read, stays")]
    [InlineData("n += all.Where(x => list.Contains(x)).Count(); all = [.. list];", "read, stays")]
    [InlineData("Same(list).Sort();", "written, stays")]
    [InlineData("((IList<int>)list)[0]++;", "written, stays")]
    [InlineData("all = all.Concat(list); n += all.Count();", "read, outlives")]
    [InlineData("all = all.Where(x => list.Contains(x));", "read, outlives")]
    [InlineData("all = Later(list);", "read, outlives")]
    [InlineData("new List<Func<int>>().Add(() => list.Count);", "read, outlives")]
    [InlineData("return list;", "escapes")]
    [InlineData("kept = list;", "escapes")]
    [InlineData("Enumerable.Repeat(list, 2).ToList();", "escapes")]
    [InlineData("n += list.GetHashCode();", "escapes")]
    [InlineData("n += list.Capacity;", "escapes")]
    public void Follows_a_list(string code, string expected)
    {
        var (loop, context) = LoopWith(code);
        var lifetime = Lifetime.Of(loop.Descendants().OfType<IObjectCreationOperation>().First(), context);
        string reach = lifetime.StaysWithin(loop.Body) ? "stays" : "outlives";
        Assert.Equal(expected, lifetime.Escapes ? "escapes" : $"{(lifetime.IsOnlyRead ? "read" : "written")}, {reach}");
    }

    [Theory]
    [InlineData("list.Add(1); if (n > 0) list.Add(2); else list.Add(3);", 2, 2)]
    [InlineData("if (n > 0) list.Add(1);", 1, null)]
    [InlineData("switch (n) { case 1: list.Add(1); break; default: list.Add(1); list.Add(2); break; }", 2, null)]
    [InlineData("for (int i = -1; i <= 1; i++) foreach (int step in Steps) list.Add(step);", 6, null)]
    [InlineData("for (int i = 0; i < 4; i++) { list.Add(i); if (n == 0) i--; }", null, null)]
    [InlineData("for (int i = n; i <= n + 1; i++) list.Add(i);", null, null)]
    [InlineData("for (int i = 1; i != 0; i++) list.Add(i);", null, null)]
    [InlineData("again: list.Add(1); if (n-- > 0) goto again;", null, null)]
    [InlineData("Action add = () => list.Add(1);", null, null)]
    public void Counts_the_adds(string code, int? most, int? exactly)
    {
        var body = LoopWith(code).Loop.Body;
        var count = new AddCount(body.Descendants().OfType<IInvocationOperation>());
        Assert.Equal((most, exactly), (count.AtMost(body), count.Exactly(body)));
    }

    private static (ILoopOperation Loop, RuleContext Context) LoopWith(string code)
    {
        var model = Snippet.Model($$"""
            using System;
            using System.Collections.Generic;
            using System.Linq;
            public class C
            {
                static readonly int[] Steps = [1, 2];
                object kept;
                public object F(int n, IEnumerable<int> all)
                {
                    while (n < 9) { var list = new List<int>(); {{code}} }
                    return null;
                }
                static int Total(IEnumerable<int> items) => items.Sum();
                static List<int> Same(List<int> items) => items;
                static IEnumerable<int> Later(List<int> items) { yield return items[0]; }
            }
            """);
        var loop = model.SyntaxTree.GetRoot().DescendantNodes().OfType<WhileStatementSyntax>().First();
        var project = ProjectContext.For(model.Compilation, new AnalyzerOptions([]));
        return ((ILoopOperation)model.GetOperation(loop)!, new RuleContext(project, default));
    }
}
