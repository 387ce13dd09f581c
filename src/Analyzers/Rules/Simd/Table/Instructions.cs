using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Simd;

/// <summary>An intrinsic and the table's form for it.</summary>
internal sealed record Translation(Instruction Instruction, Form Form);

/// <summary>Reads a call of an intrinsic and what is known about its arguments, for the table.</summary>
internal sealed class Instructions(SourceIndex source)
{
    private const int DeepestValue = 8;

    private readonly Dictionary<IOperation, Translation?> _asWritten = [], _narrowed = [];

    [MethodImpl(Operations.Hot)]
    public static bool IsIntrinsic(IOperation operation) => operation.Kind == OperationKind.Invocation && MachineModel.IsInstructionSet(((IInvocationOperation)operation).TargetMethod.ContainingType);

    /// <summary>A prefetch has no result, so other machines may simply skip it.</summary>
    public static bool IsHint(IOperation operation) =>
        operation is IInvocationOperation { TargetMethod.Name: var name } && name.StartsWith("Prefetch", StringComparison.Ordinal) && IsIntrinsic(operation);

    /// <summary>The class and the method, as in <c>Sse42.X64.Crc32</c>.</summary>
    public static string NameOf(IMethodSymbol intrinsic) => $"{SetOf(intrinsic)}.{intrinsic.Name}";

    public static string SetOf(IMethodSymbol intrinsic) =>
        intrinsic.ContainingType is { ContainingType: { } outer } inner ? $"{outer.Name}.{inner.Name}" : intrinsic.ContainingType.Name;

    /// <summary>The width of the widest vector that a method takes or returns.</summary>
    public static int WidthOf(IMethodSymbol method) => method.Parameters.Aggregate(Lane.WidthOf(method.ReturnType), static (widest, parameter) => Math.Max(widest, Lane.WidthOf(parameter.Type)));

    /// <summary>Null if the table has no form for the call. A plan asks several times, so the answer is kept.</summary>
    public Translation? Translate(IInvocationOperation call, int runtime, bool narrowed)
    {
        var known = narrowed ? _narrowed : _asWritten;
        return known.TryGetValue(call, out var translation) ? translation
            : known[call] = Describe(call, runtime, narrowed) is { } instruction && IntrinsicTable.Find(instruction) is { } form ? new(instruction, form) : null;
    }

    /// <summary>Null if the call takes or gives something other than numbers, or names its arguments out of order.</summary>
    /// <param name="narrowed">Whether to describe the same instruction on 128-bit vectors.</param>
    public Instruction? Describe(IInvocationOperation call, int runtime, bool narrowed)
    {
        var method = call.TargetMethod;
        var set = method.ContainingType;
        int width = WidthOf(method);
        var arguments = call.Arguments;
        if (arguments.IsEmpty || set.Name is "VL" or "V256" or "V512" || (!narrowed && set.Name.StartsWith("Avx512", StringComparison.Ordinal)))
        {
            return null;
        }

        var operands = new Operand[arguments.Length];
        for (int i = 0; i < operands.Length; i++)
        {
            if (arguments[i].IsImplicit || arguments[i].Parameter?.Ordinal != i || Describe(arguments[i], width, arguments[0].Value) is not { } operand)
            {
                return null;
            }

            operands[i] = operand;
        }

        var result = method.ReturnsVoid || method.ReturnType.SpecialType == SpecialType.System_Boolean ? operands[0].Lane : Lane.Of(method.ReturnType);
        return result is null ? null : new((set.ContainingType ?? set).Name, method.Name, narrowed ? Math.Min(width, 128) : width, operands[0].Lane, result, ImmutableArray.Create(operands), runtime, IsChecked(call));
    }

    /// <summary>The initialiser of a local or static read-only field that is never set again, or the expression of a static property.</summary>
    public IOperation? Definition(IOperation value) => value switch
    {
        ILocalReferenceOperation local => Body.Of(value).OnlyValue(local.Local),
        IFieldReferenceOperation { Field: { IsStatic: true, IsReadOnly: true } field } when field.ContainingType.StaticConstructors.All(constructor => constructor.IsImplicitlyDeclared) =>
            (source.CodeOf(field, value) as IFieldInitializerOperation)?.Value,
        IPropertyReferenceOperation { Property: { IsStatic: true, SetMethod: null, IsVirtual: false } property } =>
            source.CodeOf(property, value) is IBlockOperation { Operations: { Length: 1 } body } ? (body[0] as IReturnOperation)?.ReturnedValue : null,
        _ => null,
    };

    private static bool IsChecked(IOperation call) =>
        call.Syntax.FirstAncestorOrSelf<SyntaxNode>(outer => outer is CheckedExpressionSyntax or CheckedStatementSyntax) is { } scope
            ? scope.Kind() is SyntaxKind.CheckedExpression or SyntaxKind.CheckedStatement
            : call.SemanticModel!.Compilation.Options.CheckOverflow;

