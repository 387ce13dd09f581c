namespace Headroom.Analyzers.Rules.Queries;

/// <summary>Keeps LINQ's <see cref="ArgumentNullException"/> for a source that a loop takes over.</summary>
/// <param name="HasHelper">Whether every target has <c>ThrowIfNull</c>.</param>
internal sealed record NullGuard(IOperation Source, bool HasHelper)
{
    /// <summary>Null if the source is never null.</summary>
    public static NullGuard? For(IOperation source, RuleContext context) =>
        Nullness.IsNotNull(source) || IsView(source)
            ? null
            : new(source, context.Supports(Capability.NullArgumentHelper, source.Syntax));

    /// <summary>Whether a source may be named twice. If not, it goes into a local.</summary>
    public static bool CanRepeat(IOperation source) =>
        source.Written() is IdentifierNameSyntax or MemberAccessExpressionSyntax
        && source.HasOnly(part => part is IMemberReferenceOperation or IInstanceReferenceOperation
            || part.Variable() is not null)
        && Effects.Of(source).IsPure;

    /// <summary>The keys and the values of a dictionary are never null.</summary>
    private static bool IsView(IOperation source) =>
        source is IPropertyReferenceOperation { Property: { Name: "Keys" or "Values" } property }
        && KnownApis.IsSelfContained(property.ContainingType);
}
