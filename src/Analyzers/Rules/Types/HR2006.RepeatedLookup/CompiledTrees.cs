namespace Headroom.Analyzers.Rules.Types;

/// <summary>Finds calls of <c>Compile</c> on an expression tree that was compiled before.</summary>
internal static class CompiledTrees
{
    private const string Trees = "System.Linq.Expressions";
    private const string What = "the compiled delegate";

    /// <summary>A factory's callers are searched only up to this many.</summary>
    private const int MostCallers = 32;

    public static RepeatedLookup? Match(IInvocationOperation call, RuleContext context)
    {
        if (!IsCompile(call) || !RepeatedLookup.IsPlain(call))
        {
            return null;
        }

        if (CachedInLocal.For(call, What) is { } invariant)
        {
            return invariant;
        }

        if (Factory(call, context) is { } factory)
        {
            return factory;
        }

        var keys = new List<IOperation>();
        return CallResults.IsDropped(call) && CollectKeys(call.Instance!, keys, seen: [])
            ? CachedInField.For(call, What, keys, holdsItsKeys: false, context)
            : null;
    }

    private static bool IsCompile(IOperation step) =>
        step is IInvocationOperation { TargetMethod: { Name: "Compile" } method, Arguments.IsEmpty: true }
        && method.IsFramework()
        && method.ContainingType.IsInNamespace(Trees);

    /// <summary>The method around its first <c>Compile</c>, if callers use what it returns and then drop it.</summary>
    private static CachedFactory? Factory(IInvocationOperation call, RuleContext context)
    {
        if (call.Root() is not IMethodBodyOperation { Syntax: MethodDeclarationSyntax declaration } body
            || call.Owner() is not IMethodSymbol { MethodKind: MethodKind.Ordinary, IsStatic: true } method
            || body.First(IsCompile) != call)
        {
            return null;
        }

        if (!ReturnsDelegate(method) || !method.Parameters.All(IsKey) || !IsOnlyComputation(body, declaration))
        {
            return null;
        }

        var keys = method.Parameters.Select(parameter => parameter.Type).ToList();
        return CacheKeys.HomeFor(call, keys, method.ReturnType, context) is { } place
            && CallsOf(method, context).Any(use => CallResults.MayRunOften(use) && CallResults.IsDropped(use))
            ? new(call, method, declaration, place) { ReviewReason = RepeatedLookup.KeepsKeys }
            : null;
    }

    private static bool ReturnsDelegate(IMethodSymbol method) =>
        method is { IsGenericMethod: false, Parameters.IsEmpty: false, PartialDefinitionPart: null }
        && method.ReturnType is { TypeKind: TypeKind.Delegate } or { SpecialType: SpecialType.System_Delegate };

    private static bool IsKey(IParameterSymbol parameter) =>
        parameter.RefKind == RefKind.None && CacheKeys.IsKey(parameter.Type);

    /// <summary>A method that stores to a field, or has a static dictionary in hand, may be a cache itself.</summary>
    private static bool IsOnlyComputation(IOperation body, MethodDeclarationSyntax declaration) =>
        !Directives.AreInside(declaration)
        && !body.Has(step => step is IFieldReferenceOperation { Field: { IsStatic: true, IsConst: false } field }
            && (!field.IsReadOnly || field.Type.GetMembers("TryGetValue").Any()));

    private static IEnumerable<IOperation> CallsOf(IMethodSymbol method, RuleContext context) =>
        Names.In(context.Compilation, method.Name, context.Cancellation)
            .Take(MostCallers)
            .Select(name => Names.Meaning(name, context.ModelOf(name.SyntaxTree), out var use) is null ? null : use)
            .OfType<IInvocationOperation>()
            .Where(use => method.IsSameAs(use.TargetMethod.OriginalDefinition));

    /// <summary>Adds the variables that a tree is built from. False if it may depend on anything else.</summary>
    private static bool CollectKeys(IOperation part, List<IOperation> keys, HashSet<IOperation> seen)
    {
        Operations.GuardStack();
        switch (part)
        {
            case { ConstantValue.HasValue: true }:
                return true;
            case IAnonymousFunctionOperation lambda:
                // A tree holds the variables that it captures, and not their values.
                return !lambda.Has(inner => IsFromOutside(inner, lambda));
            case ITypeOfOperation typeOf when CacheKeys.NeedsItsMethod(typeOf.TypeOperand):
            case IInvocationOperation { TargetMethod.Name: "GetType", Instance: IParameterReferenceOperation }:
                return AddKey(part, keys);
            case ILocalReferenceOperation or IParameterReferenceOperation:
                return CollectVariable(part, keys, seen);
            default:
                return IsBuildingStep(part) && part.ChildOperations.All(child => CollectKeys(child, keys, seen));
        }
    }

    private static bool CollectVariable(IOperation use, List<IOperation> keys, HashSet<IOperation> seen)
    {
        var (variable, body) = (use.Variable()!, Body.Of(use));
        if (!body.IsNeverReassigned(variable))
        {
            return false;
        }

        if (CacheKeys.IsKey(use.Type))
        {
            return AddKey(use, keys);
        }

        // An array or a list of nodes may be filled later.
        return use.Type?.IsInNamespace(Trees) == true
            && body.OnlyValue(variable) is { } value
            && (!seen.Add(value) || CollectKeys(value, keys, seen));
    }

    private static bool AddKey(IOperation key, List<IOperation> keys)
    {
        if (!keys.Exists(known => Expressions.AreSame(known, key)))
        {
            keys.Add(key);
        }

        return true;
    }

    private static bool IsFromOutside(IOperation step, IOperation lambda) => step switch
    {
        IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance } => true,
        _ when step.Variable() is { } variable =>
            !variable.Locations.Any(place => lambda.Syntax.Span.Contains(place.SourceSpan)),
        _ => step.Type is { } type && CacheKeys.NeedsItsMethod(type),
    };

    private static bool IsBuildingStep(IOperation step) => step switch
    {
        IInvocationOperation { TargetMethod: var method } =>
            (ReflectionCalls.OnlyReadsMetadata(method) || method.ContainingType.Is($"{Trees}.Expression"))
            && !method.TypeArguments.Any(CacheKeys.NeedsItsMethod),
        IFieldReferenceOperation { Field: var field } => field is { IsStatic: true, IsReadOnly: true },
        IPropertyReferenceOperation property => ReflectionCalls.IsMetadata(property.Instance?.Type),
        IConversionOperation conversion => conversion.OperatorMethod is null,
        _ => step.Syntax is CollectionExpressionSyntax
            || step.Kind is OperationKind.Argument or OperationKind.ArrayCreation or OperationKind.ArrayInitializer
                or OperationKind.TypeOf,
    };
}
