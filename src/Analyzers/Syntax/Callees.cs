namespace Headroom.Analyzers.Syntax;

/// <summary>Names what an operation calls, as a symbol or in the source.</summary>
internal static class Callees
{
    /// <summary>The method, constructor or operator that an operation calls, or the member that it names.</summary>
    public static ISymbol? Callee(this IOperation? operation) => operation switch
    {
        IInvocationOperation call => call.TargetMethod,
        IMemberReferenceOperation reference => reference.Member,
        IObjectCreationOperation creation => creation.Constructor,
        IBinaryOperation binary => binary.OperatorMethod,
        IUnaryOperation unary => unary.OperatorMethod,
        ICompoundAssignmentOperation compound => compound.OperatorMethod,
        IIncrementOrDecrementOperation step => step.OperatorMethod,
        IConversionOperation conversion => conversion.OperatorMethod,
        _ => null,
    };

    /// <summary>The <c>F</c> in <c>F()</c>, <c>x.F()</c> and <c>x?.F()</c>.</summary>
    public static SimpleNameSyntax? CalleeName(this InvocationExpressionSyntax call) => call.Expression.LastName();

    /// <summary>The <c>F</c> in <c>F</c>, <c>x.F</c> and <c>x?.F</c>.</summary>
    public static SimpleNameSyntax? LastName(this ExpressionSyntax use) => use switch
    {
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        _ => use as SimpleNameSyntax,
    };

    /// <summary>The name with its qualifier, if it has one.</summary>
    public static ExpressionSyntax WithQualifier(this SimpleNameSyntax name) => name.Parent switch
    {
        MemberBindingExpressionSyntax binding => binding,
        MemberAccessExpressionSyntax access when access.Name == name => access,
        _ => name,
    };
}
