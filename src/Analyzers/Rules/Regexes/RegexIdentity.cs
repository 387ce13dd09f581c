using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>The generator makes one object for each pattern, where <c>new Regex</c> makes one each time. This tells whether that can show.</summary>
internal static class RegexIdentity
{
    /// <summary>A pattern that a file repeats more often than this is not traced.</summary>
    private const int MostTwins = 20;

    private static readonly ConditionalWeakTable<SyntaxTree, ILookup<string, SyntaxNode>> Creations = new();

    /// <summary>Whether code that is out of sight gets the object, and may get another with the same pattern from this site or its file.</summary>
    public static bool MayMatter(RegexCall creation)
    {
        var model = creation.Operation.SemanticModel!;
        var twins = Creations.GetValue(model.SyntaxTree, ByArgument)[creation.Pattern!.Syntax.ToString()];
        bool repeats = !MemberHome.RunsOnce(creation.Operation) || creation.Operation.Owner()?.ContainingType.IsGenericType != false || twins.Count() > MostTwins;
        var others = twins.Where(node => node != creation.Operation.Syntax);
        return (repeats || others.Any()) && Escapes(creation.Operation)
            && (repeats || others.Any(node => RegexCall.Of(model.GetOperation(node)) is { } twin && twin.FixedOptions == creation.FixedOptions && Escapes(twin.Operation)));
    }

    private static ILookup<string, SyntaxNode> ByArgument(SyntaxTree tree) =>
        tree.GetRoot().DescendantNodes().OfType<ArgumentSyntax>()
            .Where(argument => argument.Parent!.Parent is BaseObjectCreationExpressionSyntax && argument.Expression is LiteralExpressionSyntax or NameSyntax or MemberAccessExpressionSyntax { Expression: NameSyntax })
            .ToLookup(argument => argument.Expression.ToString(), argument => argument.Parent!.Parent!);

    private static bool Escapes(IOperation creation) => ValueFlow.Ends(creation, throughFields: true)?.All(IgnoresIdentity) != true;

    /// <summary>A <c>Regex</c> is immutable, so only code that compares, hashes or locks the object itself can tell one from another.</summary>
    private static bool IgnoresIdentity(IOperation use) => Handoff.Outermost(use).Parent switch
    {
        IInvocationOperation call => call.TargetMethod.ContainingType.Is(RegexCall.TypeName) || call.TargetMethod.Name == "ToString",
        IMemberReferenceOperation member => member.Member.ContainingType.Is(RegexCall.TypeName),
        IConditionalAccessOperation access => access.Operation == use
            && access.WhenNotNull.Descendants().OfType<IConditionalAccessInstanceOperation>().Where(inner => inner.Type.IsSameAs(use.Type)).All(IgnoresIdentity),
        IBinaryOperation comparison => comparison.LeftOperand.IsNullConstant() || comparison.RightOperand.IsNullConstant(),
        IIsPatternOperation test => test.Pattern is IConstantPatternOperation or INegatedPatternOperation { Pattern: IConstantPatternOperation },
        var user => user is IExpressionStatementOperation or IInterpolationOperation,
    };
}
