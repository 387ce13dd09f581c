namespace Headroom.Analyzers.Semantics;

/// <summary>A local that can be given another type, such as a span, if each of its uses allows that.</summary>
internal sealed record RetypableLocal(
    ILocalSymbol Symbol, VariableDeclarationSyntax Declaration, IReadOnlyList<IOperation> References)
{
    /// <summary>The local that <paramref name="value"/> initialises, or null.</summary>
    public static RetypableLocal? InitializedBy(IOperation value)
    {
        if (value.Parent is not IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator })
        {
            return null;
        }

        // Other variables of the declaration would change their type with it.
        if (declarator.Syntax.Parent is not VariableDeclarationSyntax { Variables.Count: 1 } declaration
            || declaration.Parent is not LocalDeclarationStatementSyntax
            || Directives.AreInside(declaration))
        {
            return null;
        }

        // A later value would have the old type, and no lambda can capture a span.
        var (local, body) = (declarator.Symbol, Body.Of(value));
        if (!body.IsNeverReassigned(local) || body.IsCaptured(local))
        {
            return null;
        }

        return body.References(local) is { Count: > 0 } references ? new(local, declaration, references) : null;
    }
}
