namespace Headroom.Analyzers.Rules.Types;

/// <summary>A name within a type that the source spells out.</summary>
/// <param name="Type">The whole type, with its qualifiers and type arguments.</param>
internal sealed record TypeMention(SyntaxNode Type)
{
    /// <summary>The base list, constraint, cast, type test or typed loop that has the type, or null.</summary>
    public SyntaxNode? Site => Type.Parent switch
    {
        BaseTypeSyntax { Parent: BaseListSyntax list } first => list.Types[0] == first ? list : null,
        TypeConstraintSyntax or DeclarationPatternSyntax or RecursivePatternSyntax or TypePatternSyntax or ConstantPatternSyntax or CaseSwitchLabelSyntax => Type.Parent,
        ForEachStatementSyntax loop => loop.Type == Type ? loop : null,
        _ => Type.Parent is not ObjectCreationExpressionSyntax && GivesTypeToParent ? Type.Parent : null,
    };

    /// <summary>The names of the variables and members that are declared with the type.</summary>
    public IEnumerable<string> Declared => Type.Parent switch
    {
        VariableDeclarationSyntax declaration => declaration.Variables.Select(variable => variable.Identifier.ValueText),
        DeclarationPatternSyntax { Designation: SingleVariableDesignationSyntax variable } => [variable.Identifier.ValueText],
        ForEachStatementSyntax loop when loop.Type == Type => [loop.Identifier.ValueText],
        ParameterSyntax parameter => [parameter.Identifier.ValueText],
        PropertyDeclarationSyntax property => [property.Identifier.ValueText],
        MethodDeclarationSyntax method => [method.Identifier.ValueText],
        { Parent.Parent: VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax { Type.IsVar: true } } variable } when GivesTypeToParent => [variable.Identifier.ValueText],
        _ => [],
    };

    /// <summary>Whether other files can name what is <see cref="Declared"/>.</summary>
    public bool DeclaresMembers =>
        Type.Parent is PropertyDeclarationSyntax or MethodDeclarationSyntax or { Parent: FieldDeclarationSyntax } or ParameterSyntax { Parent.Parent: TypeDeclarationSyntax };

    private bool GivesTypeToParent => Type.Parent switch
    {
        CastExpressionSyntax cast => cast.Type == Type,
        BinaryExpressionSyntax test => test.Kind() is SyntaxKind.AsExpression or SyntaxKind.IsExpression && test.Right == Type,
        var other => other is ObjectCreationExpressionSyntax,
    };

    public static TypeMention Of(SimpleNameSyntax name)
    {
        SyntaxNode type = name;
        while (type.Parent is TypeSyntax or TypeArgumentListSyntax or TupleElementSyntax or ParenthesizedExpressionSyntax || (type.Parent as MemberAccessExpressionSyntax)?.Name == type)
        {
            type = type.Parent!;
        }

        return new(type);
    }
}
