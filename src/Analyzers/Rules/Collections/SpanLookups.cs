namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Lookups of a string that can take a span in its place, through <c>GetAlternateLookup</c>.</summary>
internal static class SpanLookups
{
    /// <summary>The methods that copy a piece of a string.</summary>
    public static readonly string[] CopyMethods = ["Substring", "Trim", "TrimStart", "TrimEnd"];

    private static readonly string[] Tables =
    [
        "System.Collections.Concurrent.ConcurrentDictionary`2", "System.Collections.Frozen.FrozenDictionary`2",
        "System.Collections.Frozen.FrozenSet`1", "System.Collections.Generic.Dictionary`2",
        "System.Collections.Generic.HashSet`1",
    ];

    /// <summary>The dictionary or set in which this is the key of a lookup that changes nothing, or null.</summary>
    public static IOperation? CollectionSearchedFor(IOperation key)
    {
        var collection = (key.Parent as IArgumentOperation)?.Parent switch
        {
            IInvocationOperation { TargetMethod.Name: "TryGetValue" or "ContainsKey" or "Contains" } call
                when PlainCall.Of(call) is not null => call.Instance,
            IPropertyReferenceOperation { Syntax: ElementAccessExpressionSyntax code } entry
                when PlainCall.StandsAlone(code) && IsOnlyRead(entry) => entry.Instance,
            _ => null,
        };

        // A subclass may hide the method, and an object initialiser names no receiver.
        return collection is { Type: INamedTypeSymbol { Arity: > 0 } type, IsImplicit: false }
            && type.TypeArguments[0].IsString()
            && Tables.Any(type.Is)
            && key.Parent is IArgumentOperation { Parameter.Ordinal: 0 }
            ? collection
            : null;
    }

    /// <summary>The steps that make a piece, if a span of it can be looked up there and that may pay.</summary>
    public static List<Cut>? CutsOf(IOperation copy, RuleContext context)
    {
        if (Cut.ChainEndingIn(copy) is not { } cuts || cuts[0].Kind != CutKind.OfString)
        {
            return null;
        }

        if (cuts.Exists(cut => cut.Awaits) || MemberHome.RunsOnce(copy))
        {
            return null;
        }

        return context.Supports(Capability.AlternateLookups, copy.Syntax) ? cuts : null;
    }

    private static bool IsOnlyRead(IPropertyReferenceOperation entry) =>
        !Places.IsStoredTo(entry) && entry.Property.RefKind == RefKind.None;
}
