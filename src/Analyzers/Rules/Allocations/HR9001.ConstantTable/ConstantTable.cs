namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>A table that is the same on every call, and that nothing changes.</summary>
/// <param name="Type">The type of the field that will hold it.</param>
internal sealed record ConstantTable(IOperation Value, ITypeSymbol Type, CachedValueHome Place)
    : Finding(Value.Syntax.GetFirstToken().GetLocation())
{
    /// <summary>A variable that only names the table, and that the field replaces.</summary>
    public IVariableDeclaratorOperation? Local { get; init; }

    public IReadOnlyList<IOperation> References { get; init; } = [];

    /// <summary>Set if the table is the values or names of an enum.</summary>
    public EnumTable? Enum { get; init; }

    /// <summary>Whether a new call of <c>GetValues</c> may name the enum as a type argument.</summary>
    public bool HasGenericGetValues { get; init; }

    public override IEnumerable<NewMember> NewMembers => [Place.NewMember];
}
