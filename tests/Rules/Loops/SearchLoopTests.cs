namespace Headroom.Tests.Loops;

public sealed class SearchLoopTests() : SweepTests("HR4003")
{
    [Fact]
    public Task Returns_the_result_of_one_call() => FixesEach(
        ("int F(ReadOnlySpan<byte> s, byte v) { for (int i = 0; i < s.Length; i++) if (s[i] == v) return i; return -1; }", "{ return s.IndexOf(v); }"),
        ("bool F(int[] a, int v) { foreach (var x in a) { if (x == v) return true; } return false; }", "return Array.IndexOf(a, v) >= 0;"),
        ("bool F(string t) { foreach (char c in t) if (c == ',') return true; return false; }", "return t.Contains(',');"),
        ("bool F(byte[] a) { for (int i = 0; i < a.Length; i++) if (a[i] != 0) return false; return true; }", "return !a.AsSpan(0, a.Length).ContainsAnyExcept((byte)0);"),
        ("int F(long[] a, int v) { for (int i = a.Length - 1; i >= 0; i--) if (a[i] == v) return i; return -1; }", "return Array.LastIndexOf(a, v);"),
        ("int F(string t, int at) { for (int i = at; i < t.Length; i++) if (t[i] == '\\n') return i; return -1; }", "return at < t.Length ? t.IndexOf('\\n', at) : -1;"),
        ("bool F(Span<bool> s) { foreach (bool seen in s) if (!seen) return false; return true; }", "return !s.Contains(false);"),
        ("int F(DayOfWeek[] a) { for (int i = 0; i < a.Length; i++) if (a[i] == DayOfWeek.Monday) return i; return -1; }", "Array.IndexOf(a, DayOfWeek.Monday)"));

    [Fact]
    public Task Looks_for_several_values_and_ranges() => FixesEach(
        ("int F(ReadOnlySpan<char> s) { for (int i = 0; i < s.Length; i++) { char c = s[i]; if (c == ' ' || c == '\\n') return i; } return -1; }", "s.IndexOfAny(' ', '\\n')"),
        ("int F(ReadOnlySpan<char> s) { for (int i = 0; i < s.Length; i++) if (s[i] is 'a' or 'b' or '\"' or ' ') return i; return -1; }", "s.IndexOfAny(\"ab\\\" \")"),
        ("bool F(ReadOnlySpan<char> s) { foreach (char c in s) if (c < '0' || c > '9') return false; return true; }", "!s.ContainsAnyExceptInRange('0', '9')"),
        ("bool F(ReadOnlySpan<char> s) { foreach (char c in s) if (char.IsAsciiLetterLower(c)) return true; return false; }", "s.ContainsAnyInRange('a', 'z')"),
        ("int F(ReadOnlySpan<char> t) { for (int i = 0; i < t.Length; i++) if ((uint)(t[i] - 'a') >= 26) return i; return -1; }", "t.IndexOfAnyExceptInRange('a', 'z')"),
        ("int F(Span<sbyte> s) { for (int i = 0; i < s.Length; i++) if (s[i] < 0) return i; return -1; }", "s.IndexOfAnyExceptInRange((sbyte)0, sbyte.MaxValue)"),
        ("bool F(Span<int> s, int low, int high) { foreach (int x in s) if (x >= low && x <= high) return true; return false; }", "if (low <= high)"));

    [Fact]
    public Task Keeps_what_the_loop_leaves_behind() => FixesEach(
        ("int F(ReadOnlySpan<char> s)\n{\n    int i = 0;\n    while (i < s.Length && s[i] == ' ')\n        i++;\n    return i;\n}", "int i = s.IndexOfAnyExcept(' ');\nif (i < 0)\n{\ni = s.Length;\n}"),
        ("int F(string t, int at) { int i; for (i = at; i < t.Length; i++) { if (t[i] == 'a') break; } return i; }", "t.IndexOf('a', at)"),
        ("int F(string t) { int end = t.Length; while (end > 0 && t[end - 1] == ' ') end--; return end; }", "LastIndexOfAnyExcept(' ')"),
        ("int F(string t) { int n = 0; foreach (char c in t) { if (c == ' ') n++; else break; } return n; }", "n = t.AsSpan(0, t.Length).IndexOfAnyExcept(' ')"),
        ("int F(string t, ref int at) { while (at < t.Length && t[at] != 'a') at++; return 0; }", "t.IndexOf('a', at)"),
        ("int F(int[] a, int v)\n{\n    int last = -1;\n    for (int i = 0; i < a.Length; i++)\n        if (a[i] == v) last = i; // keeps going\n    return last;\n}", "int last = Array.LastIndexOf(a, v);"),
        ("bool F(Span<int> s, int v) { bool found = false; for (int i = 0; i < s.Length && !found; i++) if (s[i] == v) found = true; return found; }", "bool found = s.Contains(v);"),
        ("string F(string t) { foreach (char c in t) { if (c > 'a') return $\"bad {c}\"; } return t; }", "char c = t[index];"),
        ("async Task<int> F(byte[] a) { await Task.Yield(); for (int i = 0; i < a.Length; i++) { if (a[i] == 0) continue; await Task.Yield(); return i; } return 7; }", "return index;"));

    [Fact]
    public Task Keeps_the_loop_for_a_count_beyond_the_buffer() => Fixes(
        "public static int F(long[] a, int n, long v)\n{\n    int slot = -1;\n    for (int i = 0; i < n; i++)\n    {\n        if (a[i] == v) { slot = i; break; }\n    }\n\n    return slot;\n}",
        "if (n >= 8 && n <= a.Length)\n{\nslot = Array.IndexOf(a, v, 0, n);\n}\nelse\n{\nfor (int i = 0; i < n; i++)");

