namespace Headroom.Analyzers.Semantics;

/// <summary>Where a span may stand.</summary>
internal static class SpanPlaces
{
    /// <summary>Whether a span made at <paramref name="site"/> would have to wait for a later <c>await</c>.</summary>
    public static bool MayCrossAwait(IOperation site)
    {
        if (site.Owner() is not IMethodSymbol { IsAsync: true })
        {
            return false;
        }

        var span = site.Syntax.Span;
        var expression = site.Syntax.AncestorsAndSelf().TakeWhile(IsPartOfExpression).Last();
        return expression.DescendantNodes().OfType<AwaitExpressionSyntax>()
            .Any(wait => wait.Span.End > span.Start && !wait.Span.Contains(span));
    }

    /// <summary>The implicit conversion of a value to a span, or null. It is an operator call before C# 14.</summary>
    public static IConversionOperation? Conversion(IOperation value) =>
        value.Parent is IConversionOperation { IsImplicit: true } conversion && conversion.Type.IsSpan()
            ? conversion
            : null;

    /// <summary>Whether the value goes straight into a <c>ReadOnlySpan</c> parameter, variable or result.</summary>
    public static bool IsTakenAsReadOnlySpan(IOperation value)
    {
        if (Conversion(value) is not { } conversion || !conversion.Type.Is("System.ReadOnlySpan`1"))
        {
            return false;
        }

        // The receiver of an extension method is an argument too, but its type decides which method is called.
        return conversion.Parent is IArgumentOperation
            ? value.Syntax.Parent is ArgumentSyntax
            : conversion.Parent is IReturnOperation or IVariableInitializerOperation or ISimpleAssignmentOperation;
    }

    public static bool IsReadOnlyChars(ITypeSymbol type) =>
        type.Is("System.ReadOnlySpan`1")
        && ((INamedTypeSymbol)type).TypeArguments[0].SpecialType == SpecialType.System_Char;

    /// <summary>Whether a <c>foreach</c> goes through the value.</summary>
    public static bool IsIterated(IOperation value) => value.Parent
        is IForEachLoopOperation or IConversionOperation { IsImplicit: true, Parent: IForEachLoopOperation };

    /// <summary>Whether a name can be written twice, as in <c>text.AsSpan(0, text.Length)</c>.</summary>
    public static bool IsRepeatable(IOperation value)
    {
        bool isName = value is ILocalReferenceOperation or IParameterReferenceOperation or IFieldReferenceOperation
            or IPropertyReferenceOperation { Arguments.IsEmpty: true };
        return isName
            && Effects.Of(value).IsPure
            && !value.DescendantsAndSelf().Any(part => part
                is IConditionalAccessInstanceOperation or IInvocationOperation or IObjectCreationOperation);
    }

    private static bool IsPartOfExpression(SyntaxNode node) =>
        node is not (StatementSyntax or AnonymousFunctionExpressionSyntax or MemberDeclarationSyntax);
}
