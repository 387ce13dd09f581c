using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.FlowAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Semantics;

/// <summary>Holds <see cref="EvaluationOrder"/> against the compiler's control flow graph.</summary>
public sealed class EvaluationOrderTests
{
    /// <summary>Each <c>#</c> is an <c>int</c>, for which another shape or a marked call stands.</summary>
    private static readonly string[] Expressions =
    [
        "(# + #)", "(-#)", "(# > 0 ? # : #)", "(# > 0 && # > 0 ? 1 : 0)", "(# > 0 || # > 0 ? 1 : 0)", "(Maybe(#) ?? #)",
        "(box.Maybe ??= #)", "(Next(#)?.Take(#) ?? 0)", "Next(#).Take(#)", "Next(#)[#]", "Next(#).Field", "items[#]",
        "(items[#] = #)", "(items[#] += #)", "items[#]++", "(# switch { 0 => #, _ when # > 0 => #, _ => # })",
        "new int[#].Length", "new[] { #, # }.Length", "new Box(#).Field", "(#, #).Item1", "$\"{#}{#}\".Length",
        "(int)(long)#", "(# is > 0 ? 1 : 0)", "Pair(second: #, first: #)", "items[#..#].Length", "items[^#]",
        "new System.Func<int>(() => #).GetHashCode()",
    ];

    private static readonly string[] Statements =
    [
        "_ = #;", "int a = #, b = #;", "return #;", "if (# > 0) _ = #; else _ = #;", "while (# > 0) _ = #;",
        "for (_ = #; # > 0; _ = #) _ = #;", "foreach (int item in new int[#]) _ = #;", "using (Next(#)) _ = #;",
        "switch (#) { case 0: _ = #; break; }",
    ];

    [Fact]
    public void What_always_runs_lies_once_on_every_path_and_in_order()
    {
        var random = new Random(1);
        int marks = 0, proven = 0;
        string methods = string.Concat(Enumerable.Range(0, 300).Select(number =>
            $"int F{number}(Box box, int[] items) {{ {Statement(number)} return 0; }}\n"));
        var model = Snippet.Model($$"""
            class Box(int size = 0) : System.IDisposable
            {
                public int Field = size;
                public int? Maybe { get; set; }
                public int this[int index] => index;
                public int Take(int value) => value;
                public void Dispose() { }
            }

            class Generated
            {
                static int Mark(int number) => number;
                static int? Maybe(int value) => value;
                static Box Next(int value) => null;
                static int Pair(int first, int second) => first;
                {{methods}}
            }
            """);
        Assert.DoesNotContain(model.GetDiagnostics(), found => found.Severity == DiagnosticSeverity.Error);

        var generated = model.SyntaxTree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>()
            .Where(method => method.Identifier.Text.StartsWith('F'));
        foreach (var body in generated.Select(method => (IMethodBodyOperation)model.GetOperation(method)!))
        {
            var always = body.BlockBody!.Operations[0].PartsThatAlwaysRun().Where(IsMark).Select(mark => mark.Syntax)
                .ToList();
            var graph = ControlFlowGraph.Create(body);
            var inGraph = graph.Blocks.Where(block => IsOnEveryPathOnce(graph, block)).SelectMany(MarksIn);
            Assert.True(always.SequenceEqual(inGraph.Where(always.Contains)), body.Syntax.ToString());
            proven += always.Count;
        }

        Assert.InRange(proven, marks / 5, marks - 1);

        string Statement(int number) => Fill(Statements[number % Statements.Length], 3);

        string Fill(string shape, int depth) => string.Concat(shape.Split('#').Select((text, i) =>
            i == 0 ? text : Operand(depth - 1) + text));

        string Operand(int depth) =>
            depth == 0 ? $"Mark({marks++})" : $"({Fill(Expressions[random.Next(Expressions.Length)], depth)})";
    }

    private static bool IsMark(IOperation operation) => operation is IInvocationOperation { TargetMethod.Name: "Mark" };

    private static IEnumerable<SyntaxNode> MarksIn(BasicBlock block) =>
        block.Operations.Append(block.BranchValue).OfType<IOperation>()
            .SelectMany(step => step.DescendantsAndSelf())
            .Where(IsMark)
            .Select(mark => mark.Syntax);

    private static bool IsOnEveryPathOnce(ControlFlowGraph graph, BasicBlock block) =>
        !Reachable(graph.Blocks[0], avoided: block).Contains(graph.Blocks[^1])
        && !Reachable(block, avoided: null).Contains(block);

    private static HashSet<BasicBlock> Reachable(BasicBlock start, BasicBlock? avoided)
    {
        var reached = new HashSet<BasicBlock>();
        for (var pending = new Stack<BasicBlock>([start]); pending.TryPop(out var block);)
        {
            BasicBlock?[] next = [block.FallThroughSuccessor?.Destination, block.ConditionalSuccessor?.Destination];
            next.OfType<BasicBlock>().Where(other => other != avoided && reached.Add(other)).ToList()
                .ForEach(pending.Push);
        }

        return reached;
    }
}
