using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>The code of one step: ahead of the vector loop, in it, and after it.</summary>
internal sealed record StepCode(string? Before, string Inside, string? After);

/// <summary>Writes the statements of a vector loop.</summary>
internal sealed class LaneWriter(Edit edit, LoopText text, ElementwiseLoop found)
{
    private readonly ITypeSymbol _type = found.LaneType;

    /// <summary>The locals that hold the loads which the current step uses more than once.</summary>
    private readonly Dictionary<string, string> _loaded = [];

    /// <summary>The static class.</summary>
    public string Vector { get; } = text.Type("System.Numerics.Vector");

    public string Count => $"{VectorOf(_type)}.Count";

    public StepCode Write(LaneStep step)
    {
        var loads = DeclareRepeatedLoads(step.Value);
        var code = step switch
        {
            LaneStore store => new(null, $"{Code.Receiver(Of(store.Value))}.CopyTo({Place(store.Target)});", null),
            LaneTotal { Kind: TotalKind.Min or TotalKind.Max } extreme => Extreme(extreme),
            _ => Sum((LaneTotal)step),
        };
        return code with { Inside = Code.Lines([.. loads, code.Inside]) };
    }

    private List<string> DeclareRepeatedLoads(Lanes value)
    {
        _loaded.Clear();
        foreach (var same in value.Loads.GroupBy(load => Place(load.Range)).Where(same => same.Count() > 1))
        {
            _loaded[same.Key] = Name("block", "chunk", "items", "loaded");
        }

        return [.. _loaded.Select(load => $"var {load.Value} = new {VectorOf(_type)}({load.Key});")];
    }

    private StepCode Extreme(LaneTotal total)
    {
        bool isMin = total.Kind == TotalKind.Min;
        string best = Name(isMin ? "minima" : "maxima");
        string worst = $"{text.Type(_type)}.{(isMin ? "MaxValue" : "MinValue")}";
        string start = total.Variable.Type.IsSameAs(_type) ? text.Of(total.Variable) : worst;
        return new(
            $"var {best} = new {VectorOf(_type)}({start});",
            $"{best} = {Vector}.{total.Kind}({best}, {Of(total.Value)});",
            TakeBestLane(total, best));
    }

