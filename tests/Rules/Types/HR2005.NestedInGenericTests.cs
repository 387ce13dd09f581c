namespace Headroom.Tests.Types;

public sealed class NestedInGenericTests() : RuleTests("HR2005")
{
    private const string User = """
        public static class Fixture
        {
            public static string F(int n, string s) => new Box<string>().Run(n) + new Box<object>().Run(n) + s;
        }
        """;

    [Fact]
    public Task Moves_types_with_their_comments() => Fixes(
        Around(
            """
            /// <summary>A step.</summary>
            private struct Step : IEquatable<Step>
            {
                public int Weight; // stays
                public bool Equals(Step other) => Weight == other.Weight;
                public override bool Equals(object o) => !ReferenceEquals(null, o) && o is Step s && Equals(s);
                public override int GetHashCode() => Weight;
            }

            public string Run(int n)
            {
                var steps = new List<Step> { new() { Weight = n } };
                var node = new Node { Last = steps.OrderBy(step => step.Weight).First() };
                foreach (var step in new[] { node.Last }) { n += step.Weight; }
                return $"{Phase.Done}" + Phase.New + n + (node.Next == null) + steps.Contains(node.Last);
            }

            [Flags]
            enum Phase { New, Done } // two

            // Needs Step to move first.
            private sealed class Node { public Step Last; public Node Next = null; }
            """),
        "}\n\n/// <summary>A step.</summary>\ninternal struct Step : IEquatable<Step>",
        "[Flags]\ninternal enum Phase { New, Done } // two",
        "// Needs Step to move first.\ninternal sealed class Node");

    [Fact]
    public Task Follows_the_type_into_generic_code_of_the_project() => Fixes(
        Around(
            """
            private class Node : IComparable<Node>
            {
                public int Cost;
                public int CompareTo(Node other) => ReferenceEquals(this, other) ? 0 : Cost.CompareTo(other.Cost);
            }

            public string Run(int n) => "" + new Best<Node>().Of(new Node { Cost = n }, new Node()).Cost;
            """,
            "public class Best<U> where U : IComparable<U> { public U Of(U a, U b) => a.CompareTo(b) > 0 ? a : b; }"),
        "internal class Node");

    [Theory]
    [InlineData("class Other { class Node { } }")]
    [InlineData("class Other { System.Xml.XmlNode Node => null; object F() => Node; }")]
    public Task Renames_a_type_whose_name_means_something_else(string other) => Fixes(
        Around(
            """
            public string Run(int n) => "" + new Node(n).Size;

            private class Node { public int Size; public Node(int size) => Size = size; }
            """,
            other),
        "new BoxNode(n)",
        "internal class BoxNode { public int Size; public BoxNode(");

    [Fact]
    public Task Stays_private_in_a_class_that_is_not_generic() => Fixes(
        """
        private class Box<T>
        {
            private class Node { public int Size() => Limit; }

            public int Run() => new Node().Size();
        }

        private const int Limit = 3;
        private enum Node { }
        public static int F() => new Box<string>().Run();
        """,
        "}\n\nprivate class BoxNode { public int Size() => Limit; }\n\nprivate const");

    [Theory]
    [InlineData("new Node().ToString()")]
    [InlineData("$\"{new Node()}\"")]
    [InlineData("\"\" + (1, new Node())")]
    [InlineData("new { Item = new Node() }.ToString()")]
    [InlineData("new Node().GetType().FullName")]
    [InlineData("typeof(List<Node>).FullName")]
    [InlineData("string.Format(\"{0}\", new Node())")]
    [InlineData("new[] { new Node() }.Cast<object>().First().ToString()")]
    [InlineData("new Node() is object { } any ? any.ToString() : null")]
    [InlineData("new List<Node> { new() }.ConvertAll(Convert.ToString)[0]")]
    [InlineData("string.Concat((object[])[.. new[] { new Node() }])")]
    [InlineData("Show(new Node()); static string Show<U>(U item) => item.ToString()")]
    public Task Suggests_where_the_type_can_be_seen(string value) => Suggests(
        Around($"private class Node {{ }}\npublic string Run(int n) {{ return {value}; }}"),
        "may show its type",
        "internal class Node");

    [Theory]
    [InlineData("string.Join(\",\", new List<Node>())", "", "'Join' may depend")]
    [InlineData("\"\" + ++Count<Node>.Value", "static class Count<U> { public static int Value; }", "static state")]
    [InlineData("typeof(Box<T>).GetMembers(System.Reflection.BindingFlags.NonPublic).Length + \"\"", "", "reflection")]
    [InlineData("$\"{typeof(Box<T>).GetNestedType(\"Node\", (System.Reflection.BindingFlags)32)}\"", "", "reflection")]
    public Task Suggests_where_other_code_may_depend_on_it(string value, string other, string reason) =>
        Suggests(Around($"private class Node {{ }}\npublic string Run(int n) => {value};", other), reason);

    [Theory]
    [InlineData("private class Node { public static readonly Node None = new(); }", "share 'None'")]
    [InlineData("[Serializable] private class Node { }", "an attribute")]
    [InlineData("private class Node : Exception { }", "base class")]
    [InlineData("private class Node { }\n#pragma warning disable CS0169", "#pragma")]
    [InlineData("private class Node { }\n#if OTHER\nobject F() => Make();\n#endif", "another configuration")]
    public Task Suggests_for_other_obstacles(string members, string reason) =>
        Suggests(Around($"{members}\npublic string Run(int n) => \"\";"), reason);

    [Theory]
    [InlineData("StyleCop.Analyzers", "SA1402")]
    [InlineData("Other,Meziantou.Analyzer", "MA0048")]
    public Task Suggests_where_other_analyzers_allow_one_type_in_a_file(string analyzers, string rule) => Suggests(
        Around("private class Node { }\npublic string Run(int n) => \"\";") with
        {
            Settings = [$"build_property.HeadroomOtherAnalyzers = {analyzers}"],
        },
        rule);

    [Theory]
    [InlineData("private class Node { public T Value = default; }")]
    [InlineData("private const int Limit = 1; private class Node { public int Size = Limit; }")]
    [InlineData("private class Node { public object F(Box<int> box) => box.Run(1); }")]
    [InlineData("/// <summary>Holds a <typeparamref name=\"T\"/>.</summary>\nprivate class Node { }")]
    [InlineData("private class Node { public static int Count = 0; }")]
    [InlineData("private class Node { } private Box<int>.Node Other() => null;")]
    [InlineData("private class Node {\n#if OTHER\nT value;\n#endif\n}")]
    [InlineData("#if !OTHER\nprivate class Node { }\n#endif")]
    [InlineData("internal class Node { }")]
    public Task Ignores_a_type_that_needs_its_place(string members) =>
        Ignores(Around($"{members}\npublic string Run(int n) => \"\";"));

    [Fact]
    public Task Ignores_a_class_whose_code_is_never_shared() =>
        Ignores("class Box<T> where T : struct { private class Node { } }");

    private static Fixture Around(string members, string others = "") =>
        $"public class Box<T>\n{{\n    {members.Replace("\n", "\n    ").Replace("    \n", "\n")}\n}}\n\n"
        + $"{others}\n{User}";
}
