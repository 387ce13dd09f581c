namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Which arguments of an intrinsic may be swapped, repeated or dropped without anyone noticing.</summary>
/// <remarks>The general <see cref="Effects"/> knows neither vectors nor pointers.</remarks>
internal static class Operands
{
    private static readonly string[] PureClasses =
    [
        "System.Math",
        "System.Numerics.BitOperations",
        "System.Runtime.CompilerServices.Unsafe",
        "System.Runtime.InteropServices.MemoryMarshal",
    ];

    private enum Throws
    {
        Nothing,
        OnNullAddress,
        Anything,
    }

    /// <summary>
    /// Whether the template can stand where the call does, and evaluate each argument as the call did.
    /// </summary>
    public static bool FitInPlace(IInvocationOperation call, Template template)
    {
        // Most expressions cannot stand as a statement.
        if (!call.TargetMethod.ReturnsVoid && call.Parent is IExpressionStatementOperation)
        {
            return false;
        }

        var operands = call.Arguments.Select(argument => argument.Value).ToList();
        if (operands.Exists(TakesTypeFromParameter))
        {
            return false;
        }

        var before = operands.FindAll(IsComputed);
        var after = template.Holes.Select(hole => call.Arguments.For(hole.Operand)!).Where(IsComputed).ToList();
        if (after.SequenceEqual(before) && !template.HasBranch)
        {
            return true;
        }

        bool RunsOnce(IOperation operand) => !template.HasBranch && after.Count(use => use == operand) == 1;
        return before.TrueForAll(operand => RunsOnce(operand) || IsPlain(operand)) && MayRunInAnyOrder(before);
    }

    public static bool MayRunInAnyOrder(List<IOperation> operands)
    {
        // The operand that throws first decides the exception's type.
        var throwing = operands.Select(ExceptionsOf).Where(kind => kind != Throws.Nothing).ToList();
        if (throwing.Count > 1 && throwing.Contains(Throws.Anything))
        {
            return false;
        }

        var impure = operands.FindAll(operand => !IsPure(operand));
        return impure.Count switch
        {
            0 => true,
            1 => operands.Except(impure).All(other => IsUnaffectedBy(impure[0], other)),
            _ => false,
        };
    }

    /// <summary>Whether evaluating it changes nothing. It may throw.</summary>
    public static bool IsPure(IOperation value) => value.HasOnly(part => part switch
    {
        IInvocationOperation call => IsPureCall(call),
        IPropertyReferenceOperation { Property: var property } =>
            property is { IsVirtual: false, IsAbstract: false } && property.IsFramework(),
        IAssignmentOperation or IIncrementOrDecrementOperation or IObjectCreationOperation => false,
        IAwaitOperation or IThrowOperation or IFunctionPointerInvocationOperation => false,
        IDeclarationExpressionOperation or IDeclarationPatternOperation or IRecursivePatternOperation => false,
        { Type.TypeKind: TypeKind.Dynamic } => false,
        _ => part.Callee() is not IMethodSymbol method || method.IsFramework(),
    });

    private static bool IsPureCall(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (method.ReturnsVoid || !method.IsFramework())
        {
            return false;
        }

        // These return a value and also write through an argument.
        if (method.Name.StartsWith("Try", StringComparison.Ordinal)
            || method.Name == "MultiplyNoFlags"
            || method.Parameters.Any(parameter => parameter.RefKind == RefKind.Out))
        {
            return false;
        }

        return call.IsVectorCall() || PureClasses.Any(method.ContainingType.Is) || IsSpanView(method);
    }

    private static bool IsSpanView(IMethodSymbol method) =>
        method.ContainingType.IsSpan()
            ? method.Name == "Slice"
            : method.ContainingType.Is("System.MemoryExtensions") && method.Name is "AsSpan" or "Overlaps";

    private static bool IsComputed(IOperation operand) => !operand.ConstantValue.HasValue;

    private static bool TakesTypeFromParameter(IOperation operand) =>
        operand is IConversionOperation { IsImplicit: true, OperatorMethod: not null }
        || operand.Syntax.Kind() is SyntaxKind.DefaultLiteralExpression
            or SyntaxKind.NullLiteralExpression
            or SyntaxKind.ImplicitObjectCreationExpression;

