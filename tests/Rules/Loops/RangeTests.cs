using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Loops;

public sealed class RangeTests
{
    [Theory]
    [InlineData(true, "for (int i = 0; i < a.Length; i++) a[i]++;")]
    [InlineData(true, "for (int i = a.Length - 1; i > 0; i--) a[i - 1]++;")]
    [InlineData(true, "for (int i = 0; i != a.Length; i++) a[i]++;")]
    [InlineData(true, "var t = new int[n + 1]; for (int i = 0; i < n; i++) t[i + 1]++;")]
    [InlineData(true, "int k = Math.Min(n, a.Length); int i = 0; while (i < k) { a[i]++; i++; }")]
    [InlineData(true, "if (n < 0 || m < 0 || n > a.Length - m) return; for (int i = 0; i < n; i++) a[m + i]++;")]
    [InlineData(true, "for (int i = 0; i < a.Length / 2; i++) a[2 * i + 1]++;")]
    [InlineData(true, "if ((uint)n < (uint)a.Length) a[n]++;")]
    [InlineData(true, "var t = new int[256]; t[n & 255]++;")]
    [InlineData(true, "var t = new int[9]; if (n is >= 0 and < 9) t[n]++;")]
    [InlineData(true, "var t = new int[9]; if (n is < 0 or > 8) return; t[n]++;")]
    [InlineData(true, "if (n < 0 || m < 0 || (long)n + m >= a.Length) return; a[n + m]++;")]
    [InlineData(true, "ThrowIfNegative(n); ThrowIfGreaterThanOrEqual(n, a.Length); a[n]++;")]
    [InlineData(true, "ThrowIfGreaterThanOrEqual(other: (uint)a.Length, value: (uint)n); a[n]++;")]
    [InlineData(true, "ThrowIfZero(a.Length); a[0]++;")]
    [InlineData(true, "if (n < 0 || n >= a.Length) Fail(); a[n]++;")]
    [InlineData(false, "var t = new int[9]; if (n is < 0 and > -5 or > 8) return; t[n]++;")]
    [InlineData(false, "if (n < 0 || m < 0 || (long)(n + m) >= a.Length) return; a[n + m]++;")]
    [InlineData(false, "ThrowIfNegative(n); ThrowIfGreaterThan(n, a.Length); a[n]++;")]
    [InlineData(false, "ThrowIfNegative(n); ThrowIfGreaterThanOrEqual(n, a.Length); n += m; a[n]++;")]
    [InlineData(false, "ThrowIfNegative(n); if (m > 0) ThrowIfGreaterThanOrEqual(n, a.Length); a[n]++;")]
    [InlineData(false, "if (n < 0 || n >= a.Length) MayFail(m); a[n]++;")]
    [InlineData(false, "if (n < 0 || n >= a.Length) FailInDebug(); a[n]++;")]
    [InlineData(false, "Span<int> s = unset; s[0]++;")]
    [InlineData(false, "for (int i = 0; i <= a.Length; i++) a[i]++;")]
    [InlineData(false, "for (int i = n; i < a.Length; i++) a[i]++;")]
    [InlineData(false, "for (int i = 1; i != a.Length; i++) a[i]++;")]
    [InlineData(false, "for (int i = 0; i < a.Length; i += 100) a[i]++;")]
    [InlineData(false, "for (int i = 0; i < a.Length; i++) { i += n; a[i]++; }")]
    [InlineData(false, "for (int i = 0; i < a.Length; i++) { a = new int[n]; a[i]++; }")]
    [InlineData(false, "if (n < 0 || m < 0 || n + m > a.Length) return; for (int i = 0; i < n; i++) a[m + i]++;")]
    [InlineData(false, "if (n > a.Length) return; for (int i = 0; i < n - 1; i++) a[i]++;")]
    [InlineData(false, "var t = new int[n]; n++; for (int i = 0; i < n; i++) t[i]++;")]
    [InlineData(false, "int i = 0; void Move() => i = n; while (i < a.Length) { Move(); a[i]++; i++; }")]
    [InlineData(false, "var t = new int[256]; t[n % 256]++;")]
    [InlineData(false, "for (int j = 0; j < g.GetLength(1); j++) if (g.GetLength(0) > 0) g[0, j]++;")]
    public async Task Proves_an_index_only_if_nothing_can_wrap_or_change(bool expected, string statements)
    {
        string source = $$"""
            using System;
            using static System.ArgumentOutOfRangeException;

            public static class Fixture
            {
                private static int[] unset;

                public static void F(int[] a, int[,] g, int n, int m) { {{statements}} }

                public static void Set() => unset = new int[9];

                private static void Fail() => throw new ArgumentException();

                [System.Diagnostics.CodeAnalysis.DoesNotReturn]
                private static void MayFail(int n) => ThrowIfZero(n);

                [System.Diagnostics.Conditional("DEBUG")]
                private static void FailInDebug() => throw new ArgumentException();
            }
            """;
        Assert.Equal(expected, await IsInRangeAsync(source));
    }