    [Fact]
    public Task Fits_into_any_place_for_a_statement() => FixesEach(
        new Fixture("") { Nullable = true, Frameworks = ["net8.0"] },
        ("int F(int[]? a, int k) { int r = 0; if (k > 1) for (int i = k; i < a!.Length; i++) { if (a[i] == 1) { r = i; break; } } else r = 5; return r; }", "Array.IndexOf(a, 1, k)"),
        ("int F(string t, int k) { switch (k) { case 0: for (int i = 0; i < t.Length; i++) if (t[i] == 'a') return i + 2; break; default: int index = 3; return index; } return 0; }", "return position + 2;"),
        ("IEnumerable<int> F(byte[] a) { for (int i = 0; i < a.Length; i++) if (a[i] > 1) { yield return i; yield break; } yield return -5; }", "yield return index;"),
        ("int F(char[] c) { Func<int> find = () => { for (int i = 0; i < c.Length; i++) if (c[i] == ' ') return i; return -1; }; return find(); }", "return Array.IndexOf(c, ' ');"));

    [Fact]
    public Task Keeps_the_exception_that_a_catch_around_the_loop_names() => FixesEach(
        ("int F(int[] a, int n) { try { for (int i = n; i < a.Length; i++) if (a[i] == 1) return i; } catch (IndexOutOfRangeException) { return -7; } return -1; }", "if (n < a.Length && n >= 0)"),
        ("int F(int[] b) { try { foreach (int x in b) if (x == 1) return 3; } catch (NullReferenceException) { return -7; } return -1; }", "if (b.Length > 0 && "));

    [Fact]
    public Task Uses_Array_and_string_without_spans() => FixesEach(
        OldFramework,
        ("bool F(string t) { foreach (char c in t) if (c == 'a') return true; return false; }", "t.IndexOf('a') >= 0"),
        ("int F(string t) { for (int i = t.Length - 1; i >= 0; i--) if (t[i] == 'a') return i; return -1; }", "t.LastIndexOf('a')"),
        ("bool F(byte[] a) { foreach (byte b in a) if (b != 0) return false; return true; }", "foreach (byte b in a)"));

    [Fact]
    public Task Doubts_a_bound_that_runs_code() => Suggests(
        "static int s_calls;\nstatic int Size => s_calls++ % 9;\npublic static int F(int[] a) { for (int i = 0; i < Size; i++) if (a[i] == 1) return i; return -1; }", "'Size' may not give the same");

    [Fact]
    public Task Ignores_other_equalities_short_loops_and_tails() => IgnoresEach(
        "int F(double[] a, double v) { for (int i = 0; i < a.Length; i++) if (a[i] == v) return i; return -1; }",
        "int F(object[] a, object v) { for (int i = 0; i < a.Length; i++) if (a[i] == v) return i; return -1; }",
        "int F(byte[] a, int v) { for (int i = 0; i < a.Length; i++) if (a[i] == v) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < a.Length; i++) if (a[i] == i) return i; return -1; }",
        "int F(int[] a, int v) { for (int i = 0; i < a.Length; i++) if (a[i] == v++) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < a.Length; i += 2) if (a[i] == 1) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < 4; i++) if (a[i] == 1) return i; return -1; }",
        "int F(int[] a) { for (int i = 0; i < a.Length; i++) {\n#if DEBUG\nConsole.WriteLine(i);\n#endif\nif (a[i] == 1) return i; } return -1; }",
        "bool F(byte[] tag) { bool zero = true; foreach (byte b in tag) if (b != 0) zero = false; return zero; }",
        "bool F(int[] a) { int i = 0; for (; i <= a.Length - 4; i += 4) if (System.Runtime.Intrinsics.Vector128.Create(a, i) != default) return true; for (; i < a.Length; i++) if (a[i] != 0) return true; return false; }");

    [Fact]
    public Task Searches_backwards_through_nothing_as_the_loop_does() => Fixes(
        """
        static int Last(int[] a, byte n) { _ = a.Length; for (int i = n - 1; i >= 0; i--) if (a[i] == 7) return i; return -1; }
        public static object F() => (from a in new int[][] { [], [7], [7, 1] } from n in new byte[] { 0, 1, 2 } select Run(a, n)).ToList();
        static object Run(int[] a, byte n) { try { return Last(a, n); } catch (SystemException) { return "threw"; } }
        """,
        "Array.LastIndexOf(a, 7, n - 1, n)");

    [Fact]
    public Task Searches_backwards_through_nothing_on_a_target_without_spans() => Fixes(
        new Fixture("public static int F(string s, byte size) { int n = size; if (n > s.Length) return -2; for (int i = n - 1; i >= 0; i--) if (s[i] == 'a') return i; return -1; }")
        {
            Frameworks = ["net10.0", "netstandard2.0"],
        },
        "s.LastIndexOf('a', n - 1)");

    [Fact]
    public Task Moves_each_live_cursor_from_where_it_stood() => Fixes(
        Assuming with
        {
            Source = """
                static (int, int) Find(int[] a, int p, int i) { for (; i < 40; i++) if (a[p++] == 7) break; return (p, i); }
                public static object F(byte at) { var a = new int[50]; a[at % 50] = 7; return Find(a, 3, 1); }
                """,
        },
        "a.AsSpan(p, 40 - i).IndexOf(7)");
}
