namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Reads the variables, properties and methods that may wrap a test of the CPU, such as
/// <c>static bool HasSimd => Sse2.IsSupported;</c>.
/// </summary>
internal sealed class Wrappers(CpuModel model, SourceIndex source)
{
    /// <summary>In characters. A longer getter or method is taken for ordinary code.</summary>
    private const int LongestWrapper = 1000;

    /// <summary>The variable, property or parameterless method that a leaf of a condition reads, or null.</summary>
    public static ISymbol? ReadBy(IOperation leaf) => leaf switch
    {
        IFieldReferenceOperation field => field.Field,
        IPropertyReferenceOperation
        {
            Arguments.IsEmpty: true,
            Property: { IsVirtual: false, IsAbstract: false, IsOverride: false } property,
        } => property,
        IInvocationOperation { Arguments.IsEmpty: true, IsVirtual: false } call => call.TargetMethod,
        _ => leaf.Variable(),
    };

    /// <summary>Whether this is a switch that other assemblies, such as the tests, may set to false.</summary>
    public static bool MayBeTurnedOff(ISymbol wrapper) =>
        wrapper is IFieldSymbol { IsReadOnly: false, DeclaredAccessibility: not Accessibility.Private }
            or IPropertySymbol { SetMethod.DeclaredAccessibility: not Accessibility.Private };

    /// <summary>The one expression that a leaf stands for, or null if it has none or several.</summary>
    public IOperation? OnlyValue(IOperation leaf)
    {
        if (ReadBy(leaf) is not ({ } wrapper and not IParameterSymbol) || MayBeTurnedOff(wrapper))
        {
            return null;
        }

        if (Values(wrapper, leaf) is not { Count: 1 } values || values[0] is not { } value)
        {
            return null;
        }

        // A value that is stored or returned under a condition is not the whole story.
        return value.Parent is IVariableInitializerOperation || !Conditions.At(value).Any() ? value : null;
    }

    /// <summary>Whether reading a wrapper may do more than give its value, in this configuration or another.</summary>
    public bool MayHaveEffect(IOperation leaf)
    {
        if (leaf.Variable() is not null || ReadBy(leaf) is not { } member || member.IsFramework())
        {
            return false;
        }

        // The receiver may be null, or a call.
        if (leaf.ChildOperations.Any(receiver => receiver is not IInstanceReferenceOperation))
        {
            return true;
        }

        var type = member.ContainingType;
        bool hasStaticConstructor = type.StaticConstructors.Any(constructor => !constructor.IsImplicitlyDeclared);
        if (hasStaticConstructor && !type.IsSameAs(leaf.Owner()?.ContainingType))
        {
            return true;
        }

        return source.CodeOf(member, leaf) is not { } code
            || Directives.AreInside(code.Syntax)
            || code.Has(step =>
                step is IExpressionStatementOperation or IVariableDeclaratorOperation or IThrowOperation);
    }

    /// <summary>All that a wrapper may give, with null for a value that is not known. Empty if none is known.</summary>
    /// <param name="leaf">Any read of the wrapper.</param>
    public List<IOperation?> Values(ISymbol wrapper, IOperation leaf) => wrapper switch
    {
        ILocalSymbol local => ValuesOfLocal(local, leaf),
        IParameterSymbol parameter => ArgumentsFor(parameter, leaf),
        _ => ValuesOfMember(wrapper, leaf),
    };

    private static List<IOperation?> ValuesOfLocal(ILocalSymbol local, IOperation leaf)
    {
        if (local.IsRef || local.DeclaringSyntaxReferences[0].GetSyntax() is not VariableDeclaratorSyntax declarator)
        {
            return [];
        }

        var first = declarator.Initializer is { } clause ? leaf.SemanticModel!.GetOperation(clause.Value) : null;
        return StoredValues(first, Body.Of(leaf).Writes(local));
    }

    private static List<IOperation?> StoredValues(IOperation? initializer, IEnumerable<IOperation> writes)
    {
        var assigned = writes.Select(write => (write.Parent as ISimpleAssignmentOperation)?.Value);
        return [.. initializer is null ? assigned : assigned.Prepend(initializer)];
    }

    private List<IOperation?> ArgumentsFor(IParameterSymbol parameter, IOperation leaf)
    {
        if (parameter.ContainingSymbol is not IMethodSymbol method || !HasOnlyDirectCallers(method))
        {
            return [];
        }

        if (!IsNearIntrinsics(leaf) || !Body.Of(leaf).IsNeverReassigned(parameter))
        {
            return [];
        }

        var uses = source.UsesOf(method, leaf);
        return [.. uses.Select(use => (use as IInvocationOperation)?.Arguments.For(parameter.Ordinal))];
    }

    private static bool HasOnlyDirectCallers(IMethodSymbol method) =>
        method is { IsVirtual: false, IsOverride: false, DeclaredAccessibility: not Accessibility.Public }
        && method.MethodKind is MethodKind.Ordinary or MethodKind.LocalFunction
        && !Functions.IsExported(method);

    /// <summary>Following every <c>bool</c> parameter to its callers would bind most of the project.</summary>
    private bool IsNearIntrinsics(IOperation leaf) =>
        IsaAnalysis.MentionsIntrinsics(leaf.Syntax.SyntaxTree)
        || leaf.Root().Syntax.DescendantTokens().Any(token => model.IsSetName(token.ValueText));

    private List<IOperation?> ValuesOfMember(ISymbol member, IOperation leaf)
    {
        var code = source.CodeOf(member, leaf);
        if (code is not (null or ISymbolInitializerOperation))
        {
            return code.Syntax.Span.Length > LongestWrapper
                ? []
                : [.. code.Descendants().OfType<IReturnOperation>().Select(exit => exit.ReturnedValue)];
        }

        var initializer = (code as ISymbolInitializerOperation)?.Value;
        return member is IMethodSymbol || IsObjectState(member, initializer)
            ? []
            : StoredValues(initializer, source.WritesOf(member, leaf));
    }

    /// <summary>An instance member wraps a test only if it starts as one, or only constructors set it.</summary>
    private static bool IsObjectState(ISymbol member, IOperation? initializer)
    {
        if (member.IsStatic)
        {
            return false;
        }

        return initializer?.ConstantValue.HasValue
            ?? member is not (IFieldSymbol { IsReadOnly: true } or IPropertySymbol { SetMethod: null });
    }
}
