namespace Headroom.Analyzers.Semantics;

/// <summary>Where a value that a site makes on every call can be kept in a static field.</summary>
/// <param name="NeedsHolder">
/// Whether the field goes in a nested class of its own. Reading a static field runs all the initialisers of its class,
/// while a holder is initialised by itself, on first use.
/// </param>
internal sealed record CachedValueHome(MemberHome Home, bool NeedsHolder)
{
    public NewMember NewMember => NeedsHolder ? NewMember.TypeIn(Home.Type) : NewMember.FieldOf(Home.Type);

    /// <summary>Null if there is no place that every configuration compiles.</summary>
    /// <param name="parts">The user's code that moves into the field's initialiser.</param>
    public static CachedValueHome? For(IOperation site, IEnumerable<IOperation> parts, RuleContext context)
    {
        if (MemberHome.For(site) is not { } home)
        {
            return null;
        }

        // A field under the member's #if would stand among the methods.
        bool needsHolder = home.IsConditional
            || !parts.All(StaticInitialization.IsInert)
            || !StaticInitialization.IsInert(home.Type, context)
            || context.Project.Reflection.MayFind(NewMember.FieldOf(home.Type));
        return new(home, needsHolder);
    }
}
