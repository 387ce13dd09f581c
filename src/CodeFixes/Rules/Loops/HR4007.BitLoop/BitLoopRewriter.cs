using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class BitLoopRewriter() : Rewriter<BitLoop>(new BitLoopAnalyzer(), "Use BitOperations")
{
    protected override void Rewrite(BitLoop bits, Edit edit)
    {
        var (loop, variables) = (bits.Loop.Loop, bits.Loop.Variables);
        var text = new LoopText(edit, loop);
        string code = bits.Exit is { } exit
            ? edit.Text(exit.Statement.Syntax, [(exit.Use.Syntax.Span, Count(exit.Value, bits.Subject, text))])
            : Code.Lines(bits.Results.Select(result => Assignment(result, bits, text, edit)));
        if (bits.Guard.Length > 0)
        {
            var tests = bits.Guard.Select(test =>
                LoopText.Comparison(text.Of(bits.Subject), test.Kind, Bound(test, bits.Subject.Type!, text)));
            string condition = string.Join(" && ", tests);
            code = bits.KeepsLoop
                ? edit.IfElse(condition, code, edit.Text(loop.Syntax))
                : edit.Block($"if ({condition})", code);
        }

        var starts = variables.Where(variable => variable is { StartsInHeader: true, IsLive: true })
            .Select(variable => edit.Initialize(loop, variable.Place, text.Of(variable.Start!)));
        edit.ReplaceStatement(loop.Syntax, Code.Lines([.. starts, code]));
        if (!bits.KeepsLoop)
        {
            var dropped = variables.Where(variable => !variable.IsLive && variable.Place != bits.Subject);
            edit.RemoveLeftovers(loop, dropped.Select(variable => variable.Place));
        }
    }

    private static string Assignment(BitResult result, BitLoop bits, LoopText text, Edit edit)
    {
        if (result.Value is not { } count)
        {
            return $"{text.Of(result.Place)} = 0;";
        }

        var declaration = result == bits.Results[0] ? bits.Declaration : null;
        if (declaration is not null && result.Operator != "")
        {
            count = count.Times(result.Operator == "+" ? 1 : -1);
            count = count with { Offset = count.Offset + Sums.Literal(declaration.Initializer!.Value)!.Value };
        }

        string value = Count(count, bits.Subject, text);
        value = NeedsCast(result, count) ? text.Cast(result.Place.Type!, value) : value;
        return declaration is null
            ? $"{text.Of(result.Place)} {result.Operator}= {value};"
            : edit.Redeclare(declaration, value);
    }

    /// <summary>A power of two is unsigned, and all the counts are <c>int</c>.</summary>
    private static bool NeedsCast(BitResult result, BitCount count)
    {
        var type = result.Place.Type!;
        bool takesInt = type.SpecialType is SpecialType.System_Int32 or SpecialType.System_Int64;
        return count.Method == BitCount.NextPowerOf2 ? type.IsSigned() : result.Operator is "+" or "-" && !takesInt;
    }

    private static string Count(BitCount count, IOperation subject, LoopText text)
    {
        string call = $"{text.Type("System.Numerics.BitOperations")}.{count.Method}({Argument(count, subject, text)})";
        call = Math.Abs(count.Factor) == 1 ? call : $"{Math.Abs(count.Factor)} * {call}";
        return (count.Factor, count.Offset) switch
        {
            ( < 0, 0) => $"-{call}",
            ( < 0, _) => $"{LoopText.Digits(count.Offset)} - {call}",
            (_, 0) => call,
            _ => $"{call} {(count.Offset < 0 ? "-" : "+")} {Math.Abs(count.Offset)}",
        };
    }

    private static string Argument(BitCount count, IOperation subject, LoopText text)
    {
        string value = count.OfPredecessor
            ? $"{Code.Operand(text.Of(subject), Precedence.Additive)} - 1"
            : text.Of(subject);
        bool hasOverload = subject.Type.BitwiseSize() >= 4
            && (!subject.Type.IsSigned() || count.Method == BitCount.TrailingZeroCount);
        if (hasOverload && subject.WithoutImplicitConversions().Type.IsSameAs(subject.Type))
        {
            return value;
        }

        var unsigned = BitLoopView.Width(subject) == 64 ? SpecialType.System_UInt64 : SpecialType.System_UInt32;
        return text.Truncate(subject.SemanticModel!.Compilation.GetSpecialType(unsigned), value);
    }

    /// <summary>A large power of two is written as a shift.</summary>
    private static string Bound(BitTest test, ITypeSymbol type, LoopText text)
    {
        if (test.Source is { } source)
        {
            return text.Of(source);
        }

        int bits = Enumerable.Range(30, 34).FirstOrDefault(power => test.Value == 1UL << power);
        return bits == 0
            ? LoopText.Digits(test.Value)
            : $"1{(type.IsSigned() ? "" : "U")}{(type.BitwiseSize() == 8 ? "L" : "")} << {bits}";
    }
}
