namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Finds a dereference that the compiler already warns about. A fix that passes the value on instead would turn that
/// warning into another, which the project may not allow.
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

        var receiver = site.DescendantsAndSelf().Select(part => DereferencedBy(part)?.Syntax).OfType<ExpressionSyntax>()
            .Where(value => !value.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression))
            .FirstOrDefault(value => IsMaybeNullReference(model.GetTypeInfo(value, context.Cancellation)));
        return receiver is null ? null : $"{receiver.Quote()} may be null, and the fix may move that warning";
    }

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
