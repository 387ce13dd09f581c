using CsCheck;

namespace Headroom.Tests.Queries;

/// <summary>
/// Generates methods around LINQ chains. Their lambdas may throw, log, change a captured variable or change the
/// source, so that a wrong order or a skipped call shows.
/// </summary>
internal static class Chains
{
    public const string Helpers = """
        private static int Log(List<int> log, int value)
        {
            log?.Add(value);
            return value;
        }
        """;

    private static readonly Gen<string> Source = Gen.OneOfConst("a", "a", "list", "list", "set", "rows[0]");

    private static readonly Gen<string> Number = Gen.Frequency(
        (6, Gen.OneOfConst("x", "x + k", "x * x", "-x", "x & 3", "k - 1")),
        (2, Gen.OneOfConst("8 / x", "checked(x + x)", "a[x & 1]", "rows.Length + x")),
        (2, Gen.OneOfConst("Log(log, x)", "x + k++", "(a[0] = x + 1)", "(list.Remove(x) ? 1 : x)")));

    private static readonly Gen<string> Test =
        Gen.Select(Number, Gen.OneOfConst("> 0", "!= 1", "<= k", "is 1 or 2"), (value, test) => $"({value}) {test}");

    private static readonly Gen<string> Step = Gen.Frequency(
        (6, Test.Select(test => $".Where(x => {test})")),
        (4, Number.Select(value => $".Select(x => {value})")),
        (1, Gen.OneOfConst(".SelectMany(x => rows[x & 1])", ".OrderBy(x => x & 3)", ".Skip(1)", ".Distinct()")));

    private static readonly Gen<string> Lazy = Gen.Frequency(
        (5, Gen.Select(Source, Step.Array[1, 3], (source, steps) => source + string.Concat(steps))),
        (1, Gen.Select(Source, Test, Number, (source, test, value) =>
            $"(from x in {source} where {test} select {value})")));

    private static readonly Gen<string> Ending = Gen.OneOf(
        Gen.OneOfConst("Any", "Count", "First", "FirstOrDefault", "Last", "Sum", "Min", "Max", "ToList", "ToArray")
            .Select(name => $".{name}()"),
        Gen.Select(Gen.OneOfConst("Any", "All", "Count", "First", "FirstOrDefault"), Test, (name, test) =>
            $".{name}(x => {test})"),
        Gen.Select(Gen.OneOfConst("Sum", "Min", "Max"), Number, (name, value) => $".{name}(x => {value})"));

    private static readonly Gen<string> Work = Gen.Frequency(
        (4, Gen.OneOfConst("total += v;", "total ^= v + 1;", "total += 9 / v;", "if (v == 2) break;")),
        (2, Gen.OneOfConst("log.Add(v);", "k++;", "a[0]++;", "list.Remove(v);", "set.Remove(v);")));

    private static readonly Gen<string> Copy = Gen.OneOfConst(".ToList()", ".ToArray()");

    public static Gen<string> Consumed => Method(Gen.OneOf(
        Gen.Select(Lazy, Ending, (query, ending) => $"var r = {query}{ending}; seen = r;"),
        Gen.Select(Lazy, Ending, (query, ending) => $"if (k != 3) return {query}{ending};"),
        Gen.Select(Lazy, Ending, (query, ending) => $"seen = (k, {query}{ending});"),
        Gen.Select(Lazy, Work, (query, work) => $"foreach (int v in {query}) {{ {work} }}")));

    public static Gen<string> Copied => Method(Gen.OneOf(
        Gen.Select(Gen.OneOf(Lazy, Source), Copy, Work, (query, copy, work) =>
            $"foreach (int v in {query}{copy}) {{ {work} }}"),
        Gen.Select(Gen.OneOf(Lazy, Source), Copy, Step, Ending, (query, copy, step, ending) =>
            $"seen = {query}{copy}{step}{ending};"),
        Gen.Select(Lazy, Copy, Ending, (query, copy, ending) => $"seen = {query}{copy}{ending};"),
        Lazy.Select(query => $"total = {query}.ToList().Count;"),
        Gen.Select(Lazy, Copy, (query, copy) => $"seen = string.Join(\",\", {query}{copy});")));

    public static Gen<string> Repeated => Method(Gen.OneOf(
        Gen.Select(Lazy, Work, (query, work) =>
            $"var q = {query}; for (int i = 0; i < q.Count() && i < 9; i++) {{ int v = q.ElementAt(i); {work} }}"),
        Gen.Select(Lazy, Work, (query, work) =>
            $"var q = {query}; for (int i = 0; i < 3; i++) {{ int v = q.Count(); {work} }}"),
        Gen.Select(Lazy, Work, (query, work) =>
            $"for (int i = 0; i < {query}.Count() && i < 9; i++) {{ int v = {query}.ElementAt(i); {work} }}"),
        Gen.Select(Lazy, Work, (query, work) =>
            $"for (int v = 0; v < {query}.Count() && v < 9; v++) {{ {work} }}")));

    private static Gen<string> Method(Gen<string> code) => code.Select(statements => $$"""
        public static object F(int[] a, List<int> list, HashSet<int> set, int[][] rows, List<int> log, int k)
        {
            int total = 0;
            object seen = null;
            {{statements}}
            return (seen, total, k);
        }
        """);
}
