namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether a fix relies on a setting that another build of its file may have otherwise.</summary>
internal static class VaryingSettings
{
    public static string? ReviewReason(Finding finding, IOperation site, RuleContext context)
    {
        var builds = context.Project.OtherBuilds;
        var tree = site.Syntax.SyntaxTree;
        if (builds.Vary(finding.DependsOn & BuildSettings.Unsafe, tree))
        {
            return "another build of this file may not set AllowUnsafeBlocks";
        }

        if (builds.Vary(finding.DependsOn & BuildSettings.Nullable, tree) && InheritsNullableContext(site))
        {
            return "another build of this file may have another Nullable setting";
        }

        if (builds.Vary(BuildSettings.Overflow, tree) && DependsOnOverflow(finding, site))
        {
            return "another build of this file may have another CheckForOverflowUnderflow setting";
        }

        return null;
    }

    private static bool InheritsNullableContext(IOperation site) =>
        (site.SemanticModel!.GetNullableContext(site.Syntax.SpanStart) & NullableContext.ContextInherited) != 0;

    private static bool DependsOnOverflow(Finding finding, IOperation site) =>
        (finding.DependsOn.HasFlag(BuildSettings.Overflow) && InheritsOverflowContext(site))
        || site.Root().Descendants().Any(operation => MayOverflow(operation) && InheritsOverflowContext(operation));

    private static bool InheritsOverflowContext(IOperation operation) =>
        !operation.Syntax.Ancestors().Any(outer => outer is CheckedExpressionSyntax or CheckedStatementSyntax);

    private static bool MayOverflow(IOperation operation)
    {
        if (operation.ConstantValue.HasValue || NeverOverflows(operation.Type))
        {
            return false;
        }

        return operation switch
        {
            IBinaryOperation binary => MayOverflow(binary.OperatorKind),
            ICompoundAssignmentOperation update => MayOverflow(update.OperatorKind) || !update.OutConversion.IsIdentity,
            IIncrementOrDecrementOperation step => !StaysBelowLoopBound(step),
            IUnaryOperation unary => unary.OperatorKind == UnaryOperatorKind.Minus,
            IConversionOperation cast => !cast.Conversion.IsImplicit && !cast.Type!.IsReferenceType,
            _ => false,
        };
    }

    private static bool NeverOverflows(ITypeSymbol? type) =>
        type is null
        || type.IsFloatingPoint()
        || type.SpecialType is SpecialType.System_String or SpecialType.System_Boolean;

    private static bool MayOverflow(BinaryOperatorKind kind) =>
        kind is BinaryOperatorKind.Add or BinaryOperatorKind.Subtract or BinaryOperatorKind.Multiply;

    /// <summary>The <c>i++</c> of <c>for (; i &lt; n; i++)</c>.</summary>
    private static bool StaysBelowLoopBound(IIncrementOrDecrementOperation step) =>
        step is { Kind: OperationKind.Increment, Parent.Parent: IForLoopOperation loop }
        && loop.Condition is IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan } test
        && (step.Target, test.LeftOperand) is (ILocalReferenceOperation index, ILocalReferenceOperation tested)
        && tested.Local.IsSameAs(index.Local);
}
