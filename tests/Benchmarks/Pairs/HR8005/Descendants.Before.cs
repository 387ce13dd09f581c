namespace Pairs.HR8005.Descendants.Before;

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
        foreach (Node child in Children)
        {
            yield return child;
            foreach (Node below in child.Descendants())
            {
                yield return below;
            }
        }
    }
}
