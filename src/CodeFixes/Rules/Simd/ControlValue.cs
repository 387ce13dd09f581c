using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>
/// The constant count, index or selector of an intrinsic, as an <see cref="EquivalentMethod"/> has it.
/// </summary>
/// <param name="Text">How the method's body writes it.</param>
/// <param name="Name">How the method's name ends.</param>
internal sealed record ControlValue(int Ordinal, string Text, string Name)
{
    public static ControlValue? Of(IntrinsicReplacement port)
    {
        var call = port.Instruction;
        int ordinal = Enumerable.Range(0, call.Operands.Length).Where(call.IsControl).DefaultIfEmpty(-1).First();
        if (ordinal < 0)
        {
            return null;
        }

        var value = port.Call.Arguments.For(ordinal)!.WithoutImplicitConversions();
        long number = call.Operands[ordinal].Constant!.Value;
        bool meansTheSameAnywhere =
            value.ConstantValue.HasValue && !value.Has(part => part is ILocalReferenceOperation);
        string text = meansTheSameAnywhere
            ? value.Syntax.ToString()
            : Spell(number, port.Call.TargetMethod.Parameters[ordinal].Type);
        string? constant = (value as IFieldReferenceOperation)?.Field.Name ?? value.Variable()?.Name;
        return new(ordinal, text, Naming.Pascal(constant) ?? Describe(number, call));
    }

    private static string Spell(long number, ITypeSymbol type) =>
        type.TypeKind == TypeKind.Enum ? $"({type.Name}){number}" : $"{number}";

    /// <summary>A selector of four lanes names them as a shader does: <c>PermuteWZYX</c> reverses them.</summary>
    private static string Describe(long number, Instruction call) => call.Name switch
    {
        "Shuffle" or "Permute" when call.Lane.Bits == 32 => Lanes(number),
        "ShuffleLow" or "ShuffleHigh" or "Permute4x64" => Lanes(number),
        "Shuffle" or "Permute" or "Permute2x128" or "Blend" or "DotProduct" => $"ByMask{number:X2}",
        _ => $"By{number}",
    };

    private static string Lanes(long order) =>
        new([.. Enumerable.Range(0, 4).Select(i => "XYZW"[(int)(order >> (2 * i)) & 3])]);
}
