using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Strings;

/// <summary>
/// <c>Format</c> evaluates all its arguments and then formats them. An interpolated string evaluates and formats each
/// hole in turn. This tells whether the difference can show.
/// </summary>
internal static class HoleOrder
{
    private static readonly Effects Nothing = Effects.Of([]);

    /// <summary>The specifiers that every number accepts. A single letter with digits may be an error.</summary>
    private static readonly Regex ForNumbers = new(@"\A([CEFGNPcefgnp][0-9]{0,2}|[^A-Za-z].*)?\z");

    private static readonly Regex ForIntegers = new(@"\A[DXdx][0-9]{0,2}\z");

    /// <summary>An argument that may not be evaluated where its hole stands, or null.</summary>
    public static IOperation? Misplaced(ConstantFormat found)
    {
        var holes = found.Holes;
        for (int i = 0; i < holes.Count; i++)
        {
            var (value, formatting) = (found.Values[holes[i].Index], Formatting(holes[i], found));
            foreach (var later in holes.Skip(i + 1))
            {
                var evaluation = Effects.Of(found.Values[later.Index]);
                bool swaps = later.Index < holes[i].Index;
                if (!Commute(formatting, evaluation) || (swaps && !Commute(Effects.Of(value), evaluation)))
                {
                    return found.Values[later.Index];
                }
            }
        }

        return null;
    }

    /// <summary>What turning a hole's value into text does.</summary>
    private static Effects Formatting(Hole hole, ConstantFormat found)
    {
        var value = found.Values[hole.Index];
        var type = value.Type.WithoutNullable()!;
        if (type.SpecialType is SpecialType.System_String or SpecialType.System_Char or SpecialType.System_Boolean)
        {
            return Nothing;
        }

        if (TextParts.KindOf(type) != PartKind.Value)
        {
            return Nothing with { UnknownCode = [value] };
        }

        bool readsCulture = type.TypeKind != TypeKind.Enum && found.Provider is null;
        return Nothing with
        {
            Reads = readsCulture ? [new(AccessKind.Culture, value)] : [],
            Throwers = Accepts(type, hole.Specifier) ? [] : [value],
        };
    }

    /// <summary>A date may lie outside the calendar of the culture.</summary>
    private static bool Accepts(ITypeSymbol type, string specifier) =>
        KnownApis.FormatsByCulture(type)
            ? ForNumbers.IsMatch(specifier) || (type.IsInteger() && ForIntegers.IsMatch(specifier))
            : specifier.Length == 0 && type.Name is not (nameof(DateTime) or nameof(DateTimeOffset));

    private static bool Commute(Effects first, Effects second) =>
        (first.IsHarmless || second.IsHarmless) && first.Changing(second) is null && second.Changing(first) is null;
}
