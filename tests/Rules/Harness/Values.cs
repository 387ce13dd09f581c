using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text;

namespace Headroom.Tests.Harness;

public static class Values
{
    private const int Deepest = 4;
    private const BindingFlags AllFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>A value as text that shows every bit of it.</summary>
    public static string Show(object? value, int depth = 0) => value switch
    {
        null => "null",
        string text => $"\"{text}\"",
        double number => double.IsNaN(number) ? "NaN" : number.ToString("R", CultureInfo.InvariantCulture),
        char character => $"#{(int)character}",
        IFormattable formattable => formattable.ToString(null, CultureInfo.InvariantCulture),
        Delegate => "delegate",
        bool or StringBuilder or MemberInfo => value.ToString()!,
        _ when depth > Deepest => value.ToString()!,
        Task task => Await(task),
        Slice slice => $"{slice.Start}+{slice.Length} of {Show(slice.Array, depth)}",
        IEnumerable items => $"[{Join(items.Cast<object>(), depth)}]",
        _ => $"{{{Join(value.GetType().GetFields(AllFields).Select(field => field.GetValue(value)), depth)}}}",
    };

    private static string Join(IEnumerable<object?> parts, int depth) =>
        string.Join(", ", parts.Select(part => Show(part, depth + 1)));

    private static string Await(Task task)
    {
        task.GetAwaiter().GetResult();
        return Show(task.GetType().GetProperty("Result")?.GetValue(task));
    }
}
