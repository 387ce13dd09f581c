namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class Utf8ConstantAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR3003", "Write constant UTF-8 bytes as a literal")
    {
        Message = "Use a u8 literal, which is encoded by the compiler",
        Description = "GetBytes counts, allocates and encodes on every call. "
            + "A u8 literal is read straight from the assembly.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        if (EncodedConstant(call) is not { } value || call.Syntax is not InvocationExpressionSyntax syntax)
        {
            return null;
        }

        // A literal cannot stand as a statement.
        if (call.Parent is IExpressionStatementOperation || Directives.AreInside(syntax))
        {
            return null;
        }

        if (MemberHome.RunsOnce(call) || !context.Supports(Capability.Utf8Literals, syntax))
        {
            return null;
        }

        var text = syntax.ArgumentList.Arguments[0].Expression;
        var literals = LiteralsIn(text);
        var local = RetypableLocal.InitializedBy(call);
        bool isSpan = local is null
            ? TakesSpan(call, context)
            : !call.IsInStateMachine() && local.References.All(reference => TakesSpan(reference, context));
        return new Utf8Constant(syntax, text, literals, value, NeedsArray: !isSpan)
        {
            LocalType = isSpan && local?.Declaration.Type is { IsVar: false } type ? type : null,
            ReviewReason = literals is null ? $"the literal would repeat the value of {text.Quote()}" : null,
        };
    }

    /// <summary>The constant whose UTF-8 bytes the call returns, or null.</summary>
    private static string? EncodedConstant(IInvocationOperation call)
    {
        if (call is not { TargetMethod.Name: "GetBytes", Arguments.Length: 1, Instance: { } encoding }
            || call.Arguments[0].Value.ConstantValue.Value is not string value)
        {
            return null;
        }

        return call.TargetMethod.IsFramework() && GivesUtf8(encoding, value) && IsWellFormed(value) ? value : null;
    }

    private static bool GivesUtf8(IOperation encoding, string value)
    {
        if (encoding is IObjectCreationOperation { Initializer: null } creation)
        {
            return creation.Type.Is("System.Text.UTF8Encoding")
                && creation.Arguments.All(argument => argument.Value.ConstantValue.HasValue);
        }

        return encoding.Callee().Is("System.Text.Encoding", "UTF8")
            || (encoding.Callee().Is("System.Text.Encoding", "ASCII") && value.All(character => character < 128));
    }

    /// <summary>The literals that the text is a sum of, or null if it has other terms.</summary>
    private static List<SyntaxNode>? LiteralsIn(ExpressionSyntax text)
    {
        var terms = text.DescendantNodesAndSelf(IsSum).Where(node => !IsSum(node)).ToList();
        return terms.TrueForAll(IsWellFormedLiteral) ? terms : null;
    }

    private static bool IsSum(SyntaxNode node) =>
        node.Kind() is SyntaxKind.AddExpression or SyntaxKind.ParenthesizedExpression;

    private static bool IsWellFormedLiteral(SyntaxNode term) =>
        term is LiteralExpressionSyntax { Token.Value: string text } && IsWellFormed(text);

    /// <summary>The encoder replaces half a surrogate pair, and a literal rejects it.</summary>
    private static bool IsWellFormed(string text) =>
        System.Text.Encoding.UTF8.GetString(System.Text.Encoding.UTF8.GetBytes(text)) == text;

    private static bool TakesSpan(IOperation bytes, RuleContext context)
    {
        if (SpanPlaces.MayCrossAwait(bytes))
        {
            return false;
        }

        return SpanPlaces.IsTakenAsReadOnlySpan(bytes)
            || ArrayUse.Of(bytes, mayWrite: false, context) is { Slice: null };
    }
}

/// <summary>A constant string that is encoded as UTF-8 at run time.</summary>
/// <param name="Literals">The literals that the text is a sum of. If null, it is spelled anew from its value.</param>
/// <param name="NeedsArray">Whether the bytes are wanted as an array, which must be a fresh one each time.</param>
internal sealed record Utf8Constant(
    SyntaxNode Call, SyntaxNode Text, List<SyntaxNode>? Literals, string Value, bool NeedsArray)
    : Finding(Call.GetLocation())
{
    /// <summary>The declared type of a local that turns from an array into a span.</summary>
    public TypeSyntax? LocalType { get; init; }
}
