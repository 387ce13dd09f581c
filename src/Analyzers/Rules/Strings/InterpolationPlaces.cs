namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Where an interpolated string may stand in for another string.</summary>
internal static class InterpolationPlaces
{
    /// <summary>Whether an interpolated string in this place is taken as a string, and not by a handler.</summary>
    public static bool StaysAString(IOperation result)
    {
        // The type may have another conversion, from FormattableString.
        if (result.Parent is IConversionOperation { OperatorMethod: not null, Type: var type } && !type.IsSpan())
        {
            return false;
        }

        var outer = result.Syntax.Ancestors().First(node =>
            node is not (ParenthesizedExpressionSyntax or BinaryExpressionSyntax or PostfixUnaryExpressionSyntax));
        if (outer is not ArgumentSyntax { Parent: BaseArgumentListSyntax { Parent: { } call } })
        {
            return outer is not (InterpolationSyntax or InitializerExpressionSyntax or ExpressionElementSyntax);
        }

        var overloads = result.SemanticModel!.GetMemberGroup((call as InvocationExpressionSyntax)?.Expression ?? call);
        return !overloads.IsEmpty
            && !overloads.OfType<IMethodSymbol>().SelectMany(method => method.Parameters).Any(TakesInterpolation);
    }

    private static bool TakesInterpolation(IParameterSymbol parameter)
    {
        var type = parameter is { IsParams: true, Type: IArrayTypeSymbol array } ? array.ElementType : parameter.Type;
        return type.Is("System.FormattableString")
            || type.Is("System.IFormattable")
            || type.HasAttribute("System.Runtime.CompilerServices.InterpolatedStringHandlerAttribute");
    }
}
