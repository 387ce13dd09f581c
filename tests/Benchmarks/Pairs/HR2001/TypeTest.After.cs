namespace Pairs.HR2001.TypeTest.After;

[Pair("100 type tests", Target = 4.1, Example = true)]
internal sealed class Workload
{
    private readonly Node[] nodes =
        Inputs.Many<Node>(100, random => random.Next(4) == 0 ? new Comment() : new Element());

    public int Run() => Document.CountComments(nodes);
}

internal abstract class Node;

internal sealed class Element : Node;

internal sealed class Comment : Node;

internal static class Document
{
    public static int CountComments(Node[] nodes)
    {
        int count = 0;
        foreach (Node node in nodes)
        {
            if (node is Comment)
                count++;
        }

        return count;
    }
}
