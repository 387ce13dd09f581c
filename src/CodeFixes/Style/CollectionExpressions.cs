namespace Headroom.CodeFixes.Style;

/// <summary>Writes a new array as <c>[a, b]</c> where the file wants that and its place gives it a type.</summary>
internal static class CollectionExpressions
{
    private static readonly Capability Available = Capability.Syntax(LanguageVersion.CSharp12);

    public static async Task<IEnumerable<TextChange>> RestyleAsync(WrittenCode code)
    {
        var arrays = code.Nodes.OfType<InitializerExpressionSyntax>()
            .Where(items => items.IsKind(SyntaxKind.ArrayInitializerExpression) && items.Expressions.Any())
            .Select(items => (Items: items, Whole: items.Parent as ExpressionSyntax ?? items))
            .Where(array => code.MayChange(array.Whole.Span))
            .Where(array => array.Whole.Parent?.Parent?.Parent?.Parent is FieldDeclarationSyntax
                || code.IsOriginal(array.Items.Span))
            .Where(array => !array.Items.ToString().Contains('\n') && code.Supports(Available, array.Whole))
            .ToList();
        if (arrays.Count == 0 || !code.Style.WantsCollectionExpressions)
        {
            return [];
        }

        var model = await code.ModelAsync().ConfigureAwait(false);
        return arrays.Where(array => HasTargetType(array.Whole, model)).SelectMany(array => new TextChange[]
        {
            new(TextSpan.FromBounds(array.Whole.SpanStart, array.Items.Expressions.Span.Start), "["),
            new(TextSpan.FromBounds(array.Items.Expressions.Span.End, array.Whole.Span.End), "]"),
        });
    }

    private static bool HasTargetType(ExpressionSyntax array, SemanticModel model) => array.Parent switch
    {
        EqualsValueClauseSyntax { Parent.Parent: VariableDeclarationSyntax { Type: ArrayTypeSyntax type } } =>
            type.RankSpecifiers[0].Rank == 1,
        ArgumentSyntax => array is ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax
            && model.GetTypeInfo(array).ConvertedType.Is("System.ReadOnlySpan`1"),
        _ => false,
    };
}