    /// <summary>A variable or a constant vector, as it is or viewed as other lanes.</summary>
    private static bool IsPlain(IOperation value) => value.HasOnly(part => part switch
    {
        { ConstantValue.HasValue: true } => true,
        IInvocationOperation call => Vectors.IsView(call.TargetMethod) || IsBroadcast(call.TargetMethod),
        IPropertyReferenceOperation { Instance: null } use => use.Property.ContainingType.IsVector(),
        IFieldReferenceOperation field => field.Instance is null or IInstanceReferenceOperation,
        IConversionOperation conversion => conversion is { OperatorMethod: null, IsChecked: false },
        _ => part is ILocalReferenceOperation or IParameterReferenceOperation
            or IArgumentOperation or IInstanceReferenceOperation,
    });

    private static bool IsBroadcast(IMethodSymbol method) =>
        method.Name == "Create"
        && method.ContainingType.IsVector()
        && method.Parameters.All(parameter => parameter.Type.IsSimple());

    private static Throws ExceptionsOf(IOperation operand) => operand.DescendantsAndSelf().Max(part => part switch
    {
        { ConstantValue.HasValue: true } or IArgumentOperation or IAddressOfOperation => Throws.Nothing,
        ILocalReferenceOperation or IParameterReferenceOperation or IInstanceReferenceOperation => Throws.Nothing,
        IBinaryOperation binary => MayFail(binary) ? Throws.Anything : Throws.Nothing,
        IUnaryOperation { IsChecked: false } => Throws.Nothing,
        IConversionOperation { IsChecked: false, Operand.Type.IsReferenceType: false } => Throws.Nothing,
        IInvocationOperation call => ExceptionsOfCall(call),
        IMemberReferenceOperation { Instance: null or IInstanceReferenceOperation } => Throws.Nothing,
        IFieldReferenceOperation or { Syntax.RawKind: (int)SyntaxKind.PointerIndirectionExpression } =>
            Throws.OnNullAddress,
        _ => Throws.Anything,
    });

    private static Throws ExceptionsOfCall(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (!call.IsVectorCall() && !method.ContainingType.Is("System.Runtime.CompilerServices.Unsafe"))
        {
            return Throws.Anything;
        }

        // The overloads for arrays and spans check a length, and GetElement an index.
        if (method.Parameters.Any(parameter => parameter.Type is IArrayTypeSymbol || parameter.Type.IsSpan())
            || method.Name is "GetElement" or "WithElement" or "Divide")
        {
            return Throws.Anything;
        }

        return method.Parameters.Any(IsAddress) ? Throws.OnNullAddress : Throws.Nothing;
    }

    private static bool IsAddress(IParameterSymbol parameter) =>
        parameter.Type is IPointerTypeSymbol || parameter.RefKind != RefKind.None;

    private static bool MayFail(IBinaryOperation binary) =>
        binary.IsChecked || binary.OperatorKind is BinaryOperatorKind.Divide or BinaryOperatorKind.Remainder;

    /// <summary>
    /// Whether <paramref name="other"/> is arithmetic on locals that the impure operand cannot write.
    /// </summary>
    private static bool IsUnaffectedBy(IOperation impure, IOperation other) => other.HasOnly(part => part switch
    {
        { ConstantValue.HasValue: true } => true,
        ILocalReferenceOperation or IParameterReferenceOperation => !MayWrite(impure, part.Variable()!),
        IBinaryOperation binary => !MayFail(binary) && IsPure(binary),
        IConversionOperation conversion => !conversion.IsChecked && IsPure(conversion),
        IPropertyReferenceOperation { Instance: null, Property.Name: "Count" } => IsPure(part),
        _ => false,
    });

    private static bool MayWrite(IOperation impure, ISymbol variable)
    {
        var body = Body.Of(impure);
        return Places.IsReference(variable)
            || body.IsExposed(variable)
            || body.Writes(variable).Any(write => write.IsWithin(impure));
    }
}
