using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>Writes the statements of a vector loop.</summary>
internal sealed class LaneWriter(Edit edit, LoopText text, ElementwiseLoop loop)
{
    private readonly ITypeSymbol _type = loop.LaneType;

    /// <summary>The static class.</summary>
    public string Vector { get; } = text.Type("System.Numerics.Vector");

    public string Count => $"{VectorOf(_type)}.Count";

    /// <summary>The step's code ahead of the loop, in it, and after it.</summary>
    public (string? Before, string Round, string? After) Write(LaneStep step)
    {
        if (step is LaneStore store)
        {
            return (null, $"{Code.Receiver(Of(store.Value))}.CopyTo({Place(store.Target)});", null);
        }

        var total = (LaneTotal)step;
        string variable = text.Of(total.Total);
        if (total.Kind is TotalKind.Min or TotalKind.Max)
        {
            string best = Name(total.Kind == TotalKind.Min ? "minima" : "maxima");
            string start = total.Total.Type.IsSameAs(_type) ? variable : $"{text.Type(_type)}.{(total.Kind == TotalKind.Min ? "Max" : "Min")}Value";
            return (
                $"var {best} = new {VectorOf(_type)}({start});",
                $"{best} = {Vector}.{total.Kind}({best}, {Of(total.Value)});",
                Fold(total, best));
        }

        // Each widening halves the lanes, and the two halves add up without overflow.
        var (sums, value, type, round) = (Name("sums"), Of(total.Value), _type, new List<string>());
        for (; type.BitwiseSize() < total.Total.Type.BitwiseSize(); type = edit.Model.Compilation.GetSpecialType(type.SpecialType + 2))
        {
            string bits = total.Total.Type.BitwiseSize() > 2 * _type.BitwiseSize() ? LoopText.Digits(16 * type.BitwiseSize()) : "";
            var (low, high) = (Name("low" + bits), Name("high" + bits));
            round.Add($"{Vector}.Widen({value}, out var {low}, out var {high});");
            value = $"{low} + {high}";
        }

        string sum = loop.HasLaneSum ? $"{Vector}.Sum({sums})" : $"{Vector}.Dot({sums}, {VectorOf(type)}.One)";
        string result = $"{variable} {(total.Kind == TotalKind.Sum ? "+" : "-")}= {(type.IsSameAs(total.Total.Type) ? sum : $"({text.Type(total.Total.Type!)}){sum}")};";
        return ($"var {sums} = {VectorOf(type)}.Zero;", Code.Lines([.. round, $"{sums} += {value};"]), loop.Sweep.Loop.Operation.IsInCheckedContext() ? edit.Block("unchecked", result) : result);
    }

    /// <summary>Takes the least or the greatest lane into the variable.</summary>
    private string Fold(LaneTotal total, string best)
    {
        string lane = Name("lane", total.Kind == TotalKind.Min ? "least" : "greatest"), variable = text.Of(total.Total), type = text.Type(_type);
        string Take(string value) => $"{variable} = {text.Type("System.Math")}.{total.Kind}({variable}, {value});";
        if (!loop.CopiesLanes)
        {
            return edit.Block($"for (int {lane} = 0; {lane} < {Count}; {lane}++)", Take($"{best}[{lane}]"));
        }

        string copy = Name("lanes", best + "Lanes");
        return Code.Lines($"{text.Type("System.Span`1")}<{type}> {copy} = stackalloc {type}[{Count}];", $"{best}.CopyTo({copy});", edit.Block($"foreach ({type} {lane} in {copy})", Take(lane)));
    }

    private string Name(params string[] wishes) => edit.LocalName(loop.Sweep.Loop.Syntax, wishes);

    private string VectorOf(ITypeSymbol type) => $"{text.Type("System.Numerics.Vector`1")}<{text.Type(type)}>";

    /// <summary>The arguments that name the elements of the next rounds.</summary>
    private string Place(Stretch stretch)
    {
        string index = stretch.Stride > 0 ? text.Sum(stretch.Position) : $"{text.Sum(stretch.Position + 1)} - {Count}";
        return stretch.IsArray ? $"{text.Of(stretch.Buffer)}, {index}" : $"{text.Receiver(stretch.Buffer)}.Slice({index})";
    }

    private string Of(Lanes lanes) => lanes switch
    {
        LoadedLanes load => $"new {VectorOf(_type)}({Place(load.Stretch)})",
        UnitLanes => $"{VectorOf(_type)}.One",
        EqualLanes { Value: var value } => $"new {VectorOf(_type)}({Scalar(value)})",
        BinaryLanes binary => $"{Operand(binary.Left, binary, isLeft: true)} {LoopText.Operator(binary.Kind)} {Operand(binary.Right, binary, isLeft: false)}",
        ShiftedLanes shift => $"{Code.Operand(Of(shift.Operand), Precedence.Unary)} {LoopText.Operator(shift.Kind)} {Code.Operand(text.Of(shift.Distance), Precedence.Unary)}",

        // Some runtimes negate a vector by subtracting it from zero, which loses the sign of a zero.
        UnaryLanes negation when _type.IsFloatingPoint() =>
            $"{Code.Operand(Of(negation.Operand), Precedence.Unary)} ^ new {VectorOf(_type)}({(_type.SpecialType == SpecialType.System_Single ? "-0f" : "-0.0")})",
        UnaryLanes unary => (unary.Kind == UnaryOperatorKind.Minus ? "-" : "~") + Code.Operand(Of(unary.Operand), Precedence.Primary),
        CalledLanes call => $"{Vector}.{call.Method}({string.Join(", ", call.Arguments.Select(Of))})",
        _ => throw new ArgumentOutOfRangeException(nameof(lanes)),
    };

    private string Scalar(IOperation value) =>
        _type.IsFloatingPoint() ? text.Of(value)
        : value.FitsIn(_type) ? text.Typed(value, _type)
        : value.ConstantValue.HasValue ? $"unchecked({text.Cast(text.Type(_type), text.Of(value), mayOverflow: false)})"
        : text.Cast(text.Type(_type), text.Of(value));

    private string Operand(Lanes operand, BinaryLanes parent, bool isLeft) => Code.Operand(Of(operand), parent.Kind switch
    {
        BinaryOperatorKind.Add or BinaryOperatorKind.Subtract => isLeft ? Precedence.Additive : Precedence.Multiplicative,
        BinaryOperatorKind.Multiply or BinaryOperatorKind.Divide when isLeft => Precedence.Multiplicative,
        _ => isLeft && operand is BinaryLanes same && same.Kind == parent.Kind ? Precedence.BitwiseOr : Precedence.Unary,
    });
}
