using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>The generator makes one object for each pattern, where <c>new Regex</c> makes one each time. This tells whether that can show.</summary>
internal static class RegexIdentity
{
    /// <summary>A pattern that a file repeats more often than this is not traced.</summary>
    private const int MostTwins = 20;

    private static readonly ConditionalWeakTable<SyntaxTree, ILookup<string, SyntaxNode>> Creations = new();

    /// <summary>Whether code that is out of sight gets the object, and may get another with the same pattern from this site or its file.</summary>
    public static bool MayMatter(RegexCall creation, RuleContext context)
    {
        var model = creation.Operation.SemanticModel!;
        if (!MemberHome.RunsOnce(creation.Operation) || creation.Operation.Owner()?.ContainingType.IsGenericType != false)
        {
            return Escapes(creation.Operation, context);
        }

        var others = Creations.GetValue(model.SyntaxTree, ByArgument)[creation.Pattern!.Syntax.ToString()].Where(node => node != creation.Operation.Syntax).Take(MostTwins).ToList();
        return others.Count > 0 && Escapes(creation.Operation, context) && (others.Count == MostTwins
            || others.Exists(node => RegexCall.Of(model.GetOperation(node)) is { } twin && twin.FixedOptions == creation.FixedOptions && Escapes(twin.Operation, context)));
    }

    private static ILookup<string, SyntaxNode> ByArgument(SyntaxTree tree) =>
        tree.GetRoot().DescendantNodes().OfType<ArgumentSyntax>()
            .Where(argument => argument.Parent!.Parent is BaseObjectCreationExpressionSyntax && argument.Expression is LiteralExpressionSyntax or NameSyntax or MemberAccessExpressionSyntax { Expression: NameSyntax })
            .ToLookup(argument => argument.Expression.ToString(), argument => argument.Parent!.Parent!);

    private static bool Escapes(IOperation creation, RuleContext context) =>
        ValueFlow.Ends(creation, throughFields: true, name => IsOnlySearchedWith(name, creation.SemanticModel!, context))?.All(IgnoresIdentity) != true;

    private static bool IsOnlySearchedWith(SimpleNameSyntax name, SemanticModel model, RuleContext context) =>
        Fields.Place(name) is { Parent: MemberAccessExpressionSyntax { Parent: InvocationExpressionSyntax, Name.Identifier.ValueText: var method } }
        && RegexCall.Searches.Contains(method) && !Extensions.MayBeForeign(method, name, model, context);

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
