namespace Headroom.Analyzers.Semantics;

internal static class ShownNames
{
    /// <summary>
    /// Whether the program can see how a variable or member is spelled here: through <c>nameof</c>, as a quoted
    /// argument, or in the name that a member of a tuple or an anonymous type takes from it.
    /// </summary>
    public static bool ShowsItsName(this IOperation reference) =>
        reference.Nearest(OperationKind.NameOf) is not null
        || reference.IsQuoted()
        || reference.Syntax.Parent is AnonymousObjectMemberDeclaratorSyntax { NameEquals: null }
            or ArgumentSyntax { NameColon: null, Parent: TupleExpressionSyntax };
}
