namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Narrows wide vectors that are <i>uniform</i>: each 128 bits of them are the same.</summary>
internal sealed class UniformVectors(WidePart part)
{
    private readonly VectorValues _values = new(part.Kernel.Isa.Source);

    /// <summary>A uniform vector from outside the copy serves the narrow path too.</summary>
    public bool TryUseLowerPart(IOperation use)
    {
        if (!use.Type.IsWideVector() || _values.Definition(use) is not { } value || !IsUniform(value))
        {
            return false;
        }

        string lowest = part.Kernel.Width == 256 ? ".GetLower()" : ".GetLower().GetLower()";
        part.Replace(new ExpressionReplacement(use.Syntax, use.Syntax + lowest));
        return true;
    }

    /// <summary>Drops the repeats from a call of <c>Create</c>. False unless it is uniform, or is a load.</summary>
    public bool TryNarrowCreation(IInvocationOperation create)
    {
        if (IsLoad(create))
        {
            return true;
        }

        if (!RepeatsItsArguments(create))
        {
            return false;
        }

        var arguments = create.Arguments;
        if (arguments[0].Value.Type.IsVector())
        {
            part.Replace(new PartReplacement(create.Syntax, arguments[0].Value.Syntax));
        }
        else if (arguments.Length > 1)
        {
            int keptEnd = arguments[Period(create) - 1].Syntax.Span.End;
            part.Replace(TextReplacement.Removing(create.Syntax.SyntaxTree, keptEnd, arguments.Last().Syntax.Span.End));
        }

        return true;
    }

    private static bool IsLoad(IInvocationOperation create) =>
        create.TargetMethod.Parameters[0].Type is { TypeKind: not TypeKind.TypeParameter } source
        && !source.IsSimple()
        && !source.IsVector();

    private bool IsUniform(IOperation value) => VectorValues.WithoutViews(value) switch
    {
        IPropertyReferenceOperation { Property: { Name: "Zero" or "One" or "AllBitsSet" } constant } =>
            constant.ContainingType.IsWideVector(),
        IInvocationOperation { TargetMethod: { Name: "Create" } method } create =>
            method.ContainingType.IsWideVector() && !IsLoad(create) && RepeatsItsArguments(create),
        _ => false,
    };

    /// <summary>How many of the arguments make up 128 bits.</summary>
    private int Period(IInvocationOperation create) => Math.Max(1, create.Arguments.Length / part.Ratio);

    private bool RepeatsItsArguments(IInvocationOperation create)
    {
        var values = create.Arguments.Select(argument => argument.Value).ToList();
        if (Vectors.WidthOf(values[0].Type) is not (0 or 128) || !values.SequenceEqual(create.OperandsInOrder()))
        {
            return false;
        }

        var repeats = values.Skip(Period(create)).ToList();
        return repeats.TrueForAll(Operands.IsPure) && repeats.Zip(values, Expressions.AreSame).All(isSame => isSame);
    }
}
