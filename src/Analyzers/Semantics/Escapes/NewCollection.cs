namespace Headroom.Analyzers.Semantics;

/// <summary>A new framework collection or builder, however it is spelled.</summary>
/// <param name="Value">The <c>new</c>, or a collection expression with its conversion.</param>
internal sealed record NewCollection(IOperation Value, INamedTypeSymbol Type)
{
    public ImmutableArray<IArgumentOperation> Arguments =>
        (Value as IObjectCreationOperation)?.Arguments ?? ImmutableArray<IArgumentOperation>.Empty;

    /// <summary>What stands in its braces or brackets.</summary>
    public IReadOnlyList<SyntaxNode> Items => Value.Syntax switch
    {
        BaseObjectCreationExpressionSyntax { Initializer: { } initializer } => initializer.Expressions,
        CollectionExpressionSyntax collection =>
            [.. collection.Elements.Select(item => (item as ExpressionElementSyntax)?.Expression ?? (SyntaxNode)item)],
        _ => [],
    };

    /// <summary>
    /// No spread, no <c>Capacity = 4</c>, no <c>{ key, value }</c>, and no item that an extension method adds.
    /// </summary>
    public bool HasPlainItems =>
        Items.All(item => item is ExpressionSyntax and not (AssignmentExpressionSyntax or InitializerExpressionSyntax))
        && (Value is not IObjectCreationOperation { Initializer.Initializers: var adds }
            || adds.All(add => add is IInvocationOperation { Instance: not null }));

    public bool IsList => Type.Name == "List";

    public bool IsHashed => Type.Name is "Dictionary" or "HashSet";

    /// <summary>Whether the constructor gets at most a constant capacity and an ordinal comparer.</summary>
    public bool HasFixedArguments => Arguments.All(argument => argument.Parameter?.Name switch
    {
        "capacity" => argument.Value.IntegerConstant() >= 0,
        "comparer" => Comparer is not null,
        _ => false,
    });

    /// <summary>The name of the ordinal <c>StringComparer</c> that the constructor gets, or null.</summary>
    public string? Comparer => Arguments
        .Select(argument => argument.Value.WithoutImplicitConversions().Callee())
        .FirstOrDefault(member =>
            member.Is("System.StringComparer", "Ordinal") || member.Is("System.StringComparer", "OrdinalIgnoreCase"))
        ?.Name;

    public static NewCollection? Of(IOperation? value)
    {
        // `new()` and `[]` get their type from a conversion, and a variable may have the type of an interface.
        while (value is IConversionOperation { IsImplicit: true, OperatorMethod: null } conversion
            && conversion.Operand.Type is not null)
        {
            value = conversion.Operand;
        }

        if (value is not (IObjectCreationOperation or { Syntax: CollectionExpressionSyntax }))
        {
            return null;
        }

        return value.Type is INamedTypeSymbol type && KnownApis.IsSelfContained(type) ? new(value, type) : null;
    }
}