    [Theory]
    [InlineData(true, "void G(int n) => Walk(new int[n], n);")]
    [InlineData(true, "void G(int[] b) { Walk(b, b.Length); Walk(count: 4, cells: new int[8]); }")]
    [InlineData(true, "void G(int[] b, int n) { if (n <= b.Length) Walk(b, n); }")]
    [InlineData(true, "void G(int[] b, int n) { if (n <= b.Length) H(n, b); } void H(int k, int[] c) => Walk(c, k);")]
    [InlineData(true, "void G(int[] b) { Walk(b, b.Length); Walk(b); } void Walk(int[] other) { }")]
    [InlineData(false, "")]
    [InlineData(false, "void G(int[] b, int n) { Walk(b, b.Length); Walk(b, n); }")]
    [InlineData(false, "void G(int[] b) => Walk(b, b.Length + 1);")]
    [InlineData(false, "void G(int[] b, int[] c) => Walk(b, (b = c).Length);")]
    [InlineData(false, "void G(int[] b, int[] c) => Walk(count: b.Length, cells: b = c);")]
    [InlineData(false, "void G(int n) => Walk(new int[n++], n);")]
    [InlineData(false, "Action<int[], int> G(int[] b) { Walk(b, b.Length); return Walk; }")]
    [InlineData(false, "void G(int[] b, dynamic n) { Walk(b, b.Length); Walk(b, n); }")]
    [InlineData(false, "object G(int[] b) { Walk(b, b.Length); return GetType().GetMethod(\"Walk\", Hidden); }")]
    [InlineData(false, "void G(int[] b, dynamic self) { Walk(b, b.Length); self.Walk(b, 9); }")]
    [InlineData(false, "object G(int[] b) { Walk(b, b.Length); return GetType().GetMethods(Hidden); }")]
    [InlineData(false, "object G(int[] b) { Walk(b, 0); return Delegate.CreateDelegate(null, this, \"Walk\"); }")]
    [InlineData(false, "void G(int[] b) { Walk(b, b.Length); }\n#if OTHER\nvoid H() => Walk(null, 9);\n#endif")]
    [InlineData(false, "#if A\nconst int N = 1;\n#else\nconst int N = 9;\n#endif\nvoid G() => Walk(new int[N], 9);")]
    [InlineData(false, "void G(int[] b) => Walk(b, b.Length);", "internal")]
    [InlineData(false, "void G(int[] b) => Walk(b, b.Length);", "private", "count++;")]
    [InlineData(false, "void G(int[] b) => Walk(b, b.Length);", "private", "if (count < 9) Walk(cells, count + 1);")]
    public async Task Proves_an_index_only_if_every_caller_does(
        bool expected, string callers, string access = "private", string first = "")
    {
        string source = $$"""
            using System;
            using System.Reflection;

            public class Fixture
            {
                const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance;

            {{callers.Replace("void G", "public void G")}}

                {{access}} void Walk(int[] cells, int count) { {{first}} for (int i = 0; i < count; i++) cells[i]++; }
            }
            """;
        Assert.Equal(expected, await IsInRangeAsync(source));
    }

