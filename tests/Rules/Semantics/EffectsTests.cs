using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Semantics;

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
    [InlineData("own[0]", "var own = new List<int> { 1, 2 };", "Call();", false)]
    [InlineData("own[0]", "var own = new List<int> { 1, 2 };", "own.Sort();", true)]
    [InlineData("own[0]", "IList<int> own = new List<int> { 1, 2 };", "own.Insert(0, 3);", true)]
    [InlineData("own[0]", "var own = new int[1];", "own.SetValue(1, 0);", true)]
    [InlineData("own.Length", "var own = new StringBuilder();", "own.Length = 3;", true)]
    [InlineData("own.Length", "var own = new StringBuilder(); thing = own.Append(1);", "Call();", true)]
    [InlineData("keys.Count", "var own = new Dictionary<int, int>(); var keys = own.Keys;", "own[1] = 1;", true)]
    [InlineData("list[0]", "var list = (List<int>)thing;", "span[0] = 1;", true)]
    [InlineData("list.Count", "var list = (List<int>)thing;", "span[0] = 1;", false)]
    [InlineData("list[0]", "var list = (List<int>)thing;", "a[0] = 1;", false)]
    [InlineData("list[0]", "var list = (IList<int>)thing;", "a[0] = 1;", true)]
    [InlineData(
        "map.Count",
        "var map = new System.Collections.Concurrent.ConcurrentDictionary<int, int>();",
        "",
        true)]
    [InlineData("_open", "", "span[0] = 1;", true)]
    [InlineData("_open", "Span<int> own = stackalloc int[1];", "own[0] = 1;", false)]
    [InlineData("_hidden", "_hidden++;", "span[0] = 1;", false)]
    [InlineData("_lent", "thing = new Span<int>(ref _lent).Length;", "span[0] = 1;", true)]
    [InlineData("union.Whole", "", "union.Low = 1;", true)]
    [InlineData("union.Whole", "", "Call();", true)]
    [InlineData("n", "", "_ = n.Next;", true)]
    [InlineData("point.X", "", "foreach (int item in point) { }", true)]
    [InlineData("point.X", "", "a = [.. point];", true)]
    [InlineData("text.ToLower()", "", "Call();", true)]
    [InlineData("text + n", "", "Call();", true)]
    [InlineData("text.ToLowerInvariant()", "", "Call();", false)]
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
    [InlineData("while ((text = Console.ReadLine()) != null) Mark(text);", true)]
    [InlineData("foreach (string piece in text.Split(',')) Mark(piece);", true)]
    [InlineData("var pieces = text.Split(','); pieces[0] = null; Mark(pieces[0]);", false)]
    [InlineData("Mark(Encoding.UTF8.GetString([]));", true)]
    [InlineData("Mark(((Encoding)thing).GetString([]));", false)]
    [InlineData("Mark(default(System.Text.Json.JsonElement).GetString());", false)]
    [InlineData("switch (text.Length) { case 1: text += n; break; } Mark(text);", true)]
    [InlineData("if (n > 0) text += n; Mark(text);", false)]
    [InlineData("_ = text.IsBlank; Mark(text);", false)]
    [InlineData("thing = new Func<bool>(text.Any); Mark(text);", false)]
    [InlineData("foreach (int item in other) Mark(other);", false)]
    [InlineData("other.Trace(); Mark(other);", false)]
    [InlineData("if (text == null) {\n#if NET\nreturn;\n#endif\n} Mark(text);", false)]
    public async Task Tells_whether_a_value_cannot_be_null(string code, bool isNotNull) =>
        Assert.Equal(isNotNull, Nullness.IsNotNull((await MarksAsync(code))[0]));

    /// <summary>The operands of each <c>Mark</c>, which is written as a discard and so has no effect.</summary>
    private static async Task<List<IOperation>> MarksAsync(string code)
    {
        var document = Workspaces.Load($$"""
            public struct Point
            {
                public int X;
                public void Move() => X++;
                public IEnumerator<int> GetEnumerator() => new List<int> { X++ }.GetEnumerator();
            }

            [System.Runtime.InteropServices.StructLayout(System.Runtime.InteropServices.LayoutKind.Explicit)]
            public class Union
            {
                [System.Runtime.InteropServices.FieldOffset(0)] public readonly int Whole;
                [System.Runtime.InteropServices.FieldOffset(0)] public byte Low;
            }

            public static class Extras
            {
                extension(ref int counter) { public int Next => ++counter; }
                extension(string text) { public bool IsBlank => text is null or ""; }
                public static IEnumerator<int> GetEnumerator(this Fixture nothing) { yield return 1; }
            }

            public class Fixture
            {
                public int _open;
                private int _setOnce, _hidden, _lent;
                private static int s_setOnce = 1, s_perInstance;
                public Fixture() => _setOnce = s_perInstance = 1;
                public int Auto { get; }
                public int Forwarded => _open;
                public virtual int Virtual { get; }
                [System.Diagnostics.Conditional("NEVER")] void Trace() { }
                static void Call() { }

                void M(
                    int n, string text, int[] a, int[] b, ref int byRef, Span<int> span,
                    Point point, Union union, Fixture other, object thing)
                {
                    {{code.Replace("Mark(", "_ = /*mark*/(")}}
                }
            }
            """).Projects.Single().Documents.Single();
        var model = (await document.GetSemanticModelAsync())!;
        Assert.DoesNotContain(model.GetDiagnostics(), found => found.Severity == DiagnosticSeverity.Error);
        return [.. model.SyntaxTree.GetRoot().DescendantNodes().OfType<AssignmentExpressionSyntax>()
            .Where(mark => mark.OperatorToken.TrailingTrivia.ToString().Contains("mark"))
            .Select(mark => ((ISimpleAssignmentOperation)model.GetOperation(mark)!).Value)];
    }
}
