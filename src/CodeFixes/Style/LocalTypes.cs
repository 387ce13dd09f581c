namespace Headroom.CodeFixes.Style;

/// <summary>Declares a new local with <c>var</c> or with its type, as the file wants.</summary>
internal static class LocalTypes
{
    private static readonly VarCase[] Cases = [VarCase.BuiltInType, VarCase.ApparentType, VarCase.Elsewhere];

    public static async Task<IEnumerable<TextChange>> RestyleAsync(WrittenCode code)
    {
        var locals = code.Nodes.Select(Read).OfType<Local>().Where(local => MayNeedChange(local, code)).ToList();
        if (locals.Count == 0)
        {
            return [];
        }

        var model = await code.ModelAsync().ConfigureAwait(false);
        return from local in locals
               let text = Spelling(local, model, code)
               where text is not null
               select new TextChange(local.Type.Span, text);
    }

    private static Local? Read(SyntaxNode node) => node switch
    {
        VariableDeclarationSyntax { Parent: BaseFieldDeclarationSyntax or FixedStatementSyntax } => null,
        VariableDeclarationSyntax { Parent: LocalDeclarationStatementSyntax { IsConst: true } } => null,
        VariableDeclarationSyntax { Variables.Count: 1 } list when list.Variables[0].Initializer is { } initializer =>
            new((list.Type as RefTypeSyntax)?.Type ?? list.Type, list.Variables[0], list.Variables[0].Identifier)
            {
                Value = (initializer.Value as RefExpressionSyntax)?.Expression ?? initializer.Value,
            },
        DeclarationExpressionSyntax { Designation: SingleVariableDesignationSyntax name } declaration =>
            new(declaration.Type, name, name.Identifier),
        ForEachStatementSyntax { Type: not RefTypeSyntax } loop => new(loop.Type, loop, loop.Identifier),
        _ => null,
    };

    private static bool MayNeedChange(Local local, WrittenCode code) =>
        code.MayChange(local.Type.Span)
        && Cases.Any(place => code.Style.WantsVar(place) == !local.Type.IsVar)
        && code.IsOriginal(TextSpan.FromBounds(local.Type.SpanStart, local.Name.Span.End));

    /// <summary>Null to leave the type as it is written.</summary>
    private static string? Spelling(Local local, SemanticModel model, WrittenCode code)
    {
        if (model.GetDeclaredSymbol(local.Declaration) is not ILocalSymbol { Type: var type }
            || type.TypeKind == TypeKind.Error
            || code.Style.WantsVar(CaseOf(local, type, model)) != !local.Type.IsVar)
        {
            return null;
        }

        if (!local.Type.IsVar)
        {
            return type.IsSameAs(InferredType(local, model)) ? "var" : null;
        }

        if (!type.IsValueType && code.NullableContextVaries)
        {
            return null;
        }

        string name = Annotated(type, local, model).ToMinimalDisplayString(model, local.Type.SpanStart);
        return SyntaxFactory.ParseTypeName(name).ContainsDiagnostics ? null : name;
    }

    private static VarCase CaseOf(Local local, ITypeSymbol type, SemanticModel model)
    {
        if (type.SpecialType is SpecialType.System_Object
            or (>= SpecialType.System_Boolean and <= SpecialType.System_String))
        {
            return VarCase.BuiltInType;
        }

        bool isApparent = local.Value switch
        {
            ObjectCreationExpressionSyntax or ArrayCreationExpressionSyntax => true,
            CastExpressionSyntax or DefaultExpressionSyntax => true,
            InvocationExpressionSyntax call =>
                model.GetSymbolInfo(call).Symbol is { IsStatic: true } method
                && method.ContainingType.Name == type.Name,
            _ => false,
        };
        return isApparent ? VarCase.ApparentType : VarCase.Elsewhere;
    }

    /// <summary>What <c>var</c> would stand for, or null if the value takes its type from the declaration.</summary>
    private static ITypeSymbol? InferredType(Local local, SemanticModel model) => local switch
    {
        { Declaration: ForEachStatementSyntax loop } => model.GetForEachStatementInfo(loop).ElementType,
        { Value: null, Declaration.Parent.Parent: ArgumentSyntax argument } =>
            (model.GetOperation(argument) as IArgumentOperation)?.Parameter?.Type,
        { Value: { } value } when !value.DescendantNodesAndSelf().Any(IsTargetTyped) => model.GetTypeInfo(value).Type,
        _ => null,
    };

    private static bool IsTargetTyped(SyntaxNode node) =>
        node.Kind() is SyntaxKind.StackAllocArrayCreationExpression
            or SyntaxKind.ImplicitStackAllocArrayCreationExpression
            or SyntaxKind.ImplicitObjectCreationExpression or SyntaxKind.DefaultLiteralExpression;

    /// <summary>A <c>var</c> may always hold null. A named type says whether it does.</summary>
    private static ITypeSymbol Annotated(ITypeSymbol type, Local local, SemanticModel model)
    {
        if (type.IsValueType)
        {
            return type;
        }

        bool mayBeNull = local switch
        {
            { Value: { } value } => model.GetTypeInfo(value).Nullability.FlowState == NullableFlowState.MaybeNull,
            { Declaration: ForEachStatementSyntax } =>
                InferredType(local, model)?.NullableAnnotation == NullableAnnotation.Annotated,
            _ => true,
        };
        bool isAnnotated = mayBeNull && model.GetNullableContext(local.Type.SpanStart).AnnotationsEnabled();
        return type.WithNullableAnnotation(
            isAnnotated ? NullableAnnotation.Annotated : NullableAnnotation.NotAnnotated);
    }

    private sealed record Local(TypeSyntax Type, SyntaxNode Declaration, SyntaxToken Name)
    {
        public ExpressionSyntax? Value { get; init; }
    }
}
