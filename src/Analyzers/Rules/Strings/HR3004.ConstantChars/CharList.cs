namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A constant list of characters.</summary>
/// <param name="Items">The expression of each character. Empty if they come from a string.</param>
/// <param name="StringLiteral">That string.</param>
/// <param name="IsPortable">Whether the list means the same outside its method.</param>
internal sealed record CharList(string Value, List<SyntaxNode> Items, SyntaxNode? StringLiteral, bool IsPortable)
{
    public static CharList? Of(IOperation list)
    {
        if (list is IConversionOperation { IsImplicit: true } conversion && !IsUserDefined(conversion))
        {
            list = conversion.Operand;
        }

        return list switch
        {
            IArrayCreationOperation { Initializer: { } initializer } =>
                OfItems([.. initializer.ElementValues.Select(item => item.Syntax)], list.SemanticModel!),
            { Syntax: CollectionExpressionSyntax collection } =>
                OfItems([.. collection.Elements.Select(ValueOf)], list.SemanticModel!),
            IInvocationOperation { Arguments.IsEmpty: true, Instance: ILiteralOperation text } call
                when call.TargetMethod.Is("System.String", "ToCharArray") => Of(text),
            ILiteralOperation { ConstantValue.Value: string { Length: > 0 } text } =>
                new(text, [], list.Syntax, IsPortable: true),
            _ => null,
        };
    }

    private static bool IsUserDefined(IConversionOperation conversion) =>
        conversion.OperatorMethod is { } method && !method.IsFramework();

    private static SyntaxNode ValueOf(CollectionElementSyntax element) =>
        element is ExpressionElementSyntax item ? item.Expression : element;

    private static CharList? OfItems(List<SyntaxNode> items, SemanticModel model)
    {
        char[] characters = [.. items.Select(item => model.GetConstantValue(item).Value).OfType<char>()];
        return characters.Length > 0 && characters.Length == items.Count
            ? new(new string(characters), items, StringLiteral: null, items.TrueForAll(item => MayMove(item, model)))
            : null;
    }

    /// <summary>A local constant is out of a field's reach, and <c>(char)-1</c> needs its <c>unchecked</c>.</summary>
    private static bool MayMove(SyntaxNode item, SemanticModel model)
    {
        if (item is LiteralExpressionSyntax)
        {
            return true;
        }

        bool namesLocal = item.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>()
            .Any(name => model.GetSymbolInfo(name).Symbol is ILocalSymbol or IParameterSymbol);
        bool isUnchecked = item.Ancestors()
            .Any(outer => outer.Kind() is SyntaxKind.UncheckedExpression or SyntaxKind.UncheckedStatement);
        return !namesLocal && !isUnchecked;
    }
}
