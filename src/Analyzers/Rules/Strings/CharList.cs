namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A constant list of characters.</summary>
/// <param name="Items">The expression of each character, or null if they come from a string literal.</param>
/// <param name="IsPortable">Whether the list means the same outside its method: it names no local constant.</param>
internal sealed record CharList(string Value, List<ExpressionSyntax>? Items, bool IsPortable)
{
    public bool IsLiteral => Items is null || Items.TrueForAll(item => item is LiteralExpressionSyntax);

    public static CharList? Of(IOperation list)
    {
        list = list is IConversionOperation { IsImplicit: true } conversion && (conversion.OperatorMethod is null || conversion.Type.IsSpan()) ? conversion.Operand : list;
        return list switch
        {
            IArrayCreationOperation { Initializer: { } initializer } => Of(initializer.ElementValues.Select(item => item.Syntax), list.SemanticModel!),
            { Syntax: CollectionExpressionSyntax collection } =>
                Of(collection.Elements.Select(item => (SyntaxNode?)(item as ExpressionElementSyntax)?.Expression ?? item), list.SemanticModel!),
            IInvocationOperation { TargetMethod.Name: "ToCharArray", Arguments.IsEmpty: true, Instance: ILiteralOperation text } => Of(text),
            ILiteralOperation { ConstantValue.Value: string { Length: > 0 } text } => new(text, null, IsPortable: true),
            _ => null,
        };
    }

    private static CharList? Of(IEnumerable<SyntaxNode> nodes, SemanticModel model)
    {
        var items = new List<ExpressionSyntax>();
        var value = new System.Text.StringBuilder();
        foreach (var node in nodes)
        {
            if (node is not ExpressionSyntax item || model.GetConstantValue(item).Value is not char character)
            {
                return null;
            }

            items.Add(item);
            value.Append(character);
        }

        bool namesLocal = items.SelectMany(item => item.DescendantNodesAndSelf()).OfType<IdentifierNameSyntax>().Any(name => model.GetSymbolInfo(name).Symbol is ILocalSymbol or IParameterSymbol);
        return items.Count > 0 ? new(value.ToString(), items, !namesLocal) : null;
    }
}
