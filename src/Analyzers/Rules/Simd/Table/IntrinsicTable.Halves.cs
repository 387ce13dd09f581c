namespace Headroom.Analyzers.Rules.Simd;

internal static partial class IntrinsicTable
{
    /// <summary>
    /// Without AVX2, .NET runs a method of <c>Vector256</c> on each half in turn. <c>Shuffle</c> is the exception: it
    /// goes lane by lane, so the halves have to be written out.
    /// </summary>
    private static PortableEquivalent? InHalves(Instruction call)
    {
        var whole = Find(call with { InHalves = false });
        if (whole?.Text.Contains("Vector256.Shuffle") != true)
        {
            return whole;
        }

        return (call.Name, call.Lane.Bits) switch
        {
            ("PermuteVar8x32", _) => Slower(Since(10, OnEachHalf(half => FromEitherHalf(call, half)))),

            // These cross the halves, or have other control bits for each.
            ("Permute4x64" or "Permute2x128", _) or ("Permute" or "Shuffle", 64) => null,
            _ when Find(call.ForAnyVectors() with { Bits = 128 }) is { } narrow =>
                Slower(narrow with { Text = OnEachHalf(half => WithHalvesOfOperands(narrow.Text, call, half)) }),
            _ => null,
        };
    }

    /// <param name="compute">From <c>GetLower</c> or <c>GetUpper</c> to that half of the result.</param>
    private static string OnEachHalf(Func<string, string> compute) =>
        $"Vector256.Create(\n\t{compute("GetLower")},\n\t{compute("GetUpper")})";

    private static string WithHalvesOfOperands(string text, Instruction call, string half) =>
        SourceText.From(text).WithChanges(
            from hole in new Template(text).Holes
            where call.Operands[hole.Operand].Shape == 'v'
            select new TextChange(hole.Name.Span, $"{hole.Name}.{half}()")).ToString();

    /// <summary>An index into the other half is out of range, and so gives zero.</summary>
    private static string FromEitherHalf(Instruction call, string half)
    {
        var (narrow, lane) = (call with { Bits = 128 }, call.Operands[1].Lane);
        string indices = $"_1.{half}() & {narrow.Broadcast(lane, 7)}";
        return $"Vector128.Shuffle(_0.GetLower(), {indices})"
            + $"\n\t\t| Vector128.Shuffle(_0.GetUpper(), ({indices}) ^ {narrow.Broadcast(lane, 4)})";
    }
}
