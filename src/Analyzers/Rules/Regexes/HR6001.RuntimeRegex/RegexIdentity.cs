namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>
/// The generator makes one object of its own class for each pattern in a project, where <c>new Regex</c> makes one
/// each time. This tells whether a program can see that.
/// </summary>
internal static class RegexIdentity
{
    public static bool MayMatter(RuntimeRegex found, RuleContext context)
    {
        var creation = found.Call.Operation;
        if (!Escapes(creation))
        {
            return false;
        }

        // The site would hand out the same object twice. In a generic type it runs once for each instantiation.
        if (!MemberHome.RunsOnce(creation) || found.Home.Type.IsGenericType)
        {
            return true;
        }

        var project = RegexIndex.For(context);
        return project.AsksForRuntimeType
            || project.MayGenerate(found.Pattern)
            || project.StaticCreationsOf(found.Pattern).Any(other => other.Syntax != creation.Syntax && Escapes(other));
    }

    private static bool Escapes(IOperation creation) =>
        ValueFlow.Ends(creation, throughFields: true)?.All(IgnoresIdentity) != true;

    /// <summary>A <c>Regex</c> is immutable, so none of its own members tells one object from another.</summary>
    private static bool IgnoresIdentity(IOperation use) => CodeMotion.Outermost(use).Parent switch
    {
        IInvocationOperation call => IsOfRegex(call.TargetMethod) || call.TargetMethod.Is("System.Object", "ToString"),
        IPropertyReferenceOperation property => IsOfRegex(property.Property),
        IMethodReferenceOperation group => IsOfRegex(group.Method) && IsLinqArgument(group.Parent),
        IConditionalAccessOperation access => access.Operation == use && ReceiversIn(access).All(IgnoresIdentity),
        IBinaryOperation { OperatorMethod: null } test =>
            test.LeftOperand.IsNullConstant() || test.RightOperand.IsNullConstant(),
        IIsPatternOperation { Pattern: IConstantPatternOperation } => true,
        IIsPatternOperation { Pattern: INegatedPatternOperation { Pattern: IConstantPatternOperation } } => true,
        var user => user is IExpressionStatementOperation,
    };

    private static bool IsOfRegex(ISymbol member) => member.ContainingType.Is(RegexCall.TypeName);

    /// <summary>Two delegates are equal if their targets are the same object, which LINQ never asks.</summary>
    private static bool IsLinqArgument(IOperation? @delegate) =>
        @delegate?.Parent is IArgumentOperation argument
        && argument.Parameter?.OriginalDefinition.Type.TypeKind == TypeKind.Delegate
        && argument.Parent.Callee()?.ContainingType.Is("System.Linq.Enumerable") == true;

    private static IEnumerable<IOperation> ReceiversIn(IConditionalAccessOperation access) =>
        access.WhenNotNull.Descendants()
            .Where(part => part is IConditionalAccessInstanceOperation && part.Type.IsSameAs(access.Operation.Type));
}
