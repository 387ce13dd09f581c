namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Describes a call of an intrinsic, and what is known about its arguments, for the table.</summary>
internal sealed class InstructionReader(VectorValues values)
{
    /// <summary>Null if the call takes or gives something other than numbers.</summary>
    /// <param name="runtime">The newest version of .NET whose APIs the site can use.</param>
    public Instruction? Read(IInvocationOperation call, int runtime, PortWidth portWidth)
    {
        var method = call.TargetMethod;
        bool spellsOutArguments = call.Arguments.All(argument => argument.ArgumentKind == ArgumentKind.Explicit);
        if (call.Arguments.IsEmpty || !spellsOutArguments || !IsInTable(method.ContainingType, portWidth))
        {
            return null;
        }

        var operands = method.Parameters.Select(parameter => OperandFor(parameter, call)).ToList();
        if (operands.Contains(null) || ResultOf(method, operands[0]!) is not { } result)
        {
            return null;
        }

        var set = method.ContainingType.ContainingType ?? method.ContainingType;
        int bits = portWidth == PortWidth.Narrowed ? Math.Min(Vectors.WidestIn(method), 128) : Vectors.WidestIn(method);
        return new(set.Name, method.Name, bits, operands.ToImmutableArray()!, result, runtime)
        {
            IsChecked = IsChecked(call),
            InHalves = portWidth == PortWidth.InHalves,
        };
    }

    /// <summary>An AVX-512 instruction is known only as the wider version of an older one.</summary>
    private static bool IsInTable(INamedTypeSymbol set, PortWidth portWidth) =>
        set.Name is not ("VL" or "V256" or "V512")
        && (portWidth == PortWidth.Narrowed || !set.Name.StartsWith("Avx512", StringComparison.Ordinal));

    private static Lane? ResultOf(IMethodSymbol method, Operand first) =>
        method.ReturnType.SpecialType is SpecialType.System_Void or SpecialType.System_Boolean
            ? first.Lane
            : Lane.Of(method.ReturnType);

    /// <summary>An <c>unchecked</c> does not count, as the equivalent may go into a method of its own.</summary>
    private static bool IsChecked(IOperation call) =>
        call.SemanticModel!.Compilation.Options.CheckOverflow
        || call.Syntax.Ancestors().Any(outer =>
            outer.Kind() is SyntaxKind.CheckedExpression or SyntaxKind.CheckedStatement);

    private Operand? OperandFor(IParameterSymbol parameter, IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (Operand.Of(parameter.Type, Vectors.WidestIn(method)) is not { } operand)
        {
            return null;
        }

        var value = VectorValues.WithoutViews(call.Arguments.For(parameter.Ordinal)!);
        if (!parameter.Type.IsVector())
        {
            return operand with { Constant = values.Number(value) };
        }

        // Only the equivalents of shuffles and blends depend on the value of a vector.
        bool movesLanes = method.Name
            is "Shuffle" or "VectorTableLookup" or "UnpackLow" or "UnpackHigh" or "AlignRight";
        var bytes = movesLanes ? values.Bytes(value) : null;
        var first = VectorValues.WithoutViews(call.Arguments.For(0)!);
        return operand with
        {
            Bytes = bytes,
            IsInPlace = bytes is not null && value is IInvocationOperation,
            RepeatsFirst = value.Variable() is { } variable && variable.IsSameAs(first.Variable()),
            MaskBits = method.Name == "BlendVariable" ? values.MaskBits(value) : 0,
            PossibleBits = method.Name == "Shuffle" ? values.PossibleBits(value) : 0xFF,
        };
    }
}
