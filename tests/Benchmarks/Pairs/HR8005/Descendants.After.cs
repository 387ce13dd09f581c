namespace Pairs.HR8005.Descendants.After;

[Pair("Walk a tree with three children to a node", Sizes = [4, 13, 1000], Target = 2.1)]
internal sealed class Workload(int size)
{
    private readonly Node root = Grow(size);

    public int Run() => root.Descendants().Count();

    private static Node Grow(int size)
    {
        Node[] nodes = Inputs.Many(size, _ => new Node());
        for (int i = 1; i < size; i++)
        {
            nodes[(i - 1) / 3].Children.Add(nodes[i]);
        }

        return nodes[0];
    }
}

internal sealed class Node
{
    public List<Node> Children { get; } = [];

    public IEnumerable<Node> Descendants()
    {
        var stack = new Stack<List<Node>.Enumerator>();
        var siblings = Children.GetEnumerator();
        while (true)
        {
            while (siblings.MoveNext())
            {
                Node child = siblings.Current;
                yield return child;
                stack.Push(siblings);
                siblings = child.Children.GetEnumerator();
            }

            if (stack.Count == 0)
            {
                yield break;
            }

            siblings = stack.Pop();
        }
    }
}
