using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Analysis;

public sealed class EffectsTests
{
    [Theory]
    [InlineData("n", "", "Call();", false)]
    [InlineData("n", "", "(n, _) = (1, 2);", true)]
    [InlineData("n", "Action bump = () => n++;", "Call();", true)]
    [InlineData("n", "ref int alias = ref n;", "alias = 1;", true)]
    [InlineData("n", "Span<int> view = new(ref n);", "view[0] = 1;", true)]
    [InlineData("point.X", "", "point.Move();", true)]
    [InlineData("_open", "", "Call();", true)]
    [InlineData("_open", "", "other._open = 1;", true)]
    [InlineData("_open", "", "byRef = 1;", true)]
    [InlineData("_open", "", "a[0] = Math.Max(n, text.Length);", false)]
    [InlineData("_setOnce", "", "Call();", false)]
    [InlineData("s_setOnce", "", "Call();", false)]
    [InlineData("s_perInstance", "", "Call();", true)]
    [InlineData("Auto", "", "Call();", false)]
    [InlineData("Forwarded", "", "_open++;", true)]
    [InlineData("Virtual", "", "n++;", true)]
    [InlineData("a[0]", "", "b[1] = 1;", true)]
    [InlineData("a[0]", "var fresh = new int[1];", "fresh[0] = 1;", false)]
    [InlineData("a[0]", "var doubles = (double[])thing;", "doubles[0] = 1;", false)]
    [InlineData("a[0]", "var unsigned = (uint[])thing;", "unsigned[0] = 1;", true)]
    [InlineData("a[0]", "", "_ = $\"{thing}\";", true)]
    [InlineData("a[0]", "", "_ = $\"{n} {text}\";", false)]
    [InlineData("own[0]", "var own = new int[1];", "Call();", false)]
    [InlineData("own[0]", "var own = new int[1]; thing = own;", "Call();", true)]
    [InlineData("n", "", "if (text == \"\") { n++; return; }", false)]
    [InlineData("n", "", "\n#if OTHER\nn++;\n#endif\n", true)]
    [InlineData("a[0]", "", "{\n#if OTHER\nb[0]++;\n#endif\n}", true)]
    [InlineData("n", "", "try { n++; throw new Exception(); } catch { }", true)]
    public async Task Tells_whether_a_step_may_change_a_value(string value, string setup, string step, bool changes)
    {
        var marks = await MarksAsync($"{setup} Mark({value}); {step} Mark({value});");
        Assert.Equal(changes, !Paths.IsUnchanged(marks[0], marks[0], marks[1]));
    }

    [Theory]
    [InlineData("Mark(text);", false)]
    [InlineData("if (text == null) return; Mark(text);", true)]
    [InlineData("if (!string.IsNullOrEmpty(text)) Mark(text);", true)]
    [InlineData("if (text is null || n > 0) Mark(text);", false)]
    [InlineData("n = text.Length; Mark(text);", true)]
    [InlineData("n = n > 0 ? text.Length : 0; Mark(text);", false)]
    [InlineData("n = text.Length; text = thing as string; Mark(text);", false)]
    [InlineData("ArgumentNullException.ThrowIfNull(text); while (n-- > 0) { Mark(text); text = null; }", false)]
    [InlineData("System.Diagnostics.Debug.Assert(text.Length > 0); Mark(text);", false)]
    [InlineData("if (thing is string found) Mark(found);", true)]
    public async Task Tells_whether_a_value_cannot_be_null(string code, bool isNotNull) => Assert.Equal(isNotNull, Nullness.IsNotNull((await MarksAsync(code))[0]));

    /// <summary>The operands of each <c>Mark</c>, which is written as a discard so that it has no effect of its own.</summary>
    private static async Task<List<IOperation>> MarksAsync(string code)
    {
        var document = Workspaces.Load($$"""
            public class Fixture
            {
                public struct Point { public int X; public void Move() => X++; }
                public int _open;
                private int _setOnce;
                private static int s_setOnce = 1, s_perInstance;
                public Fixture() => _setOnce = s_perInstance = 1;
                public int Auto { get; }
                public int Forwarded => _open;
                public virtual int Virtual { get; }
                static void Call() { }
                void M(int n, string text, int[] a, int[] b, ref int byRef, Point point, Fixture other, object thing) { {{code.Replace("Mark(", "_ = /*mark*/(")}} }
            }
            """).Projects.Single().Documents.Single();
        var model = (await document.GetSemanticModelAsync())!;
        Assert.DoesNotContain(model.GetDiagnostics(), found => found.Severity == DiagnosticSeverity.Error);
        return [.. model.SyntaxTree.GetRoot().DescendantNodes().OfType<AssignmentExpressionSyntax>()
            .Where(mark => mark.OperatorToken.TrailingTrivia.ToString().Contains("mark"))
            .Select(mark => ((ISimpleAssignmentOperation)model.GetOperation(mark)!).Value)];
    }
}
