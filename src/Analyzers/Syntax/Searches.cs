namespace Headroom.Analyzers.Syntax;

/// <summary>Searches down and up the operation tree.</summary>
internal static class Searches
{
    /// <summary>Whether the operation itself, or any within it, passes the test.</summary>
    public static bool Has(this IOperation operation, Func<IOperation, bool> test) =>
        operation.DescendantsAndSelf().Any(test);

    /// <summary>Like <see cref="Has"/>, without the operation itself.</summary>
    public static bool HasBelow(this IOperation operation, Func<IOperation, bool> test) =>
        operation.Descendants().Any(test);

    /// <summary>Whether the operation and all within it pass the test.</summary>
    public static bool HasOnly(this IOperation operation, Func<IOperation, bool> test) =>
        operation.DescendantsAndSelf().All(test);

    /// <summary>The first operation that passes the test, or null. Each comes before its own parts.</summary>
    public static IOperation? First(this IOperation operation, Func<IOperation, bool> test) =>
        operation.DescendantsAndSelf().FirstOrDefault(test);

    /// <summary>The nearest operation around this one that passes the test, or null.</summary>
    public static IOperation? Nearest(this IOperation operation, Func<IOperation, bool> test) =>
        operation.Ancestors().FirstOrDefault(test);
}
