using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>Replaces a nest over all cells of a multidimensional array.</summary>
internal static class WholeGridWriter
{
    public static void Write(WholeGrid nest, Edit edit)
    {
        var text = new LoopText(edit, nest.Loop);
        string call = Call(nest, text), condition = string.Join(" && ", Conditions(nest, text));
        if (nest.KeepsNest)
        {
            edit.KeepAsFallback(nest.Loop, condition, call);
        }
        else
        {
            edit.ReplaceStatement(nest.Loop.Syntax, condition == "" ? call : edit.Block($"if ({condition})", call));
        }
    }

    private static string Call(WholeGrid nest, LoopText text)
    {
        string grid = text.Of(nest.Grid), length = $"{text.Receiver(nest.Grid)}.Length";
        if (nest.Value is { } value)
        {
            string first = $"{text.Receiver(nest.Grid)}[{string.Join(", ", Enumerable.Repeat("0", nest.Rank))}]";
            string marshal = text.Type("System.Runtime.InteropServices.MemoryMarshal");
            return $"{marshal}.CreateSpan(ref {first}, {length}).Fill({text.Of(value)});";
        }

        string array = text.Type("System.Array");
        if (nest.Source is { } source)
        {
            return $"{array}.Copy({text.Of(source)}, {grid}, {length});";
        }

        return nest.ClearsWithoutRange ? $"{array}.Clear({grid});" : $"{array}.Clear({grid}, 0, {length});";
    }

    private static IEnumerable<string> Conditions(WholeGrid nest, LoopText text)
    {
        foreach (var grid in nest.MayBeOffset)
        {
            for (int dimension = 0; dimension < nest.Rank; dimension++)
            {
                yield return $"{text.Receiver(grid)}.GetLowerBound({dimension}) == 0";
            }
        }

        if (nest.MayBeTooLong)
        {
            yield return $"{text.Receiver(nest.Grid)}.LongLength <= int.MaxValue";
        }

        if (nest.MayBeEmpty)
        {
            yield return $"{text.Receiver(nest.Grid)}.Length > 0";
        }
    }
}
