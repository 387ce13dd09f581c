namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Finds a dereference that the compiler already warns about, or may in another configuration. A fix that passes the
/// value on instead would turn that warning into another, which the project may not allow.
/// </summary>
internal static class NullableWarnings
{
    public static string? ReviewReason(IOperation site, RuleContext context)
    {
        var (model, code) = (site.SemanticModel!, site.Syntax);
        if (!model.GetNullableContext(code.SpanStart).WarningsEnabled())
        {
            return null;
        }

        var optionalCode = OptionalCodeBefore(site);
        var receiver = site.DescendantsAndSelf().Select(DereferencedBy).OfType<IOperation>().FirstOrDefault(MayWarn);
        return receiver is null ? null : $"{receiver.Syntax.Quote()} may be null, and the fix may move that warning";

        bool MayWarn(IOperation value) =>
            value.Syntax is ExpressionSyntax syntax
            && !syntax.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression)
            && (IsMaybeNullReference(model.GetTypeInfo(syntax, context.Cancellation))
                || optionalCode.Exists(tokens => MayDecideNullState(tokens, value)));
    }

    /// <summary>The tokens of each earlier <c>#if</c> branch that only some builds of the site have.</summary>
    private static List<List<SyntaxToken>> OptionalCodeBefore(IOperation site)
    {
        var (member, code) = (site.Root().Syntax, site.Syntax);
        if (!member.ContainsDirectives)
        {
            return [];
        }

        var atSite = BuildCondition.At(code);
        return
        [
            .. FileBranches.Of(code.SyntaxTree).All
                .Where(branch => branch.Directive.SpanStart > member.SpanStart)
                .TakeWhile(branch => branch.Directive.SpanStart < code.SpanStart)
                .Where(branch => atSite.LeavesOpen(BuildCondition.Of(branch)))
                .Select(branch => SyntaxFactory.ParseTokens(code.SyntaxTree.GetText().ToString(branch.Span)).ToList()),
        ];
    }

    /// <summary>Whether code assigns a variable, or uses one that is declared nullable and so may test it.</summary>
    private static bool MayDecideNullState(List<SyntaxToken> code, IOperation value)
    {
        if (value.Type is not { IsReferenceType: true } || (value.Variable() ?? value.Callee()) is not { } variable)
        {
            return false;
        }

        return code.Zip(code.Skip(1), (name, next) => (name, next))
            .Where(pair => pair.name.ValueText == variable.Name)
            .Any(pair => pair.next.IsKind(SyntaxKind.EqualsToken) || IsDeclaredNullable(variable));
    }

    /// <remarks>Every <c>var</c> counts as nullable, so the annotation of a local says nothing.</remarks>
    private static bool IsDeclaredNullable(ISymbol variable) =>
        variable is IParameterSymbol { NullableAnnotation: NullableAnnotation.Annotated }
            or IFieldSymbol { NullableAnnotation: NullableAnnotation.Annotated }
            or IPropertySymbol { NullableAnnotation: NullableAnnotation.Annotated };

    private static IOperation? DereferencedBy(IOperation operation)
    {
        var receiver = operation switch
        {
            _ when operation.Callee().IsExtension() => null,
            IInvocationOperation call => call.Instance,
            IMemberReferenceOperation member => member.Instance,
            IArrayElementReferenceOperation element => element.ArrayReference,
            _ => null,
        };
        return receiver is IConditionalAccessInstanceOperation or IInstanceReferenceOperation ? null : receiver;
    }

    private static bool IsMaybeNullReference(TypeInfo value) =>
        value is { Type.IsReferenceType: true, Nullability.FlowState: NullableFlowState.MaybeNull };
}
