namespace Headroom.Analyzers.Rules.Allocations;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class InstanceTableAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.Field)
{
    public static readonly RuleMetadata Metadata = new("HR9005", "Share a table that every instance builds")
    {
        Message = "Make '{0}' static, since every instance builds the same table",
        Description = "The initializer of an instance field runs for each new object. A static table is built once.",
        Level = RuleLevel.Suggestion,
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        InstanceTable.Match((IFieldSymbol)symbol, context);
}

/// <summary>A private instance field that holds the same table in every object.</summary>
internal sealed record InstanceTable(
    IFieldSymbol Field, FieldDeclarationSyntax Declaration, IOperation Value, List<IOperation> Uses)
    : Finding(Declaration.Declaration.Variables[0].Identifier.GetLocation(), Field.Name)
{
    /// <summary>A shorter table that cannot be proved constant is more likely the start of some state.</summary>
    private const int FewestReviewedItems = 4;

    public override IEnumerable<IOperation> AffectedCode => Uses.Append(Value);

    public override IEnumerable<NewMember> NewMembers => [NewMember.FieldOf(Field.ContainingType)];

    public static InstanceTable? Match(IFieldSymbol field, RuleContext context)
    {
        // A record or a struct compares its fields without naming them.
        if (field is not { IsStatic: false, DeclaredAccessibility: Accessibility.Private, IsVolatile: false }
            || field.ContainingType is not { TypeKind: TypeKind.Class, IsRecord: false })
        {
            return null;
        }

        if (Fields.PlainDeclaration(field) is not var (declaration, initializer)
            || ItemsOf(initializer.Value) is not { Count: > 1 } items
            || Fields.OnlyValue(field) is null)
        {
            return null;
        }

        var model = context.ModelOf(declaration.SyntaxTree);
        var store = model.GetOperation(initializer, context.Cancellation) as ISymbolInitializerOperation;
        if (store?.Value is not { } value || !IsAlikeEachTime(value))
        {
            return null;
        }

        if (ValueFlow.UsesOf(field, model) is not { Count: > 0 } uses || !uses.TrueForAll(IsOfThis))
        {
            return null;
        }

        var table = new InstanceTable(field, declaration, value, uses);
        if (ConstantTables.LevelsOf(WithoutUpcast(value)) is { } levels
            && uses.TrueForAll(use => ConstantTables.IsOnlyRead(use, levels, context)))
        {
            return table with { ReviewReason = table.Obstacle(context) };
        }

        return items.Count >= FewestReviewedItems && !uses.Exists(use => MayBeState(use, context))
            ? table with { ReviewReason = "all instances then share the table and its items, so none may change them" }
            : null;
    }

    /// <summary>Entries such as <c>[key] = value</c> count too.</summary>
    private static IReadOnlyList<ExpressionSyntax>? ItemsOf(ExpressionSyntax table) =>
        (table as BaseObjectCreationExpressionSyntax)?.Initializer?.Expressions ?? WrittenItems.Of(table);

    /// <summary>A collection expression is matched with the conversion that gives it a type.</summary>
    private static IOperation WithoutUpcast(IOperation value) =>
        value.Syntax is CollectionExpressionSyntax ? value : value.WithoutImplicitConversions();

    /// <summary>Whether the initializer only makes objects from constants.</summary>
    private static bool IsAlikeEachTime(IOperation value) =>
        (WithoutUpcast(value).Type is IArrayTypeSymbol || NewCollection.Of(value) is not null)
        && value.HasOnly(part => part switch
        {
            { ConstantValue.HasValue: true } => true,
            IInvocationOperation call => call.IsImplicit,
            IMemberReferenceOperation { Instance: null } shared =>
                shared.Member.ContainingType.Is("System.StringComparer"),
            _ => part.Variable() is null,
        });

    /// <summary>In <c>other.table</c> or a pattern, the field cannot be static.</summary>
    private static bool IsOfThis(IOperation use) =>
        use is IFieldReferenceOperation { Instance: IInstanceReferenceOperation self }
        && self.ReferenceKind == InstanceReferenceKind.ContainingTypeInstance
        && !Body.Of(use).HasErrors
        && !use.IsInExpressionTree();

    /// <summary>Whether the table is changed here, or is handed to anyone who asks.</summary>
    private static bool MayBeState(IOperation use, RuleContext context) =>
        Lifetime.Of(use, context).Uses.Any(end => end.Kind == UseKind.Write
            || (end.Value.Parent is IReturnOperation
                && end.Value.Owner()?.DeclaredAccessibility == Accessibility.Public));

    private string? Obstacle(RuleContext context)
    {
        var (type, file) = (Field.ContainingType, Declaration.SyntaxTree);
        if (!StaticInitialization.IsInert(type, context))
        {
            return $"it matters when the static fields of '{type.Name}' are set, and in what order";
        }

        if (!type.GetAttributes().All(Attributes.IsInert))
        {
            return $"an attribute of '{type.Name}' may make its instance fields part of a format";
        }

        return NamingRules.For(file, context).Objects(Field, SymbolModifiers.Static | SymbolModifiers.ReadOnly)
            ? "the project's naming rules would then ask for another name"
            : null;
    }
}
