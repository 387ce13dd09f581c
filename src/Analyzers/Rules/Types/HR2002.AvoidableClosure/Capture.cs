namespace Headroom.Analyzers.Rules.Types;

/// <summary>A variable that lambdas take from the code around them, or <c>this</c>, and where they use it.</summary>
/// <param name="Variable">Null for <c>this</c>.</param>
internal sealed record Capture(ISymbol? Variable, List<IOperation> Uses)
{
    public ITypeSymbol Type => Uses[0].Type!;

    /// <summary>What the lambdas capture, or null if some of it could not be handed to them as a value.</summary>
    public static List<Capture>? Of(List<IAnonymousFunctionOperation> functions)
    {
        // A local function has a closure of its own.
        if (functions.Exists(function => function.HasBelow(step => UsesOuterLocalFunction(step, function))))
        {
            return null;
        }

        var uses = functions.SelectMany(function => function.Descendants().Where(step => Captures(step, function)))
            .ToList();
        var byVariable = uses.GroupBy(use => use.Variable(), SymbolEqualityComparer.Default);
        return uses.TrueForAll(CanBePassed) ? [.. byVariable.Select(same => new Capture(same.Key, [.. same]))] : null;
    }

    /// <summary>Whether a copy that is taken at the call has the value that the lambda would have seen.</summary>
    /// <param name="finished">The lambdas that have run, if at all, by the time the call returns.</param>
    public bool CanBeCopied(IEnumerable<IOperation> finished)
    {
        if (Variable is null)
        {
            return true;
        }

        // The lambda, or code that it calls, may change the variable.
        var body = Body.Of(Uses[0]);
        var changes = body.References(Variable).Where(StructUses.MayChange).ToList();
        if (Places.IsMutableState(Variable) || body.IsExposed(Variable) || changes.Exists(IsInOtherFunction))
        {
            return false;
        }

        // A jump back runs a declaration again, for the same closure.
        bool neverChanges = !body.HasGoto && changes.TrueForAll(IsDeclaration);
        return neverChanges || Uses.TrueForAll(use => finished.Contains(use.Nearest(Operations.IsFunction)));
    }

    private bool IsInOtherFunction(IOperation use) =>
        use.Nearest(Operations.IsFunction) is { } function && IsDeclaredOutside(Variable!, function);

    private static bool IsDeclaration(IOperation write) =>
        write.Nearest(outer => outer is not ITupleOperation) is IDeclarationExpressionOperation;

    private static bool UsesOuterLocalFunction(IOperation step, IOperation function) =>
        step.Callee() is IMethodSymbol { MethodKind: MethodKind.LocalFunction, IsStatic: false } local
        && IsDeclaredOutside(local, function);

    private static bool Captures(IOperation step, IOperation function)
    {
        bool isOuter = step.Variable() is { } variable ? IsDeclaredOutside(variable, function) : IsThis(step);
        return isOuter && !step.ConstantValue.HasValue && step.Nearest(OperationKind.NameOf) is null;
    }

    private static bool IsDeclaredOutside(ISymbol symbol, IOperation function) =>
        !symbol.Locations.Any(place =>
            place.SourceTree == function.Syntax.SyntaxTree && function.Syntax.Span.Contains(place.SourceSpan));

    /// <summary>A call of a local function has a receiver in the tree, though it uses none.</summary>
    private static bool IsThis(IOperation step) =>
        step is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
        && step.Parent.Callee() is not IMethodSymbol { MethodKind: MethodKind.LocalFunction };

    private static bool CanBePassed(IOperation use)
    {
        if (use.Type?.TypeKind is null or TypeKind.Dynamic or TypeKind.Pointer or TypeKind.FunctionPointer)
        {
            return false;
        }

        // `base` is no value, and the range variables of a query are parts of a variable that has no name.
        return use.Syntax is SimpleNameSyntax name
            ? use.Variable() is not { } variable || variable.Name == name.Identifier.ValueText
            : use.Syntax is ThisExpressionSyntax;
    }
}
