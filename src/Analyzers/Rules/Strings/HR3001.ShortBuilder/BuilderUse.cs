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
    public const string BuilderType = "System.Text.StringBuilder";

    /// <summary>The local that this chain initialises.</summary>
    public ILocalSymbol? Declared { get; init; }

    /// <summary>The chain that starts with a new builder, or null.</summary>
    public static BuilderUse? OfCreation(IObjectCreationOperation creation)
    {
        if (!creation.Type.Is(BuilderType) || creation.Initializer is not null)
        {
            return null;
        }

        // The other constructors limit the length, or take a piece of a string.
        if (creation.Arguments.Any(argument => argument.Parameter?.Name is not ("value" or "capacity")))
        {
            return null;
        }

        if (creation.Arguments.FirstOrDefault(argument => argument.Parameter!.Name == "value") is not { } text)
        {
            return Follow(creation, []);
        }

        var written = text.Syntax.FirstAncestorOrSelf<ArgumentSyntax>()!.Expression;
        return TextParts.OfValue(text, written) is { } seed ? Follow(creation, [seed]) : null;
    }

    /// <summary>Null if the builder escapes, or is used in a way that a string cannot stand in for.</summary>
    public static BuilderUse? OfReference(IOperation reference) => Follow(reference, []);

    private static BuilderUse? Follow(IOperation builder, List<TextPart> parts)
    {
        int appends = parts.Count;
        while (UserOf(builder) is IInvocationOperation call && TextParts.OfCall(call) is { } appended)
        {
            if (++appends > BuilderCost.MostAppends)
            {
                return null;
            }

            parts.AddRange(appended);
            builder = call;
        }

        return UserOf(builder) switch
        {
            IInvocationOperation call when IsResult(call) => new(UseKind.Result, call, parts, appends),
            IPropertyReferenceOperation length when builder is ILocalReferenceOperation && ReadsLength(length) =>
                new(UseKind.Length, builder, parts, appends),
            IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Parent.Parent: { } group } local }
                when group.Syntax is LocalDeclarationStatementSyntax { Declaration.Variables.Count: 1 } =>
                new(UseKind.Statement, group, parts, appends) { Declared = local.Symbol },
            IExpressionStatementOperation { Syntax: ExpressionStatementSyntax } statement =>
                new(UseKind.Statement, statement, parts, appends),
            _ => null,
        };
    }

    /// <summary>Looks through the conversion around <c>new()</c>, and through <c>_ =</c> in a statement.</summary>
    private static IOperation? UserOf(IOperation builder) => builder.Parent switch
    {
        IConversionOperation { IsImplicit: true } same when same.Type.IsSameAs(builder.Type) => same.Parent,
        ISimpleAssignmentOperation { Target: IDiscardOperation, Parent: IExpressionStatementOperation statement } =>
            statement,
        var user => user,
    };

    /// <summary>A concatenation cannot stand as a statement.</summary>
    private static bool IsResult(IInvocationOperation call) =>
        call is { TargetMethod.Name: nameof(ToString), Arguments.IsEmpty: true }
        && call.Parent is not IExpressionStatementOperation;

    private static bool ReadsLength(IPropertyReferenceOperation property) =>
        property.Property.Is(BuilderType, "Length") && !Places.IsStoredTo(property);
}
