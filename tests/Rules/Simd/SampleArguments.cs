using Headroom.Analyzers.Rules.Simd;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Simd;

/// <summary>
/// Writes lists of arguments that reach each condition of the table: controls, zeros, repeats, masks.
/// </summary>
internal static class SampleArguments
{
    /// <summary>The variables are named <c>a</c>, <c>b</c> and <c>c</c>.</summary>
    public static string NameOf(IParameterSymbol parameter) => $"{(char)('a' + parameter.Ordinal)}";

    public static string Parameters(IMethodSymbol method) =>
        string.Join(", ", method.Parameters.Select(parameter => $"{Short(parameter.Type)} {NameOf(parameter)}"));

    public static string Short(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat);

    public static List<string[]> For(IMethodSymbol method, Random random)
    {
        string[] plain = [.. method.Parameters.Select(NameOf)];
        var control = method.Parameters.FirstOrDefault(parameter => ConstantExpected(parameter) is not null);
        List<string[]> lists = control is null
            ? [plain]
            : [.. Controls(method, control, random).Select(value => With(plain, control.Ordinal, value))];

        var type = method.Parameters[0].Type;
        lists.AddRange((method.Name, plain.Length) switch
        {
            _ when method.Name.StartsWith("Shift") && method.ContainingNamespace.Name == "X86" => [plain],
            ("UnpackLow" or "UnpackHigh", _) => [With(plain, 1, $"{Short(type)}.Zero")],
            ("Shuffle" or "AlignRight", 3) => [With(lists[0], 1, "a")],
            ("BlendVariable", _) => [With(plain, 2, $"{type.Name}.LessThan(c, a)")],
            ("Shuffle" or "VectorTableLookup", 2) when method.Parameters[1].Type.IsSameAs(type) =>
                ByteIndices(type, random).Select(indices => With(plain, 1, indices)),
            _ => [],
        });
        return lists;
    }

    private static string[] With(string[] arguments, int index, string value) =>
        [.. arguments[..index], value, .. arguments[(index + 1)..]];

    private static AttributeData? ConstantExpected(IParameterSymbol parameter) =>
        parameter.GetAttributes().FirstOrDefault(found => found.AttributeClass!.Name == "ConstantExpectedAttribute");

    private static IEnumerable<string> Controls(IMethodSymbol method, IParameterSymbol control, Random random)
    {
        int bits = Lane.Of(method.Parameters[0].Type)!.Bits;
        bool isEnum = control.Type.TypeKind == TypeKind.Enum;
        int[] values = method.Name switch
        {
            _ when isEnum => [.. Enumerable.Range(0, 16), 17],
            var name when name.EndsWith("BitLane") || name == "AlignRight" => [random.Next(1, 16), random.Next(16, 40)],
            var name when name.StartsWith("Shift") => [random.Next(1, bits), bits],
            var name when name.StartsWith("Extract") || name.StartsWith("Insert") => [random.Next(2), (128 / bits) - 1],
            _ => [random.Next(256), random.Next(256), random.Next(256), 255],
        };

        var limits = ConstantExpected(control)!.NamedArguments
            .ToDictionary(limit => limit.Key, limit => Convert.ToInt32(limit.Value.Value));
        return values
            .Select(value => Math.Clamp(value, limits.GetValueOrDefault("Min"), limits.GetValueOrDefault("Max", 255)))
            .Select(value => isEnum ? $"({control.Type.Name}){value}" : $"{value}");
    }

    /// <summary>Constant indices in range and out of it, and variable ones that are masked.</summary>
    private static string[] ByteIndices(ITypeSymbol vector, Random random)
    {
        var lane = Lane.Of(vector)!;
        string Constant(int mask)
        {
            var indices = Enumerable.Range(0, Vectors.WidthOf(vector) / 8).Select(_ => random.Next(256) & mask);
            return $"{vector.Name}.Create((byte){string.Join(", ", indices)}){lane.From(Lane.Byte)}";
        }

        return [Constant(0x8F), Constant(0xFF), $"b & {vector.Name}.Create({lane.Literal(15)})"];
    }
}