    [Theory]
    [InlineData(true, "public C(int n) { size = n; cells = new int[n]; }")]
    [InlineData(true, "public C(int n) { size = n; cells = new int[size]; Walk(); }")]
    [InlineData(true, "public C(int n) => (size, cells) = (n, new int[n]); public C() : this(9) { }")]
    [InlineData(true, "public C(int[] given) { cells = given ?? throw new Exception(); size = cells.Length; }")]
    [InlineData(true, "public C(int[] given, int n) { if (n > given.Length) throw null; cells = given; size = n; }")]
    [InlineData(false, "public C(int[] given, int n) { cells = given; size = n; }")]
    [InlineData(false, "public C(int n) { size = n; cells = new int[n]; } public C() { size = 9; cells = []; }")]
    [InlineData(false, "public C(int n) { size = n; n--; cells = new int[n]; }")]
    [InlineData(false, "public C(int n) { cells = new int[size]; size = n; }")]
    [InlineData(false, "public C(int n) { cells = new int[n]; size = n; size++; }")]
    [InlineData(false, "public C(int n) { size = n; Walk(); cells = new int[n]; }")]
    [InlineData(false, "public C(int n) { size = n; Late(); cells = new int[n]; void Late() => Walk(); }")]
    [InlineData(false, "public C(int n) { size = n; if (n > 9) return; cells = new int[n]; }")]
    [InlineData(false, "public C(int n) { size = n; cells = new int[n]; } public int Size { init => size = value; }")]
    [InlineData(false, "public C(int n) { size = n; cells = new int[n]; } ~C() => Walk();")]
    [InlineData(false, "public C(int n) { size = n; cells = new int[n]; }\n#if OTHER\npublic C() { }\n#endif")]
    public async Task Proves_an_index_only_if_every_constructor_does(bool expected, string constructors)
    {
        string source = $$"""
            using System;

            public sealed class C
            {
                private readonly int[] cells;
                private readonly int size;

            {{constructors}}

                public void Walk() { for (int i = 0; i < size; i++) cells[i]++; }
            }
            """;
        Assert.Equal(expected, await IsInRangeAsync(source));
    }

    [Theory]
    [InlineData(true, "class C(int size) { readonly int[] cells = new int[size];")]
    [InlineData(false, "public class C(int size) { readonly int[] cells = new int[size];")]
    [InlineData(true, "class C(int n) { int[] cells { get; } = new int[n]; int size { get; } = n;")]
    [InlineData(false, "class C(int size) { readonly int[] cells = new int[size]; public void Grow() => size++;")]
    [InlineData(false, "class C(int n) { readonly int[] cells = new int[n]; public int size = n;")]
    [InlineData(false, "record C(int n) { readonly int[] cells = new int[n]; readonly int size = n;")]
    public async Task Follows_a_field_through_a_caller_to_its_initializer(bool expected, string start)
    {
        string source = $$"""
            using System;

            {{start}}
                public void Run() => Walk(size);

                private void Walk(int count) { for (int i = 0; i < count; i++) cells[i]++; }
            }
            """;
        Assert.Equal(expected, await IsInRangeAsync(source));
    }

    /// <summary>Asks about the only element access in a file.</summary>
    private static async Task<bool> IsInRangeAsync(string source)
    {
        var model = await Models.OfAsync(source);
        var access = model.SyntaxTree.GetRoot().DescendantNodes().OfType<ElementAccessExpressionSyntax>().Single();
        return Element.Of(model.GetOperation(access))!.IsInRange();
    }
}
