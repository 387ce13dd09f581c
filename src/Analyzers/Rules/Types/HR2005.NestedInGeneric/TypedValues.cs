namespace Headroom.Analyzers.Rules.Types;

/// <summary>The values whose static type is, or is made with, one type or type parameter.</summary>
internal sealed class TypedValues(ITypeSymbol subject)
{
    /// <summary>Framework methods that only test, compare or copy what they are given.</summary>
    private static readonly string[] BlindMethods = ["ReferenceEquals", "ThrowIfNull", "Clear"];

    /// <summary>Likewise, if all that they are given has one type.</summary>
    private static readonly string[] PairMethods = ["Equals", "CompareTo", "HasFlag", "Copy", "CopyTo"];

    private readonly Dictionary<ITypeSymbol, bool> _known = new(SymbolEqualityComparer.Default);

    public bool AreIn(ITypeSymbol? type)
    {
        Operations.GuardStack();
        if (type is null)
        {
            return false;
        }

        if (!_known.TryGetValue(type, out bool holds))
        {
            // A record may hold itself.
            _known[type] = false;
            _known[type] = holds = type.WithComponents().Any(part => IsSubject(part) || PrintsSome(part));
        }

        return holds;
    }

    /// <summary>Whether a step asks such a value for its type, or hands it on as another type.</summary>
    public bool AreExposedBy(IOperation step) => step switch
    {
        IConversionOperation { OperatorMethod: null } conversion =>
            Forgets(conversion.Operand.Type, conversion.Type) && !IsUsedBlindly(conversion),
        ICoalesceOperation coalesce => Forgets(coalesce.Value.Type, coalesce.Type),
        IPatternOperation pattern => Forgets(pattern.InputType, pattern.NarrowedType),
        IForEachLoopOperation { Syntax: CommonForEachStatementSyntax syntax } loop => Forgets(
            loop.SemanticModel.GetForEachStatementInfo(syntax).ElementType,
            Loop.OfAny(loop)?.Item?.Type ?? loop.LoopControlVariable.Type),
        IDeconstructionAssignmentOperation store => Forgets(store.Value.Type, store.Target.Type),
        ITypeOfOperation typeOf => AreIn(typeOf.TypeOperand),
        IInterpolationOperation hole => ShowsName(hole.Expression.Type),
        { Kind: OperationKind.DynamicInvocation or OperationKind.DynamicObjectCreation } =>
            step.ChildOperations.Any(operand => AreIn(operand.Type)),
        { Syntax: SpreadElementSyntax } => step.ChildOperations.Any(items => Forgets(items.Type, TargetOf(step))),
        IInvocationOperation call => AsksForType(call.TargetMethod, call.Instance),
        IMethodReferenceOperation group => AsksForType(group.Method, group.Instance) || TakesAnyType(group),
        _ => false,
    };

    private static ITypeSymbol? TargetOf(IOperation spread) => spread.Parent?.Type;

    private static bool IsOfOneType(IInvocationOperation call) =>
        call.Arguments.Select(argument => argument.Value).Append(call.Instance)
            .Select(operand => operand?.WithoutImplicitConversions().Type)
            .Where(type => type is not null && !type.IsInteger())
            .Distinct(SymbolEqualityComparer.Default)
            .Count() == 1;

    private bool IsSubject(ITypeSymbol type) => type.WithBaseTypes()
        .Concat(type.ContainingType?.WithContainingTypes().Where(_ => type is INamedTypeSymbol) ?? [])
        .Any(level => subject.IsSameAs(level.OriginalDefinition));

    /// <summary>Records and anonymous types print their public members.</summary>
    private bool PrintsSome(ITypeSymbol type) =>
        (type.IsRecord || type.IsAnonymousType)
        && type.GetMembers().Any(member => member.DeclaredAccessibility == Accessibility.Public
            && AreIn((member as IPropertySymbol)?.Type ?? (member as IFieldSymbol)?.Type));

    private bool Forgets(ITypeSymbol? from, ITypeSymbol? to) => AreIn(from) && !AreIn(to) && !IsNumber(to);

    private static bool IsNumber(ITypeSymbol? type) => type.WithoutNullable().IsSimple();

    private bool AsksForType(IMethodSymbol method, IOperation? receiver) => method.Name switch
    {
        "GetType" => AreIn(receiver?.Type),
        "ToString" => ShowsName(receiver?.Type),
        _ => false,
    };

    /// <summary>As when <c>Console.WriteLine(object)</c> is made an <c>Action</c> of the type.</summary>
    private bool TakesAnyType(IMethodReferenceOperation group) =>
        group.Parent?.Type is INamedTypeSymbol { DelegateInvokeMethod: { } invoke }
        && (Forgets(group.Method.ReturnType, invoke.ReturnType)
            || invoke.Parameters.Zip(group.Method.Parameters, (given, taken) => Forgets(given.Type, taken.Type))
                .Contains(true));

    /// <summary>The default <c>ToString</c> gives the full name. An enum's gives a member's.</summary>
    private bool ShowsName(ITypeSymbol? type) =>
        AreIn(type)
        && type.WithoutNullable() is { TypeKind: not TypeKind.Enum } shown
        && !shown.GetMembers(nameof(ToString))
            .Any(method => method is { IsOverride: true, IsImplicitlyDeclared: false } && !method.IsFramework());

    private bool IsUsedBlindly(IConversionOperation conversion) => conversion.Parent switch
    {
        IBinaryOperation { OperatorMethod: null } binary =>
            !binary.Type.IsString() || !ShowsName(conversion.Operand.Type),
        IForEachLoopOperation or ILockOperation => true,
        IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var method } call } =>
            method.IsFramework()
            && (BlindMethods.Contains(method.Name) || (PairMethods.Contains(method.Name) && IsOfOneType(call))),
        _ => false,
    };
}
