namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class MutableStaticAnalyzer() : SymbolAnalyzer(Catalog.MutableStatic, SymbolKind.Field)
{
    protected override Finding? Match(ISymbol symbol, RuleContext context) => MutableStatic.Match((IFieldSymbol)symbol, context);
}

/// <summary>A private static field that keeps the value that its class's initialisation gives it.</summary>
/// <param name="IsWholeDeclaration">Whether the fields that are declared with it qualify too, so that the declaration need not be split.</param>
internal sealed record MutableStatic(VariableDeclaratorSyntax Variable, FieldDeclarationSyntax Declaration, bool IsWholeDeclaration)
    : Finding(Variable.Identifier.GetLocation(), $"Make '{Variable.Identifier.ValueText}' readonly, so that the JIT can treat it as a constant")
{
    /// <summary>Past this many fields in one declaration it is split, since checking them all for each would not be linear.</summary>
    private const int MostNeighbours = 16;

    public static MutableStatic? Match(IFieldSymbol field, RuleContext context)
    {
        if (field is not { IsStatic: true, IsReadOnly: false, IsConst: false, IsVolatile: false, IsImplicitlyDeclared: false, DeclaredAccessibility: Accessibility.Private }
            || field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax(context.Cancellation) is not VariableDeclaratorSyntax { Parent.Parent: FieldDeclarationSyntax declaration } variable
            || declaration is not { AttributeLists.Count: 0, ContainsDiagnostics: false } || MayHaveHiddenParts(declaration) || !IsSetOnce(field, variable, context))
        {
            return null;
        }

        var variables = declaration.Declaration.Variables;
        return new(variable, declaration, variables.Count <= MostNeighbours && variables.All(other => other == variable
            || (field.ContainingType.GetMembers(other.Identifier.ValueText).FirstOrDefault() is IFieldSymbol neighbour && IsSetOnce(neighbour, other, context))))
        {
            Doubt = context.WarnsOf("CA1802", variable.SyntaxTree) && variables.Take(MostNeighbours).Append(variable).Any(other => IsConstant(other.Initializer?.Value, context))
                ? "CA1802 would then ask for const"
                : null,
        };
    }

    private static bool IsConstant(ExpressionSyntax? value, RuleContext context) => value switch
    {
        null or ArrayCreationExpressionSyntax or CollectionExpressionSyntax => false,
        LiteralExpressionSyntax { RawKind: not (int)SyntaxKind.DefaultLiteralExpression } => true,
        _ => context.ModelOf(value.SyntaxTree).GetConstantValue(value, context.Cancellation).HasValue,
    };

    /// <summary>Another configuration may give the field an attribute or a modifier.</summary>
    private static bool MayHaveHiddenParts(FieldDeclarationSyntax declaration) =>
        Directives.AreInside(declaration)
        || declaration.GetLeadingTrivia().Any(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia) && trivia.ToString().TrimEnd().EndsWith("]", StringComparison.Ordinal));

    private static bool IsSetOnce(IFieldSymbol field, VariableDeclaratorSyntax variable, RuleContext context)
    {
        bool isSet = variable.Initializer is not null;
        foreach (var name in Fields.Mentions(field))
        {
            var place = Fields.Place(name);
            if (Members.IsWriteTarget(place, out bool escapes))
            {
                bool isEarly = !escapes && IsInStaticConstructor(place, field);
                if (!isEarly && !MeansAnother(name))
                {
                    return false;
                }

                isSet |= isEarly && !MeansAnother(name);
            }
            else if (IsPassedIn(place) || (MayChangeInPlace(field.Type, place) && Fields.Bind(field, name, context.ModelOf(name.SyntaxTree), context.Cancellation) is { } use && IsChanged(use)))
            {
                return false;
            }
        }

        return isSet && field.Type.TypeKind != TypeKind.Error && !Fields.IsInDisabledCode(field) && !Fields.IsReflectedOn(field);
    }

    private static bool IsInStaticConstructor(ExpressionSyntax place, IFieldSymbol field) =>
        (place is IdentifierNameSyntax || !field.ContainingType.IsGenericType)
        && place.Ancestors().First(outer => outer is MemberDeclarationSyntax or AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax or QueryExpressionSyntax)
            is ConstructorDeclarationSyntax { Parent: { } type } constructor
        && constructor.Modifiers.Any(SyntaxKind.StaticKeyword) && field.ContainingType.DeclaringSyntaxReferences.Any(part => part.GetSyntax() == type);

    /// <summary>Whether the syntax alone shows that the name is a local, a parameter or an instance member. Binding each write would be slow.</summary>
    private static bool MeansAnother(IdentifierNameSyntax name)
    {
        if (Fields.Place(name) != name)
        {
            return name.Parent is MemberAccessExpressionSyntax { Expression: ThisExpressionSyntax };
        }

        bool IsIt(SyntaxToken identifier) => identifier.ValueText == name.Identifier.ValueText;
        return (name.Parent?.Parent?.Kind() is SyntaxKind.ObjectInitializerExpression or SyntaxKind.WithInitializerExpression) || name.Ancestors().Any(outer => outer switch
        {
            BlockSyntax block => block.Statements.OfType<LocalDeclarationStatementSyntax>().Any(local => local.Declaration.Variables.Any(variable => IsIt(variable.Identifier))),
            ForStatementSyntax { Declaration: { } counters } => counters.Variables.Any(variable => IsIt(variable.Identifier)),
            BaseMethodDeclarationSyntax method => method.ParameterList.Parameters.Any(parameter => IsIt(parameter.Identifier)),
            _ => false,
        });
    }

    /// <summary>A read-only reference is enough for <c>Unsafe.AsRef</c> to write through, and for <c>Volatile.Read</c> to expect a write.</summary>
    private static bool IsPassedIn(ExpressionSyntax place) =>
        place.Parent is ArgumentSyntax argument
        && (argument.RefKindKeyword.IsKind(SyntaxKind.InKeyword)
            || (argument.Parent?.Parent is InvocationExpressionSyntax call && Collections.Calls.NameOf(call)?.Identifier.Text == "AsRef"));

    /// <summary>A member of a struct, or an extension method that takes it by reference, may change it.</summary>
    private static bool MayChangeInPlace(ITypeSymbol type, ExpressionSyntax place) =>
        !type.IsReferenceType && type.TypeKind != TypeKind.Pointer
        && (IsOpenStruct(type) || Collections.Calls.WithParentheses(place).Parent is MemberAccessExpressionSyntax { Parent: InvocationExpressionSyntax });

    /// <summary>Older targets do not mark the framework's immutable structs as <c>readonly</c>.</summary>
    private static bool IsOpenStruct(ITypeSymbol type) =>
        type.IsTupleType || (type.MayBeMutableStruct() && !(type.IsFramework() && type.Name is "DateTime" or "DateTimeOffset" or "TimeSpan" or "Guid" or "BigInteger" or "Complex"));

    private static bool IsChanged(IFieldReferenceOperation use) =>
        use.Parent is IArgumentOperation { Parameter.RefKind: RefKind.Ref }
        || (IsOpenStruct(use.Type!) && (Places.MayBeWritten(use) || Places.IsAddressTaken(use) || IsUsedByPattern(use)));

    /// <summary>These call members that the source does not name, such as <c>GetEnumerator</c> and <c>Deconstruct</c>.</summary>
    private static bool IsUsedByPattern(IOperation use)
    {
        while (use.Parent is IFieldReferenceOperation { Type.IsValueType: true } or IConversionOperation { Conversion.IsIdentity: true })
        {
            use = use.Parent;
        }

        return use.Type.MayBeMutableStruct()
            && use.Parent is IForEachLoopOperation or IAwaitOperation or IDeconstructionAssignmentOperation or IConditionalAccessOperation or { Kind: OperationKind.None };
    }
}
