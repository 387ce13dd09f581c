using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class BitLoopRewriter() : Rewriter<BitLoop>(new BitLoopAnalyzer(), "Use BitOperations")
{
    protected override void Rewrite(BitLoop bits, Edit edit)
    {
        var text = new LoopText(edit, bits.Loop);
        string code = bits.Exit is var (statement, use, value)
            ? edit.Text(statement.Syntax, [(use.Syntax.Span, Count(value, bits, text))])
            : Code.Lines(bits.Results.Select((result, i) => Assignment(result, i == 0 ? bits.Seed : null, bits, text, edit)));
        string condition = string.Join(" && ", bits.Guard.Select(test => $"{Code.Operand(text.Of(bits.Subject), Precedence.Shift)} {LoopText.Operator(test.Kind)} {Bound(test.Value, bits.Subject.Type!)}"));
        string starts = string.Concat(bits.Variables.Where(variable => variable is { StartsInHeader: true, IsLive: true }).Select(variable => $"{text.Of(variable.Place)} = {text.Of(variable.Start!)};\n"));
        edit.ReplaceStatement(bits.Loop.Syntax, starts + (bits.FallsBack ? edit.IfElse(condition, code, edit.Text(bits.Loop.Syntax)) : condition == "" ? code : edit.Block($"if ({condition})", code)));
        if (!bits.FallsBack)
        {
            edit.RemoveLeftovers(bits.Loop, bits.Variables.Where(variable => !variable.IsLive && variable.Place != bits.Subject).Select(variable => variable.Place));
        }
    }

    private static string Assignment(BitResult result, IVariableDeclaratorOperation? seed, BitLoop bits, LoopText text, Edit edit)
    {
        if (result.Value is not { } count)
        {
            return $"{text.Of(result.Place)} = 0;";
        }

        if (seed is not null && result.Operator != "")
        {
            count = count.Times(result.Operator == "+" ? 1 : -1);
            count = count with { Offset = count.Offset + Sums.Literal(seed.Initializer!.Value)!.Value };
        }

        string value = Count(count, bits, text);
        var type = result.Place.Type!;
        bool needsCast = count.Method == "RoundUpToPowerOf2" ? type.IsSigned() : result.Operator is "+" or "-" && type.SpecialType is not (SpecialType.System_Int32 or SpecialType.System_Int64);
        return $"{(seed is null ? $"{text.Of(result.Place)} {result.Operator}= " : edit.TakeOver(seed))}{(needsCast ? text.Cast(text.Type(type), value, mayOverflow: false) : value)};";
    }

    private static string Count(BitCount count, BitLoop bits, LoopText text)
    {
        var subject = bits.Subject;
        string argument = count.OfPredecessor ? $"{Code.Operand(text.Of(subject), Precedence.Additive)} - 1" : text.Of(subject);
        bool isExact = subject.WithoutImplicitConversions().Type.IsSameAs(subject.Type) && subject.Type.BitwiseSize() >= 4 && (!subject.Type.IsSigned() || count.Method == "TrailingZeroCount");
        string call = $"{text.Type("System.Numerics.BitOperations")}.{count.Method}({(isExact ? argument : text.Cast(BitRound.Width(subject) == 64 ? "ulong" : "uint", argument))})";
        call = Math.Abs(count.Factor) == 1 ? call : $"{Math.Abs(count.Factor)} * {call}";
        return count.Factor < 0 ? $"{(count.Offset == 0 ? "-" : LoopText.Digits(count.Offset) + " - ")}{call}"
            : count.Offset == 0 ? call
            : $"{call} {(count.Offset < 0 ? "-" : "+")} {Math.Abs(count.Offset)}";
    }

    /// <summary>A large power of two is written as a shift.</summary>
    private static string Bound(decimal value, ITypeSymbol type) =>
        Enumerable.Range(30, 34).FirstOrDefault(power => value == 1UL << power) is > 0 and var bits
            ? $"1{(type.IsSigned() ? "" : "U")}{(type.BitwiseSize() == 8 ? "L" : "")} << {bits}"
            : LoopText.Digits(value);
}
