namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>The places in a whole project that bear on which <c>Regex</c> objects can be told apart.</summary>
internal sealed class RegexIndex
{
    private readonly HashSet<string?> _generatedPatterns = [];
    private readonly ILookup<string?, IOperation> _staticCreations;
    private readonly bool _hidesGeneratedPatterns;

    private RegexIndex(RuleContext context)
    {
        var creations = new List<RegexCall>();
        foreach (var file in context.Compilation.SyntaxTrees)
        {
            var model = context.ModelOf(file);
            foreach (var node in file.GetRoot(context.Cancellation).DescendantNodes())
            {
                switch (node)
                {
                    case AttributeSyntax attribute when IsGeneratedRegex(attribute, model):
                        _generatedPatterns.UnionWith(attribute.DescendantNodes().OfType<AttributeArgumentSyntax>()
                            .Select(argument => model.GetConstantValue(argument.Expression).Value as string));
                        break;
                    case BaseObjectCreationExpressionSyntax { ArgumentList.Arguments.Count: > 0 }
                        when MayRunOnce(node) && RegexCall.Of(model.GetOperation(node)) is { } creation:
                        creations.Add(creation);
                        break;
                    case MemberAccessExpressionSyntax { Name.Identifier.Text: nameof(GetType) } access:
                        AsksForRuntimeType |= model.GetTypeInfo(access.Expression).Type.Is(RegexCall.TypeName);
                        break;
                }
            }
        }

        _staticCreations = creations.ToLookup(call => PatternOf(call, context), call => call.Operation);
        _hidesGeneratedPatterns = context.Project.HiddenCode.Mentions("GeneratedRegex");
    }

    /// <summary>Whether some code calls <c>GetType</c> on a <c>Regex</c>.</summary>
    public bool AsksForRuntimeType { get; }

    public static RegexIndex For(RuleContext context) => context.Project.Shared(_ => new RegexIndex(context));

    /// <summary>Whether some configuration may have a <c>[GeneratedRegex]</c> with this pattern already.</summary>
    public bool MayGenerate(string pattern) => _hidesGeneratedPatterns || _generatedPatterns.Contains(pattern);

    /// <summary>Each <c>new Regex</c> with this pattern, however it is spelled, that may run only once.</summary>
    public IEnumerable<IOperation> StaticCreationsOf(string pattern) => _staticCreations[pattern];

    private static bool IsGeneratedRegex(AttributeSyntax attribute, SemanticModel model) =>
        attribute.ArgumentList is not null && model.GetTypeInfo(attribute).Type.Is(RegexCall.GeneratedAttributeName);

    private static bool MayRunOnce(SyntaxNode site) => site.FirstAncestorOrSelf<MemberDeclarationSyntax>() switch
    {
        MethodDeclarationSyntax method => method.Identifier.Text == WellKnownMemberNames.EntryPointMethodName,
        { } member => member is GlobalStatementSyntax || member.Modifiers.Any(SyntaxKind.StaticKeyword),
        null => false,
    };

    private static string? PatternOf(RegexCall call, RuleContext context) =>
        call.Pattern is { } argument
            ? FixedValues.Of(argument) as string ?? PatternField.Of(argument, context)?.Pattern
            : null;
}
