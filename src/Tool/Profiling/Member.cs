using Headroom.Analyzers.Core;
using Headroom.Analyzers.Syntax;

namespace Headroom.Tool.Profiling;

/// <summary>A member or type of the user's that is hot, or that hot code uses.</summary>
/// <param name="Id">Its documentation id.</param>
/// <param name="Shares">Its own, or if it is only used, those of the hottest member that uses it.</param>
internal sealed record Member(string Assembly, string Id, string Name, string Path, int Line, Shares Shares)
{
    private static readonly SymbolDisplayFormat ShortName = new(
        typeQualificationStyle: SymbolDisplayTypeQualificationStyle.NameAndContainingTypes,
        memberOptions: SymbolDisplayMemberOptions.IncludeContainingType);

    public bool IsOnlyUsed { get; init; }

    public static Member Of(ISymbol symbol, Shares shares)
    {
        var place = symbol.Locations[0].GetLineSpan();
        string name = symbol.Name == WellKnownMemberNames.TopLevelStatementsEntryPointMethodName
            ? "top-level statements"
            : symbol.ToDisplayString(ShortName);
        int line = place.StartLinePosition.Line + 1;
        return new(symbol.ContainingAssembly.Name, symbol.MemberId(), name, place.Path, line, shares);
    }
}
