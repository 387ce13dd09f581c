namespace Headroom.Tests.Queries;

public sealed class RecursiveIteratorTests() : RuleTests("HR8005")
{
    private const string Descendants = """
        public IEnumerable<Node> Walk()
        {
            foreach (Node child in Children)
            {
                yield return child; // parents come first

                foreach (Node below in child.Walk())
                {
                    yield return below;
                }
            }
        }
        """;

    [Theory]
    [InlineData("List<Node>", "siblings = child.Children.GetEnumerator();")]
    [InlineData("Node[]", "stack.Push(((IEnumerable<Node>)child.Children).GetEnumerator());")]
    [InlineData("IReadOnlyList<Node>", "stack.Pop().Dispose();")]
    public Task Walks_descendants(string children, string expected) => Fixes(Tree(Descendants, children), expected);

    [Fact]
    public Task Leaves_children_that_may_come_from_an_iterator_for_review() =>
        Suggests(Tree(Descendants, "IEnumerable<Node>"), "disposing", "finally");

    [Theory]
    [InlineData("List<Node>")]
    [InlineData("IList<Node>")]
    public Task Counts_the_depth_on_the_stack(string children) => Fixes(
        Tree(
            """
            public IEnumerable<Node> Walk(int level = 0, int most = 3)
            {
                if (level > most)
                {
                    throw new ArgumentException("Too deep", nameof(level));
                }

                foreach (var child in this.Children)
                {
                    yield return new Node { Id = level * 2 };
                    foreach (var below in child.Walk(level + 1, most))
                        yield return below;
                }
            }
            """,
            children),
        "_ = child.GetType();");

    [Fact]
    public Task Repeats_the_entry_for_each_child() => Fixes(
        Tree("""
            public IEnumerable<Node> Walk()
            {
                if (Id == 2)
                    yield break;
                yield return this;
                if (Children != null)
                {
                    foreach (var child in Children)
                        foreach (var below in child.Walk())
                            yield return below;
                }
            }
            """),
        "if (child.Id == 2)\ncontinue;",
        "if (child.Children == null)");

    [Fact]
    public Task Walks_in_a_local_function_with_a_filter() => Fixes(
        Tree("""
            public IEnumerable<Node> Walk()
            {
                return From(this, 1);

                IEnumerable<Node> From(Node node, int skipped)
                {
                    yield return node;
                    foreach (var child in node.Children)
                    {
                        if (child == null)
                            continue;
                        if (child.Id != skipped + Id)
                        {
                            foreach (var below in From(child, skipped))
                                yield return below;
                        }
                    }
                }
            }
            """),
        "yield return child;");

    [Theory]
    [InlineData("public IEnumerable<Node> Walk()", "public virtual IEnumerable<Node> Walk()")]
    [InlineData("yield return child;", "yield return Id > 0 ? this : child;")]
    [InlineData("yield return child;", "if (child.Id > 0) break;")]
    [InlineData("yield return child;", "if (child.Id > 0) yield break;")]
    [InlineData("yield return child;", "using var open = new System.IO.MemoryStream();")]
    [InlineData("yield return below;", "yield return child;")]
    [InlineData("yield return below;", "if (below.Id > 0) yield return below;")]
    [InlineData("child.Walk()", "child.Children[0].Walk()")]
    [InlineData("child.Walk()", "child.Walk().Skip(1)")]
    [InlineData("    foreach (Node child in", "    int n = Id;\n    foreach (Node child in")]
    [InlineData("        }\n    }\n", "        }\n\n        yield return child;\n    }\n")]
    [InlineData("        }\n    }\n", "        }\n    }\n\n    yield return this;\n")]
    [InlineData("yield return child;", "yield return child;\n#if DEBUG\nyield return this;\n#endif\n")]
    public Task Ignores_other_walks(string old, string changed) => Ignores(Tree(Descendants.Replace(old, changed)));

    [Fact]
    public Task Needs_only_the_headers_to_be_the_same_in_every_configuration() => Fixes(Varied(
        """
        public Nodes Children => _children;
        #if A
        private Nodes _children = new Nodes();
        #else
        private readonly Nodes _children = new Nodes();
        #endif
        """,
        """
        public List<Node>.Enumerator GetEnumerator() => new List<Node>().GetEnumerator();
        #if A
        public Node this[string name] => null;
        #endif
        """));

    [Theory]
    [InlineData("#if A|public Node[] Children;|#else|public List<Node> Children;|#endif", "")]
    [InlineData("public|#if A|static|#endif|List<Node> Children => null;", "")]
    [InlineData(
        "public Nodes Children;",
        "#if A|public IEnumerator<Node> GetEnumerator() => null;|#else|"
        + "public List<Node>.Enumerator GetEnumerator() => default;|#endif")]
    public Task Leaves_children_that_differ_elsewhere_for_review(string children, string collection) =>
        Suggests(Varied(children.Replace('|', '\n'), collection.Replace('|', '\n')), "another configuration");

    [Fact]
    public Task Ignores_children_that_only_their_parent_can_name() => Ignores("""
        public sealed class Node(List<Node> children)
        {
            public IEnumerable<Node> Walk()
            {
                foreach (var child in children)
                    foreach (var below in child.Walk())
                        yield return below;
            }
        }
        """);

    private static string Varied(string children, string collection) => $$"""
        public partial class Node
        {
        {{children}}
        {{Descendants}}
        }

        #if !B
        public partial class Node : IDisposable { public void Dispose() { } }
        #endif

        public class Nodes
        {
        {{collection}}
        }

        public static class Fixture
        {
            public static int F() => new Node().Walk().Count();
        }
        """;

    /// <summary>The trees have null nodes and null lists, and the caller changes them and stops early.</summary>
    private static string Tree(string walk, string children = "List<Node>") => $$"""
        public class Node
        {
            public int Id;

            public {{children}} Children { get; set; }

            {{walk.Replace("\n", "\n    ").Replace("\n    \n", "\n\n")}}
        }

        public static class Fixture
        {
            public static void F(byte[] shape, int changeAt, List<int> seen)
            {
                int next = 0;
                foreach (var node in Grow(0).Walk())
                {
                    seen.Add(node?.Id ?? -1);
                    if (seen.Count == changeAt && (object)node?.Children is List<Node> list) list.Clear();
                    if (seen.Count == 30) break;
                }

                Node Grow(int depth)
                {
                    int id = next < shape.Length ? shape[next++] : 0;
                    var below = Enumerable.Range(0, depth > 5 ? 0 : id % 4).Select(_ => Grow(depth + 1));
                    return id % 17 == 9 ? null : new Node { Id = id, Children = id % 19 == 8 ? null : [.. below] };
                }
            }
        }
        """;
}
