namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The surroundings of a call that looks a key up.</summary>
internal static class Calls
{
    /// <summary>How many statements after a lookup are searched, which keeps a huge method linear.</summary>
    private const int Nearby = 32;

    public static SimpleNameSyntax? NameOf(InvocationExpressionSyntax call) => call.Expression switch
    {
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        var callee => callee as SimpleNameSyntax,
    };

    public static SyntaxNode WithParentheses(SyntaxNode expression) =>
        expression.AncestorsAndSelf().First(outer => outer.Parent is not ParenthesizedExpressionSyntax);

    /// <summary>An operation's syntax with any <c>checked(...)</c> or <c>!</c> around it, which the tree leaves out.</summary>
    public static SyntaxNode Written(this IOperation value) =>
        value.Syntax.Ancestors()
            .TakeWhile(outer => outer is ParenthesizedExpressionSyntax or CheckedExpressionSyntax || outer.IsKind(SyntaxKind.SuppressNullableWarningExpression))
            .LastOrDefault(outer => outer is not ParenthesizedExpressionSyntax) ?? value.Syntax;

    /// <summary>The test with each <c>!</c> and <c>== false</c> around it, and whether they reverse it.</summary>
    public static (IOperation Test, bool IsNegated) WithNegations(IOperation test)
    {
        bool isNegated = false;
        while (test.Parent is { } parent && Conditions.Unwrap(parent) is var (operand, negates) && operand == test)
        {
            (test, isNegated) = (parent, isNegated != negates);
        }

        return (test, isNegated);
    }

    /// <summary>Whether the operation runs whenever the expression around it does.</summary>
    public static bool RunsWithParent(IOperation operand) =>
        operand.Parent is not (IConditionalOperation or ICoalesceOperation or ICoalesceAssignmentOperation or IConditionalAccessOperation or ISwitchExpressionOperation
            or IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr } or IAnonymousFunctionOperation)
        || (operand == operand.Parent.ChildOperations.First() && !operand.Parent.IsFunction());

    /// <summary>The statements that run only when the condition of an <c>if</c> has that result: its branch, or what follows an early exit.</summary>
    public static List<IOperation> StatementsAfter(IConditionalOperation branch, bool result) =>
        [.. (result ? branch.WhenTrue : branch.WhenFalse).Statements().Take(Nearby),
            .. !result && branch.WhenFalse is null && Paths.NeverCompletes(branch.WhenTrue) ? Following(branch) : []];

    /// <summary>The next few statements in the same list.</summary>
    public static IEnumerable<IOperation> Following(IOperation statement) =>
        Paths.StatementList(statement.Parent) is { } statements && Paths.IndexOf(statements, statement) is var index and >= 0
            ? Enumerable.Range(index + 1, Math.Min(statements.Length - index - 1, Nearby)).Select(later => statements[later])
            : [];

    /// <summary>Whether a callee gets the text of the expression, through <c>CallerArgumentExpression</c>.</summary>
    public static bool IsQuoted(IOperation expression) =>
        expression.Nearest(outer => outer.Kind == OperationKind.Argument && outer.Parent!.ChildOperations.Any(other =>
            other is IArgumentOperation { ArgumentKind: ArgumentKind.DefaultValue, Parameter: { } parameter }
            && parameter.HasAttribute("System.Runtime.CompilerServices.CallerArgumentExpressionAttribute"))) is not null;

    /// <summary>
    /// Whether a call of LINQ with one argument is made on an array or a plain collection of the framework, for its own item type, and with
    /// no other library's extension named <paramref name="method"/> in sight. That needs no binding.
    /// </summary>
    public static bool StaysWithLinq(IInvocationOperation call, string method, RuleContext context)
    {
        var source = call.Arguments[0].Value.WithoutImplicitConversions().Type;
        var item = source is INamedTypeSymbol { Arity: 1 } named && named.IsFramework() && named.IsInNamespace("System.Collections.Generic") ? named.TypeArguments[0]
            : (source as IArrayTypeSymbol)?.ElementType;
        return call.Syntax is InvocationExpressionSyntax { ArgumentList.Arguments.Count: 1 } syntax && NameOf(syntax) is IdentifierNameSyntax
            && item.IsSameAs(call.TargetMethod.TypeArguments[0]) && !Extensions.MayBeForeign(method, syntax, call.SemanticModel!, context);
    }

    /// <summary>Initialisers and query clauses got <c>out var</c> a little later than other places.</summary>
    public static bool MayDeclareOutVariable(SyntaxNode call, RuleContext context) =>
        context.Supports(Capability.OutVariablesAnywhere, call)
        || (context.Supports(Capability.CSharp7, call)
            && call.Ancestors().FirstOrDefault(outer => outer is StatementSyntax or LambdaExpressionSyntax or ArrowExpressionClauseSyntax or QueryBodySyntax) is not (null or QueryBodySyntax));
}
