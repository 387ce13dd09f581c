namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class KnownSizeAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.ObjectCreation, OperationKind.Conversion)
{
    public static readonly RuleMetadata Metadata = new("HR1007", "Give a collection its known size")
    {
        Message = "Give this collection its capacity, since the number of its items is known",
        Description = "A collection that starts empty allocates and copies its storage each time that it grows.",
    };

    /// <summary>What a list makes room for at its first item.</summary>
    private const int FirstCapacity = 4;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (operation is IConversionOperation { Syntax: not CollectionExpressionSyntax { Elements.Count: 0 } }
            || NewCollection.Of(operation) is not { Type.Name: "List" or "Dictionary" or "Queue" or "Stack" } collection
            || !MayTakeCapacity(collection))
        {
            return null;
        }

        if (Filling.Of(collection) is not { } filling || MemberHome.RunsOnce(operation))
        {
            return null;
        }

        var size = filling.Loop is null ? new LoopSize { Constant = 0 } : LoopSize.Of(filling);
        if (size is null || size.Constant + filling.Items <= FirstCapacity)
        {
            return null;
        }

        return IsBetterNotMade(operation, context) ? null : new KnownSize(operation.Syntax, size, filling.Items)
        {
            ReviewReason = size.ReviewReason,
            Payoff = PayoffOf(filling, size),
            BreakEven = filling.MayRepeatKeys ? "half of the keys being distinct" : null,
        };
    }

    private static bool MayTakeCapacity(NewCollection collection)
    {
        var arguments = collection.Arguments;
        bool takesOnlyComparer = arguments.All(argument =>
            argument is { Parameter.Name: "comparer", Syntax: ArgumentSyntax { NameColon: null } }
            && (collection.Comparer is not null || Effects.Of(argument.Value).IsHarmless));
        return takesOnlyComparer && !Directives.AreInside(collection.Value.Syntax);
    }

    /// <summary>A counted number is one more thing to keep in step with the code.</summary>
    private static Payoff PayoffOf(Filling filling, LoopSize size) => filling switch
    {
        { MayRepeatKeys: true } => Payoff.CanLose,
        { Items: > 0 } => Payoff.AddsCode,
        _ => size.MayBeNegative ? Payoff.AddsCode : Payoff.Clear,
    };

    /// <summary>A constant table is better built once, and a scratch collection used again.</summary>
    private static bool IsBetterNotMade(IOperation value, RuleContext context)
    {
        if (value is IObjectCreationOperation { Initializer: not null })
        {
            return ConstantTables.LevelsOf(value) is { } levels && ConstantTables.IsOnlyRead(value, levels, context);
        }

        return Repetition.LoopsAround(value).FirstOrDefault() is { } loop
            && Lifetime.Of(value, context).StaysWithin(loop.Body);
    }
}

/// <summary>A new collection whose number of items is known.</summary>
/// <param name="OtherItems">The items that it gets outside the loop.</param>
internal sealed record KnownSize(SyntaxNode Creation, LoopSize Size, long OtherItems)
    : Finding(Creation.GetFirstToken().GetLocation());
