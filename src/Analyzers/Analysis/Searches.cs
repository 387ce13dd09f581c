using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Searches down and up the operation tree. LINQ over <c>Descendants</c> or <c>Ancestors</c> costs more than most tests do.</summary>
internal static class Searches
{
    /// <summary>The stack is checked at every so many levels, which most code never reaches.</summary>
    private const int UncheckedLevels = 16;

    /// <summary>Whether the operation itself, or any within it, passes the test.</summary>
    public static bool Has(this IOperation operation, Func<IOperation, bool> test) => operation.First(test) is not null;

    /// <summary>Like <see cref="Has"/>, without the operation itself.</summary>
    public static bool HasBelow(this IOperation operation, Func<IOperation, bool> test) => FirstBelow(operation, test, sought: true, level: 1) is not null;

    /// <summary>Whether the operation and all within it pass the test.</summary>
    public static bool HasOnly(this IOperation operation, Func<IOperation, bool> test) => test(operation) && FirstBelow(operation, test, sought: false, level: 1) is null;

    /// <summary>The operation if it passes the test, or else the first within it that does, or null. Each comes before its own parts.</summary>
    public static IOperation? First(this IOperation operation, Func<IOperation, bool> test) => test(operation) ? operation : FirstBelow(operation, test, sought: true, level: 1);

    /// <summary>The nearest operation around this one that passes the test, or null.</summary>
    [MethodImpl(Operations.Hot)]
    public static IOperation? Nearest(this IOperation operation, Func<IOperation, bool> test)
    {
        var outer = operation.Parent;
        while (outer is not null && !test(outer))
        {
            outer = outer.Parent;
        }

        return outer;
    }

    [MethodImpl(Operations.Hot)]
    private static IOperation? FirstBelow(IOperation operation, Func<IOperation, bool> test, bool sought, int level)
    {
        if (level % UncheckedLevels == 0)
        {
            Operations.GuardStack();
        }

        foreach (var child in operation.ChildOperations)
        {
            if ((test(child) == sought ? child : FirstBelow(child, test, sought, level + 1)) is { } found)
            {
                return found;
            }
        }

        return null;
    }
}