    private string TakeBestLane(LaneTotal total, string best)
    {
        string lane = Name("lane", total.Kind == TotalKind.Min ? "least" : "greatest");
        string variable = text.Of(total.Variable), type = text.Type(_type);
        if (!found.CopiesLanes)
        {
            return edit.Block($"for (int {lane} = 0; {lane} < {Count}; {lane}++)", Take($"{best}[{lane}]"));
        }

        string copy = Name("lanes", best + "Lanes");
        return Code.Lines(
            $"{text.Type("System.Span`1")}<{type}> {copy} = stackalloc {type}[{Count}];",
            $"{best}.CopyTo({copy});",
            edit.Block($"foreach ({type} {lane} in {copy})", Take(lane)));

        string Take(string value) => $"{variable} = {text.Type("System.Math")}.{total.Kind}({variable}, {value});";
    }

    private StepCode Sum(LaneTotal total)
    {
        var (wanted, type) = (total.Variable.Type!, _type);
        string sums = Name("sums", "totals", "partials"), value = Of(total.Value);
        var inside = new List<string>();

        // Each widening halves the lanes, and the two halves add up without overflow.
        for (; type.BitwiseSize() < wanted.BitwiseSize(); type = Widened(type))
        {
            string bits = wanted.BitwiseSize() > 2 * _type.BitwiseSize()
                ? LoopText.Digits(16 * type.BitwiseSize())
                : "";
            var (low, high) = (Name("low" + bits, "lower" + bits), Name("high" + bits, "upper" + bits));
            inside.Add($"{Vector}.Widen({value}, out var {low}, out var {high});");
            value = $"{low} + {high}";
        }

        string sum = found.HasLaneSum ? $"{Vector}.Sum({sums})" : $"{Vector}.Dot({sums}, {VectorOf(type)}.One)";
        string sign = total.Kind == TotalKind.Sum ? "+" : "-";
        string result = $"{text.Of(total.Variable)} {sign}= {(type.IsSameAs(wanted) ? sum : text.Cast(wanted, sum))};";
        return new(
            $"var {sums} = {VectorOf(type)}.Zero;",
            Code.Lines([.. inside, $"{sums} += {value};"]),
            found.Loop.Loop.Operation.IsInCheckedContext() ? edit.Block("unchecked", result) : result);
    }

    /// <summary>
    /// <see cref="SpecialType"/> lists the integers by size, each signed one before its unsigned twin.
    /// </summary>
    private ITypeSymbol Widened(ITypeSymbol type) => edit.Model.Compilation.GetSpecialType(type.SpecialType + 2);

    private string Name(params string[] wishes) => edit.LocalName(found.Loop.Loop.Syntax, wishes);

    private string VectorOf(ITypeSymbol type) => $"{text.Type("System.Numerics.Vector`1")}<{text.Type(type)}>";

    /// <summary>The arguments that name the elements of the next iterations.</summary>
    private string Place(ElementRange range)
    {
        string index = range.Stride > 0 ? text.Sum(range.Position) : $"{text.Sum(range.Position + 1)} - {Count}";
        return range.IsArray ? $"{text.Of(range.Buffer)}, {index}" : $"{text.Receiver(range.Buffer)}.Slice({index})";
    }

    private string Of(Lanes lanes) => lanes switch
    {
        LoadedLanes load when _loaded.TryGetValue(Place(load.Range), out string? name) => name,
        LoadedLanes load => $"new {VectorOf(_type)}({Place(load.Range)})",
        UnitLanes => $"{VectorOf(_type)}.One",
        EqualLanes equal => $"new {VectorOf(_type)}({Scalar(equal.Value)})",
        BinaryLanes binary => Binary(binary),
        ShiftedLanes shift => $"{Operand(shift.Operand, Precedence.Unary)} {LoopText.Operator(shift.Kind)} "
            + Code.Operand(text.Of(shift.Distance), Precedence.Unary),
        UnaryLanes unary => Unary(unary),
        CalledLanes call => $"{Vector}.{call.Method}({string.Join(", ", call.Arguments.Select(Of))})",
        _ => throw new ArgumentOutOfRangeException(nameof(lanes)),
    };

    private string Operand(Lanes lanes, Precedence least) => Code.Operand(Of(lanes), least);

    private string Binary(BinaryLanes binary)
    {
        var (left, right) = binary.Kind switch
        {
            BinaryOperatorKind.Add or BinaryOperatorKind.Subtract => (Precedence.Additive, Precedence.Multiplicative),
            BinaryOperatorKind.Multiply or BinaryOperatorKind.Divide => (Precedence.Multiplicative, Precedence.Unary),
            _ when (binary.Left as BinaryLanes)?.Kind == binary.Kind => (Precedence.BitwiseOr, Precedence.Unary),
            _ => (Precedence.Unary, Precedence.Unary),
        };

        // The line is broken where the author broke it.
        string before = BreaksAfter(binary.Source?.Left.GetLastToken()) ? "\n\t" : " ";
        string after = BreaksAfter(binary.Source?.OperatorToken) ? "\n\t" : " ";
        string symbol = LoopText.Operator(binary.Kind);
        return $"{Operand(binary.Left, left)}{before}{symbol}{after}{Operand(binary.Right, right)}";

        static bool BreaksAfter(SyntaxToken? token) => token?.TrailingTrivia.Any(SyntaxKind.EndOfLineTrivia) == true;
    }

    private string Unary(UnaryLanes unary)
    {
        if (!_type.IsFloatingPoint())
        {
            return (unary.Kind == UnaryOperatorKind.Minus ? "-" : "~") + Operand(unary.Operand, Precedence.Primary);
        }

        // Some runtimes negate a vector by subtracting it from zero, which loses the sign of a zero.
        string signBit = _type.SpecialType == SpecialType.System_Single ? "-0f" : "-0.0";
        return $"{Operand(unary.Operand, Precedence.Unary)} ^ new {VectorOf(_type)}({signBit})";
    }

    private string Scalar(IOperation value)
    {
        if (_type.IsFloatingPoint() || value.FitsIn(_type))
        {
            return text.Typed(value, _type);
        }

        return value.ConstantValue.HasValue
            ? $"unchecked({text.Cast(_type, text.Of(value))})"
            : text.Truncate(_type, text.Of(value));
    }
}
