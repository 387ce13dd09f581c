namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Narrows the vectors of one part. Each 128 bits of a wide vector must be computed alike and on their own, until all
/// lanes are reduced to one value.
/// </summary>
internal sealed class VectorNarrowing(WidePart part)
{
    private readonly UniformVectors _uniform = new(part);
    private readonly LaneMasks _masks = new(part);

    private IsaAnalysis Isa => part.Kernel.Isa;

    public void Plan()
    {
        var names = part.Regions.SelectMany(region => region.Syntax.DescendantNodesAndSelf())
            .OfType<SimpleNameSyntax>();
        foreach (var name in names.Distinct())
        {
            if (name.Identifier.ValueText is "Vector256" or "Vector512")
            {
                part.Replace(new TextReplacement(name.SyntaxTree, name.Identifier.Span, "Vector128"));
            }
            else if (HidesWideType(name))
            {
                part.Refuse(name);
            }
        }

        // A test that is not widened chooses between wide paths.
        var otherTests = Isa.Within(part.Part.Function).Tests.Except(part.Part.Tests).ToList();
        foreach (var operation in part.Part.Operations)
        {
            if (!TryNarrow(operation) || otherTests.Contains(operation))
            {
                part.Refuse(operation.Syntax);
            }
        }
    }

    /// <summary>A narrower vector may only be the half that a constant repeats, or a local that holds that.</summary>
    private static bool IsHalfOfConstant(IOperation vector) => vector.Ancestors()
        .TakeWhile(outer => outer is IArgumentOperation or IInvocationOperation or IVariableInitializerOperation)
        .Any(outer => outer is IVariableInitializerOperation
            || (outer.Callee()?.Name == "Create" && outer.Type.IsWideVector()));

    /// <summary>An alias of a wide type, or one of its members under <c>using static</c>.</summary>
    private bool HidesWideType(SimpleNameSyntax name)
    {
        if (name.IsVar || name.WithQualifier() != name)
        {
            return false;
        }

        var symbol = part.Part.Function.SemanticModel!.GetSymbolInfo(name).Symbol;
        return (symbol as ITypeSymbol).IsWideVector() || (symbol?.ContainingType).IsWideVector();
    }

    /// <summary>Plans what the operation needs in the copy. False if its result would depend on the width.</summary>
    private bool TryNarrow(IOperation operation)
    {
        if (operation.Type.IsVector() && Vectors.WidthOf(operation.Type) != part.Kernel.Width)
        {
            return IsHalfOfConstant(operation);
        }

        return operation switch
        {
            _ when LaneFolds.IsReadOfEachLane(operation) => true,
            IInvocationOperation call => TryNarrowCall(call),
            IPropertyReferenceOperation use when use.Property.ContainingType.IsWideVector() =>
                Lanewise.Includes(use.Property),
            _ when operation.Type.HoldsWideVector() && IsFromOutside(operation) => _uniform.TryUseLowerPart(operation),

            // The vector itself must not leave the copy.
            IConversionOperation conversion =>
                !conversion.Operand.Type.IsWideVector() || conversion.Type.IsWideVector(),
            IInterpolationOperation hole => !hole.Expression.Type.IsWideVector(),
            IReturnOperation exit when part.IsOwn => !(exit.ReturnedValue?.Type).HoldsWideVector(),
            _ => true,
        };
    }

    private bool TryNarrowCall(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (call.IsIntrinsic() || method.ContainingType.IsWideVector())
        {
            return method.Name switch
            {
                "Create" => _uniform.TryNarrowCreation(call),
                "MoveMask" or "ExtractMostSignificantBits" => _masks.TryNarrowUses(call),
                _ => Lanewise.Includes(call),
            };
        }

        if (!method.Parameters.Select(parameter => parameter.Type).Append(call.Type).Any(Vectors.HoldsWideVector))
        {
            return true;
        }

        // These two classes only load and store.
        return method.ContainingType.Is("System.Runtime.CompilerServices.Unsafe")
            || method.ContainingType.Is("System.Runtime.InteropServices.MemoryMarshal")
            || part.HasCopyOf(method);
    }

    private bool IsFromOutside(IOperation value) =>
        value.Variable() is { } variable
            ? !part.Declares(variable)
            : value is IMemberReferenceOperation and not IPropertyReferenceOperation { Property.IsIndexer: true };
}
