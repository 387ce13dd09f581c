namespace Headroom.Analyzers.Rules.Strings;

/// <summary>The calls in one member that change the case of a character by the current culture.</summary>
/// <param name="Names">The <c>ToUpper</c> or <c>ToLower</c> of each.</param>
internal sealed record CharCase(List<SimpleNameSyntax> Names)
    : CultureUse(Names[0].GetLocation(), "Use the invariant change of case", Names.Count, "looks no culture up")
{
    /// <summary>All such calls take one decision, so only the first in a member is reported.</summary>
    public static CharCase? Match(IOperation operation)
    {
        if (NameOf(operation) is not { } name)
        {
            return null;
        }

        var names = operation.Root().DescendantsAndSelf().Select(NameOf).OfType<SimpleNameSyntax>();
        return names.First() == name
            ? new([.. names]) { ReviewReason = "Turkish and Azeri change the case of i differently" }
            : null;
    }

    private static SimpleNameSyntax? NameOf(IOperation operation)
    {
        if (operation is not IInvocationOperation { TargetMethod: { Name: "ToUpper" or "ToLower" } method }
            || method is not { ContainingType.SpecialType: SpecialType.System_Char, Parameters.Length: 1 })
        {
            return null;
        }

        return operation.IsInExpressionTree() || MemberHome.RunsOnce(operation)
            ? null
            : (operation.Syntax as InvocationExpressionSyntax)?.CalleeName();
    }
}
