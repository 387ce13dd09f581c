namespace Headroom.Analyzers.Semantics;

/// <summary>One call of an operator of <c>Enumerable</c>, written as a call or as a clause.</summary>
internal sealed record QueryStep(IInvocationOperation Call)
{
    public string Name => Call.TargetMethod.Name;

    /// <summary>The sequence that it is called on.</summary>
    public IOperation Input => Unwrap(Call.Arguments.For(0)!);

    /// <summary>The type that it takes the items as, which may be a base type of theirs.</summary>
    public ITypeSymbol? ItemType => Call.TargetMethod.Parameters[0].Type.Components().FirstOrDefault();

    /// <summary>The arguments after the input.</summary>
    public IEnumerable<IOperation> Operands =>
        Call.Arguments.Where(argument => argument.Parameter?.Ordinal > 0).Select(argument => argument.Value);

    public bool IsBare => Call.Arguments.Length == 1;

    public IEnumerable<QueryLambda> Lambdas => Operands.Select(QueryLambda.Of).OfType<QueryLambda>();

    /// <summary>Its only operand, if that is a lambda which takes an item and no index.</summary>
    public QueryLambda? Lambda =>
        Call.Arguments.Length == 2 && QueryLambda.Of(Call.Arguments.For(1)) is { } lambda
        && lambda.Function.Symbol.Parameters.Length == 1
            ? lambda
            : null;

    /// <summary>Whether it only describes work, which is done each time that its result is enumerated.</summary>
    public bool IsLazy =>
        Call.TargetMethod.OriginalDefinition.ReturnType.Name is "IEnumerable" or "IOrderedEnumerable";

    /// <summary>Whether it is a search, which ends at its first hit.</summary>
    public bool MayStopEarly => Name is "Any" or "All" or "First" or "FirstOrDefault" or "Contains";

    public bool Sorts => Name is "OrderBy" or "OrderByDescending" or "ThenBy" or "ThenByDescending"
        or "Order" or "OrderDescending";

    /// <summary>The <c>input.Name</c>, unless this is a clause, a static call or follows <c>?.</c>.</summary>
    public MemberAccessExpressionSyntax? Access =>
        !Call.IsImplicit
        && Call.Syntax is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax access }
        && access.Expression.Span.Contains(Input.Syntax.Span)
            ? access
            : null;

    /// <summary>The operator's name, or its clause.</summary>
    public Location Location => (Access?.Name ?? Call.Syntax).GetLocation();

    /// <summary>The operator that takes this one's result at once, or null.</summary>
    public QueryStep? Next => On(Call);

    public static QueryStep? Of(IOperation? operation) =>
        operation is IInvocationOperation { TargetMethod: { IsExtensionMethod: true } method } call
        && method.ContainingType.Is("System.Linq.Enumerable")
        && call.Arguments.For(0) is not null
            ? new(call)
            : null;

    /// <summary>The operator that is called on a sequence, or null.</summary>
    public static QueryStep? On(IOperation sequence) =>
        Outermost(sequence).Parent is IArgumentOperation { Parameter.Ordinal: 0 } argument ? Of(argument.Parent) : null;

    /// <summary>The <c>foreach</c> that enumerates a sequence, or null.</summary>
    public static IForEachLoopOperation? LoopOver(IOperation sequence) =>
        Outermost(sequence).Parent as IForEachLoopOperation is { IsAsynchronous: false } loop ? loop : null;

    /// <summary>A value with the implicit conversions and the query expression that stand for it.</summary>
    public static IOperation Outermost(IOperation value)
    {
        while (value.Parent is ITranslatedQueryOperation
            or IConversionOperation { IsImplicit: true, OperatorMethod: null })
        {
            value = value.Parent;
        }

        return value;
    }

    /// <summary>The inverse of <see cref="Outermost"/>.</summary>
    public static IOperation Unwrap(IOperation value)
    {
        while ((value = value.WithoutImplicitConversions()) is ITranslatedQueryOperation query)
        {
            value = query.Operation;
        }

        return value;
    }

    /// <summary>Whether an extension of the project's own is named like an operator, in any configuration.</summary>
    public static bool HasRival(string name, IOperation site, RuleContext context) =>
        ExtensionScopes.For(context).At(site.Syntax, site.SemanticModel!)
            .Any(holder => !holder.IsFramework() && Extensions.In(holder, name).Any())
        || (context.Project.HiddenCode.MayExist && context.Project.HiddenCode.Declares(name));

    /// <summary>Whether another extension of this name might take the call if the input had another type.</summary>
    public bool HasRival(RuleContext context) => HasRival(Name, Call, context);

    public bool IsSameAs(QueryStep other) =>
        Call.TargetMethod.IsSameAs(other.Call.TargetMethod) && Operands.Zip(other.Operands, AreSame).All(same => same);

    private static bool AreSame(IOperation left, IOperation right) =>
        QueryLambda.Of(left) is { } lambda
            ? QueryLambda.Of(right) is { } twin && lambda.IsSameAs(twin)
            : left.ConstantValue.HasValue && Expressions.AreSame(left, right);
}
