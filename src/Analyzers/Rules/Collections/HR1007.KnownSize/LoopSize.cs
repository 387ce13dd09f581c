namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The number of a loop's iterations, in a form that can be evaluated where a collection is made.</summary>
/// <param name="Expression">The bound, or the sequence that has the <paramref name="Member"/>.</param>
/// <param name="Member"><c>Length</c> or <c>Count</c>, if the loop is a <c>foreach</c>.</param>
internal sealed record LoopSize(IOperation? Expression = null, string? Member = null)
{
    /// <summary>So many items fit in memory, whatever becomes of the loop.</summary>
    private const int LargestConstant = 1 << 16;

    private static readonly string[] CountedInterfaces =
    [
        "ICollection", "IDictionary", "IList", "IReadOnlyCollection", "IReadOnlyDictionary", "IReadOnlyList", "ISet",
    ];

    public long? Constant { get; init; }

    /// <summary>A loop does nothing for a negative bound, and a constructor throws.</summary>
    public bool MayBeNegative { get; init; }

    public string? ReviewReason { get; init; }

    public static LoopSize? Of(Filling filling)
    {
        if (filling.Loop is IForEachLoopOperation { IsAsynchronous: false } each)
        {
            var source = each.Collection.WithoutImplicitConversions();
            return SizeMemberOf(source.Type) is { } member ? OfSequence(new(source, member), source, filling) : null;
        }

        if (Loop.Of(filling.Loop) is not { Tests.Count: 1, Test: { Stride: 1 } test } loop || !RunsBoundTimes(test))
        {
            return null;
        }

        // The bound will be read before the header's first part runs.
        if (Effects.Of(loop.Initializers) is var start && (start.MayThrow || start.Changing(test.Bound) is not null))
        {
            return null;
        }

        if (test.Bound.IntegerConstant() is { } constant)
        {
            var name = test.Bound as IFieldReferenceOperation;
            return constant is > 0 and <= LargestConstant ? new(name) { Constant = constant } : null;
        }

        return test.Bound is IPropertyReferenceOperation { Instance: { } sequence } size
            && size.Property.Name == SizeMemberOf(sequence.Type)
                ? OfSequence(new(size), sequence, filling)
                : OfNumber(test.Bound, loop, filling);
    }

    private static bool RunsBoundTimes(ExitTest test) =>
        test.Bound.Type?.SpecialType == SpecialType.System_Int32
        && (test.Index.First.Value, test.Kind) is (0, ExitTestKind.Exclusive) or (1, ExitTestKind.Inclusive);

    private static string? SizeMemberOf(ITypeSymbol? type) => type switch
    {
        _ when type is IArrayTypeSymbol || type.IsString() || type.IsSpan() => "Length",
        INamedTypeSymbol { Arity: > 0 } named when KnownApis.IsSelfContained(named) => "Count",
        { TypeKind: TypeKind.Interface } when type.IsFramework() && CountedInterfaces.Contains(type.Name) => "Count",
        _ => null,
    };

    private static LoopSize? OfSequence(LoopSize size, IOperation sequence, Filling filling)
    {
        var site = filling.Collection.Value;
        if (!SpanPlaces.IsRepeatable(sequence) || !IsKnownEarly(sequence, filling) || HasNullWarning(sequence))
        {
            return null;
        }

        // For null, the exception now comes before the collection is stored, and before the statements after it.
        bool mayBeNull = !sequence.Type.IsSpan() && !Nullness.IsNotNull(sequence, site);
        bool mayThrow = mayBeNull || Effects.Of(sequence).MayThrow;
        bool isLoopNext = filling is { Target: null, Collection.Items.Count: 0 } && filling.Between.TrueForAll(IsQuiet);
        if (mayThrow && !isLoopNext)
        {
            return null;
        }

        // Behind an interface, the items need not be in memory.
        return sequence.Type!.TypeKind == TypeKind.Interface ? OfAnySize(size, filling) : size;
    }

    private static LoopSize? OfNumber(IOperation bound, Loop loop, Filling filling)
    {
        if (!Effects.Of(bound).IsHarmless || !IsKnownEarly(bound, filling) || !loop.IsLoopInvariant(bound))
        {
            return null;
        }

        bool isNatural = AffineExpression.Of(bound) is { } sum
            && Ranges.At(filling.Collection.Value) is var ranges
            && ranges.IsAtMost(0, sum)
            && ranges.Fits(sum);
        return OfAnySize(new(bound) { MayBeNegative = !isNatural }, filling);
    }

    /// <summary>A size that may be huge is safe only if the loop itself would run out of memory.</summary>
    private static LoopSize? OfAnySize(LoopSize size, Filling filling)
    {
        // One more item could make the capacity wrap.
        if (filling.Items > 0)
        {
            return null;
        }

        var effects = Effects.Of([.. filling.Between, filling.Loop!.Body]);
        var ownSteps = filling.Collection.IsHashed ? [] : filling.Steps;
        var stop = effects.UnknownCode.Concat(effects.Throwers).FirstOrDefault(step => !ownSteps.Contains(step));
        return stop is null ? size : size with
        {
            ReviewReason = $"{stop.Quote()} may throw long before a huge capacity would be needed",
        };
    }

    /// <summary>Whether the value can be read where the collection is made, and is the same there.</summary>
    private static bool IsKnownEarly(IOperation value, Filling filling)
    {
        var site = filling.Collection.Value;
        bool isDeclaredLater = value.Has(part =>
            part is ILocalReferenceOperation use && use.Local.Locations[0].SourceSpan.Start > site.Syntax.SpanStart);
        bool isCollection = value.Has(part =>
            Expressions.AreSame(part, filling.Target)
            || part.Variable()?.DeclaringSyntaxReferences.Any(local => local.Span.Contains(site.Syntax.Span)) == true);
        var upToLoop = TextSpan.FromBounds(site.Syntax.SpanStart, value.Syntax.Span.End);
        return !isDeclaredLater
            && !isCollection
            && !Directives.AreInside(filling.Loop!.Parent!.Syntax, upToLoop)
            && !Body.Of(site).HasGoto
            && Effects.Of(filling.Between).Changing(value) is null;
    }

    private static bool HasNullWarning(IOperation sequence) =>
        sequence.Syntax.Parent is PostfixUnaryExpressionSyntax
        || sequence.SemanticModel!.GetTypeInfo(sequence.Syntax).Nullability.FlowState == NullableFlowState.MaybeNull;

    private static bool IsQuiet(IOperation statement) => statement.Declarators().All(local =>
        local is IVariableDeclaratorOperation { Initializer: var initializer }
        && statement.Syntax is LocalDeclarationStatementSyntax { UsingKeyword.RawKind: 0 }
        && (initializer is null || Effects.Of(initializer.Value).IsHarmless));
}
