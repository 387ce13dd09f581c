namespace Headroom.Analyzers.Rules.Queries;

/// <summary>The code that a query's run may move past, when a fix makes it sooner or later.</summary>
internal static class QueryMotion
{
    /// <summary>Whether a step only declares locals, and cannot throw.</summary>
    public static bool IsIdle(IOperation step) =>
        CodeMotion.IsQuiet(step, known: _ => false) && !Effects.Of(step).MayThrow;

    /// <summary>Whether a loop runs no conversion and no <c>Deconstruct</c> of the user's own on its items.</summary>
    public static bool TakesItemsAsTheyAre(IForEachLoopOperation loop)
    {
        var info = loop.SemanticModel.GetForEachStatementInfo((CommonForEachStatementSyntax)loop.Syntax);
        if (loop.Syntax is not ForEachVariableStatementSyntax { Variable: var variables } syntax)
        {
            return info.ElementConversion.IsIdentity;
        }

        return variables is DeclarationExpressionSyntax { Designation: ParenthesizedVariableDesignationSyntax names }
            && !names.Variables.Any(SyntaxKind.ParenthesizedVariableDesignation)
            && loop.SemanticModel.GetDeconstructionInfo(syntax).Method?.IsFramework() != false;
    }
}
