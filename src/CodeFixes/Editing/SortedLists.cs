namespace Headroom.CodeFixes.Editing;

internal static class SortedLists
{
    /// <summary>By binary search, how many items pass a test that holds only for a leading run of them.</summary>
    public static int CountWhile<T>(this IReadOnlyList<T> items, Func<T, bool> test)
    {
        int low = 0, high = items.Count;
        while (low < high)
        {
            int middle = (low + high) / 2;
            (low, high) = test(items[middle]) ? (middle + 1, high) : (low, middle);
        }

        return low;
    }
}
