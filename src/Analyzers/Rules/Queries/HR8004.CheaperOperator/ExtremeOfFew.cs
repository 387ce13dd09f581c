namespace Headroom.Analyzers.Rules.Queries;

/// <summary><c>new[] { a, b, c }.Min()</c>, or <c>Max</c>.</summary>
internal sealed record ExtremeOfFew(QueryStep Step, IReadOnlyList<IOperation> Values)
    : CheaperOperator(Step, $"Math.{Step.Name}", "collection")
{
    /// <summary>More nested calls than this read worse than the array.</summary>
    private const int MostValues = 5;

    /// <summary>Whether the last value must be cast, since neither of the last two picks the overload.</summary>
    public bool NeedsCast => !Values.Skip(Values.Count - 2).Any(IsOfItemType);

    public static ExtremeOfFew? Match(QueryStep step)
    {
        if (!step.IsBare || ValuesOf(step.Input) is not { Count: >= 2 and <= MostValues } values)
        {
            return null;
        }

        // Arithmetic on smaller integers gives an int, and equal decimals may differ in their scale.
        var type = step.Call.Type;
        if (type?.SpecialType is not (>= SpecialType.System_Int32 and <= SpecialType.System_UInt64)
            && !type.IsFloatingPoint())
        {
            return null;
        }

        if (!values.TrueForAll(IsPlainNumber))
        {
            return null;
        }

        string difference = $"Math.{step.Name} differs for NaN or for zeros of both signs";
        return new(step, values) { ReviewReason = type.IsFloatingPoint() ? difference : null };
    }

    private static List<IOperation>? ValuesOf(IOperation collection) => collection switch
    {
        IArrayCreationOperation { Initializer: { } items } => [.. items.ElementValues],
        IObjectCreationOperation { Arguments.IsEmpty: true, Initializer.Initializers: var items }
            when Query.KindOf(collection.Type) == SourceKind.List && items.All(IsAdd) =>
            [.. items.Select(add => ((IInvocationOperation)add).Arguments[0].Value)],
        _ => null,
    };

    private static bool IsAdd(IOperation item) =>
        item is IInvocationOperation add && add.TargetMethod.Is("System.Collections.Generic.List`1", "Add");

    /// <summary>A value that takes its type from its place would take it from another overload.</summary>
    private static bool IsPlainNumber(IOperation value) =>
        value is not IConversionOperation { IsImplicit: true, OperatorMethod: not null }
        && value.Syntax.Kind() is not (SyntaxKind.DefaultLiteralExpression or SyntaxKind.SwitchExpression
            or SyntaxKind.ImplicitObjectCreationExpression)
        && value.WithoutImplicitConversions().Type.IsSimple();

    private bool IsOfItemType(IOperation value) => value.WithoutImplicitConversions().Type.IsSameAs(Step.Call.Type);
}
