namespace Headroom.Analyzers.Rules.Allocations;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ConstantTableAnalyzer() : OperationAnalyzer(
    Metadata,
    OperationKind.ArrayCreation,
    OperationKind.ObjectCreation,
    OperationKind.Conversion,
    OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR9001", "Build a constant table once")
    {
        Message = "Keep this table in a static field, since it is the same on every call and is only read",
        Description = "An array, list, set or dictionary of constants is allocated and filled each time its code runs. "
            + "So is the result of Enum.GetValues.",
    };

    /// <summary>An array of so few items costs little, and the JIT may put it on the stack.</summary>
    private const int FewItems = 4;

    protected override string[] Methods { get; } = ["GetValues", "GetNames"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (operation is IInvocationOperation call)
        {
            return EnumTable.Of(call) is { } members ? OfEnum(members, context) : null;
        }

        return IsWrittenOut(operation) && ConstantTables.LevelsOf(operation) is { } levels
            ? Cached(operation, levels, context)
            : null;
    }

    /// <summary>Whether it lists two items or more. Of a collection expression, the conversion is matched.</summary>
    private static bool IsWrittenOut(IOperation table) => table switch
    {
        IArrayCreationOperation array => array.Initializer?.ElementValues.Length > 1,
        IObjectCreationOperation creation => creation.Initializer?.Initializers.Length > 1,
        _ => table.Syntax is CollectionExpressionSyntax { Elements.Count: > 1 },
    };

    private static ConstantTable? OfEnum(EnumTable members, RuleContext context)
    {
        if (Cached(members.Value, levels: 1, context) is not { } table)
        {
            return null;
        }

        return table with
        {
            Enum = members,
            Type = members.IsUnboxedByLoop ? context.Compilation.CreateArrayTypeSymbol(members.Type) : table.Type,
            HasGenericGetValues = context.Supports(Capability.GenericGetValues, members.Value.Syntax),
        };
    }

    private static ConstantTable? Cached(IOperation value, int levels, RuleContext context)
    {
        // A local constant, or the name of a variable, is out of a field's reach.
        if (MemberHome.RunsOnce(value)
            || value.Nearest(OperationKind.Throw) is not null
            || IsFreeAlready(value)
            || Directives.AreInside(value.Syntax)
            || value.Has(part => part.Variable() is not null || part is INameOfOperation))
        {
            return null;
        }

        if (!ConstantTables.IsOnlyRead(value, levels, context)
            || IsSetOfSeparators(value, context)
            || CachedValueHome.For(value, parts: [], context) is not { } place)
        {
            return null;
        }

        var local = CodeMotion.LocalOf(value);
        var references = local is null ? [] : Body.Of(value).References(local.Symbol);
        if (local is not null && references.Count == 0)
        {
            return null;
        }

        bool replacesLocal = local?.DeclarationStatement() is { Parent: not LabeledStatementSyntax }
            && local.Symbol.Type.IsSameAs(value.Type);
        return new(value, value.Type!, place)
        {
            Local = replacesLocal ? local : null,
            References = references,
            Payoff = levels == 1 && AddCount.LengthOf(value) <= FewItems ? Payoff.AddsCode : Payoff.Clear,
            ReviewReason = WarningContext.ReviewReason(value, value.DescendantsAndSelf()),
        };
    }

    /// <summary>The compiler builds no array for constants that go straight into a read-only span.</summary>
    private static bool IsFreeAlready(IOperation value) =>
        value is not IInvocationOperation && SpanPlaces.IsTakenAsReadOnlySpan(value);

    /// <summary>HR3004 has better forms for the characters that a string is split, trimmed or searched by.</summary>
    private static bool IsSetOfSeparators(IOperation value, RuleContext context) =>
        value.Type is IArrayTypeSymbol { ElementType.SpecialType: SpecialType.System_Char }
        && Lifetime.Of(value, context).Uses.All(use => use.User.Callee()?.ContainingType.IsString() == true);
}
