namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class Utf8ConstantAnalyzer() : OperationAnalyzer(Catalog.Utf8Constant, OperationKind.Invocation)
{
    protected override string[] Methods { get; } = ["GetBytes"];

    protected override Finding? Match(IOperation operation, RuleContext context) => Utf8Constant.Match((IInvocationOperation)operation, context);
}

/// <summary>A constant string that is encoded as UTF-8 at run time.</summary>
/// <param name="Literals">The literals that <paramref name="Text"/> is a sum of, or null if it must be spelled anew from its <paramref name="Value"/>.</param>
/// <param name="NeedsArray">Whether the bytes are wanted as an array, which must then be a fresh one each time.</param>
/// <param name="LocalType">The declared type of a local that turns from an array into a span.</param>
internal sealed record Utf8Constant(SyntaxNode Call, SyntaxNode Text, List<SyntaxNode>? Literals, string Value, bool NeedsArray, TypeSyntax? LocalType)
    : Finding(Call.GetLocation(), "Use a u8 literal, which is encoded by the compiler")
{
    public static Utf8Constant? Match(IInvocationOperation call, RuleContext context)
    {
        if (call is not { Arguments.Length: 1, Instance: { } encoding, Syntax: InvocationExpressionSyntax syntax }
            || call.Arguments[0].Value.ConstantValue.Value is not string value || !GivesUtf8(encoding, value) || !IsWellFormed(value)
            || Directives.AreInside(syntax) || SpanPlaces.RunsOnce(call) || call.Parent is IExpressionStatementOperation || !context.Supports(Capability.Utf8Literals, syntax))
        {
            return null;
        }

        var text = syntax.ArgumentList.Arguments[0].Expression;
        var leaves = text.DescendantNodesAndSelf(IsSum).Where(node => !IsSum(node)).ToList();
        bool isSpelledOut = leaves.TrueForAll(leaf => leaf is LiteralExpressionSyntax { Token.Value: string part } && IsWellFormed(part));
        var local = SpanPlaces.SteadyLocal(call);
        bool isSpan = local is var (symbol, _)
            ? !call.IsInStateMachine() && Body.Of(call).References(symbol).All(reference => TakesSpan(reference, context))
            : TakesSpan(call, context);
        return new(syntax, text, isSpelledOut ? leaves : null, value, !isSpan, isSpan && local?.Syntax.Type is { IsVar: false } type ? type : null)
        {
            Doubt = isSpelledOut ? null : $"the literal would repeat the value of {text.Quote()}",
        };
    }

    private static bool IsSum(SyntaxNode node) => node.Kind() is SyntaxKind.AddExpression or SyntaxKind.ParenthesizedExpression;

    private static bool TakesSpan(IOperation bytes, RuleContext context) =>
        SpanPlaces.IsTakenAsReadOnlySpan(bytes) || (ArrayUse.Of(bytes, mayWrite: false, context) is { Slice: null } && SpanPlaces.AllowValue(bytes));

    private static bool GivesUtf8(IOperation encoding, string value) => encoding switch
    {
        IPropertyReferenceOperation { Property: var property } =>
            property.Is("System.Text.Encoding", "UTF8") || (property.Is("System.Text.Encoding", "ASCII") && value.All(character => character < 128)),
        IObjectCreationOperation { Initializer: null } creation =>
            creation.Type.Is("System.Text.UTF8Encoding") && creation.Arguments.All(argument => argument.Value.ConstantValue.HasValue),
        _ => false,
    };

    /// <summary>The encoder replaces half a surrogate pair, and a literal rejects it.</summary>
    private static bool IsWellFormed(string text)
    {
        for (int i = 0; i < text.Length; i++)
        {
            if (char.IsSurrogate(text[i]) && !char.IsSurrogatePair(text, i++))
            {
                return false;
            }
        }

        return true;
    }
}