    private static IOperation WithoutViews(IOperation value)
    {
        while (value is IInvocationOperation { Arguments.Length: 1, TargetMethod: var method } view
            && method.Name.StartsWith("As", StringComparison.Ordinal) && Lane.WidthOf(method.ContainingType) is > 0 and var width
            && Lane.WidthOf(view.Arguments[0].Value.Type) == width && Lane.WidthOf(view.Type) == width)
        {
            value = view.Arguments[0].Value;
        }

        return value;
    }

    /// <summary>The name and operands of a vector operator, intrinsic or cross-platform method.</summary>
    private static (string Name, IOperation[] Operands) Step(IOperation value) => value switch
    {
        IInvocationOperation call when IsIntrinsic(call) || Lane.WidthOf(call.TargetMethod.ContainingType) > 0 => (call.TargetMethod.Name, [.. call.Arguments.Select(argument => argument.Value)]),
        IBinaryOperation binary => (binary.OperatorKind.ToString(), [binary.LeftOperand, binary.RightOperand]),
        IUnaryOperation unary => (unary.OperatorKind.ToString(), [unary.Operand]),
        IPropertyReferenceOperation property when Lane.WidthOf(property.Property.ContainingType) > 0 => (property.Property.Name, []),
        _ => ("", []),
    };

    private Operand? Describe(IArgumentOperation argument, int width, IOperation first)
    {
        var type = argument.Parameter!.Type;
        if (Lane.Of((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type) is not { } lane)
        {
            return null;
        }

        if (Lane.WidthOf(type) == 0)
        {
            return new(type.TypeKind == TypeKind.Pointer ? 'p' : 's', lane) { Constant = Constant(argument.Value, 0) };
        }

        // Only the shuffles and blends have forms that depend on an operand's value.
        string name = argument.Parameter.ContainingSymbol.Name;
        var value = WithoutViews(argument.Value);
        var bytes = name is "Shuffle" or "VectorTableLookup" or "UnpackLow" or "UnpackHigh" or "AlignRight" ? Bytes(value, 0) : null;
        return new(Lane.WidthOf(type) == width ? 'v' : 'h', lane)
        {
            Bytes = bytes,
            IsZero = bytes?.All(item => item == 0) == true,
            IsInPlace = bytes is not null && value is IInvocationOperation,
            RepeatsFirst = value.Variable() is { } variable && variable.IsSameAs(WithoutViews(first).Variable()),
            MaskBits = name == "BlendVariable" ? MaskBits(value, 0) : 0,
            PossibleBits = name == "Shuffle" ? PossibleBits(value, 0) : 0xFF,
        };
    }

    private long? Constant(IOperation value, int depth) =>
        value.IntegerConstant() ?? (depth < DeepestValue && Definition(value) is { } definition ? Constant(definition, depth + 1) : null);

    private IOperation Resolve(IOperation value)
    {
        value = WithoutViews(value);
        for (int depth = 0; depth < DeepestValue && Definition(value) is { } definition; depth++)
        {
            value = WithoutViews(definition);
        }

        return value;
    }

    private int[]? Bytes(IOperation value, int depth)
    {
        value = Resolve(value);
        int size = Lane.WidthOf(value.Type) / 8;
        var (name, operands) = Step(value);
        if (name == "Zero")
        {
            return new int[size];
        }

        if (name != "Create" || depth == DeepestValue || Lane.Of(value.Type) is not { IsFloat: false } lane)
        {
            return null;
        }

        var parts = operands.Select(operand => Lane.WidthOf(operand.Type) > 0 ? Bytes(operand, depth + 1)
            : operand.IntegerConstant() is { } number ? [.. Enumerable.Range(0, lane.Bits / 8).Select(i => (int)((number >> (8 * i)) & 0xFF))]
            : null).ToList();
        return parts.Contains(null) || parts.SelectMany(part => part!).ToList() is not { Count: > 0 } pattern
            ? null
            : [.. Enumerable.Range(0, size).Select(i => pattern[i % pattern.Count])];
    }

    private int MaskBits(IOperation value, int depth)
    {
        value = Resolve(value);
        var (name, operands) = Step(value);
        return name switch
        {
            "Equals" or "LessThan" or "LessThanOrEqual" or "GreaterThan" or "GreaterThanOrEqual" => Lane.Of(value.Type)?.Bits ?? 0,
            _ when name.StartsWith("Compare", StringComparison.Ordinal) && !name.Contains("Scalar") => Lane.Of(value.Type)?.Bits ?? 0,
            "And" or "Or" or "Xor" or "AndNot" or "ExclusiveOr" or "BitwiseNegation" when depth < DeepestValue / 2 => operands.Min(operand => MaskBits(operand, depth + 1)),
            _ => 0,
        };
    }

    private int PossibleBits(IOperation value, int depth) =>
        Bytes(value, 0)?.Aggregate((a, b) => a | b)
        ?? (depth < DeepestValue / 2 && Step(Resolve(value)) is ("And" or "BitwiseAnd", { Length: 2 } operands)
            ? PossibleBits(operands[0], depth + 1) & PossibleBits(operands[1], depth + 1)
            : 0xFF);
}
