namespace Headroom.Analyzers.Rules.Strings;

internal enum UseKind
{
    /// <summary>The declaration, or a statement that only appends.</summary>
    Statement,

    /// <summary>A call of <c>ToString()</c>, perhaps at the end of some appends.</summary>
    Result,

    Length,
}

/// <summary>A chain of calls on a builder, from its variable or its creation to where the chain ends.</summary>
/// <param name="End">The statement, the call of <c>ToString()</c>, or the variable whose length is read.</param>
/// <param name="Appends">How many calls gave the parts.</param>
internal sealed record BuilderUse(UseKind Kind, IOperation End, List<TextPart> Parts, int Appends)
{
    /// <summary>The local that this chain initialises.</summary>
    public ILocalSymbol? Declared { get; init; }

    /// <summary>Null if the builder escapes, or is used in a way that a string cannot stand in for.</summary>
    public static BuilderUse? Follow(IOperation builder, TextPart? seed = null)
    {
        List<TextPart> parts = seed is null ? [] : [seed];
        for (int appends = parts.Count; appends <= ShortBuilder.MostAppends; appends++)
        {
            switch (builder.Parent is IConversionOperation { IsImplicit: true } same && same.Type.IsSameAs(builder.Type) ? same.Parent : builder.Parent)
            {
                case IInvocationOperation { TargetMethod.Name: "ToString", Arguments.IsEmpty: true, Parent: not IExpressionStatementOperation } result:
                    return new(UseKind.Result, result, parts, appends);
                case IInvocationOperation call when TextPart.AddAll(call, parts):
                    builder = call;
                    break;
                case IExpressionStatementOperation { Syntax: ExpressionStatementSyntax } statement:
                    return new(UseKind.Statement, statement, parts, appends);
                case IPropertyReferenceOperation { Property.Name: "Length" } length when builder is ILocalReferenceOperation && !Places.IsStoredTo(length):
                    return new(UseKind.Length, builder, parts, appends);
                case IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Parent.Parent: { } group } declarator }
                    when group.Syntax is LocalDeclarationStatementSyntax { Declaration.Variables.Count: 1 }:
                    return new(UseKind.Statement, group, parts, appends) { Declared = declarator.Symbol };
                default:
                    return null;
            }
        }

        return null;
    }
}
