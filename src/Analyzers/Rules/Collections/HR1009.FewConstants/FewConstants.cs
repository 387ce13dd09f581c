namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A private set, list or array of a few constants, which is only ever asked what it contains.</summary>
/// <param name="Items">One expression for each different value.</param>
/// <param name="IsInlined">Whether the pattern goes to the one search, and not into a method of its own.</param>
internal sealed record FewConstants(
    IFieldSymbol Field,
    FieldDeclarationSyntax Declaration,
    IOperation Value,
    List<ExpressionSyntax> Items,
    List<ContainsCall> Searches,
    bool IsInlined)
    : Finding(Declaration.Declaration.Variables[0].Identifier.GetLocation(), Field.Name)
{
    private const int MostItems = 8;

    public override IEnumerable<IOperation> AffectedCode => Searches.Select(search => search.Call).Append(Value);

    public override IEnumerable<NewMember> NewMembers => IsInlined ? [] : [NewMember.MethodOf(Field.ContainingType)];

    public static FewConstants? Match(IFieldSymbol field, RuleContext context)
    {
        if (field is not { DeclaredAccessibility: Accessibility.Private, Type.IsReferenceType: true, IsConst: false }
            || Fields.PlainDeclaration(field) is not var (declaration, initializer)
            || WrittenItems.Of(initializer.Value) is not { Count: > 0 and <= MostItems } items)
        {
            return null;
        }

        var model = context.ModelOf(declaration.SyntaxTree);
        if (Query.ItemTypeOf(field.Type) is not { } itemType
            || !HasConstantPatterns(itemType)
            || !items.All(item => IsConstantOf(itemType, item, model)))
        {
            return null;
        }

        var store = model.GetOperation(initializer, context.Cancellation) as ISymbolInitializerOperation;
        if (store?.Value is not { } value
            || !ComparesAsPatternsDo(value)
            || SearchesOf(field, declaration, model, context) is not { } searches)
        {
            return null;
        }

        var distinct = items.GroupBy(item => KeyOf(model.GetConstantValue(item).Value)).Select(same => same.First());
        bool isInlined = searches.Count == 1
            && !declaration.DescendantTrivia().Any(Comments.IsComment)
            && items.All(item => MeansTheSameAt(searches[0], item, model));
        return new(field, declaration, value, [.. distinct], searches, isInlined)
        {
            ReviewReason = field.IsStatic && !StaticInitialization.IsInert(field.ContainingType, context)
                ? $"reading the field also initialises the other static fields of '{field.ContainingType.Name}'"
                : null,
        };
    }

    private static bool HasConstantPatterns(ITypeSymbol type) =>
        type.IsInteger() || type is { TypeKind: TypeKind.Enum }
            or { SpecialType: SpecialType.System_Char or SpecialType.System_String };

    /// <summary>A <c>char</c> among numbers or a 0 among enums needs a cast, and null would be a null test.</summary>
    private static bool IsConstantOf(ITypeSymbol type, ExpressionSyntax item, SemanticModel model) =>
        model.GetConstantValue(item).Value is not null
        && model.GetTypeInfo(item).Type is var own
        && (type.IsSameAs(own) || (type.IsInteger() && own.IsInteger()));

    /// <summary>1 and 1L are one item.</summary>
    private static string KeyOf(object? constant) =>
        Convert.ToString(constant, System.Globalization.CultureInfo.InvariantCulture);

    private static bool ComparesAsPatternsDo(IOperation value) =>
        value.WithoutImplicitConversions() is IArrayCreationOperation or IArrayInitializerOperation
        || value is { Syntax: CollectionExpressionSyntax, Type: IArrayTypeSymbol }
        || NewCollection.Of(value)
            is { Type.Name: "List" or "HashSet", HasFixedArguments: true, Comparer: null or "Ordinal" };

    /// <summary>Null unless they are all the uses of the field, and each can be a pattern.</summary>
    private static List<ContainsCall>? SearchesOf(
        IFieldSymbol field, FieldDeclarationSyntax declaration, SemanticModel model, RuleContext context)
    {
        if (ValueFlow.UsesOf(field, model) is not { Count: > 0 } uses || Fields.OnlyValue(field) is null)
        {
            return null;
        }

        var searches = uses.Select(ContainsCall.On).OfType<ContainsCall>().Where(CanBePattern).ToList();
        bool isInDocumentation = declaration.Parent!.DescendantNodes(descendIntoTrivia: true).OfType<CrefSyntax>()
            .Any(reference => reference.GetLastToken().ValueText == field.Name);

        // A record compares and copies its fields without naming them.
        bool isRecordState = field is { IsStatic: false, ContainingType.IsRecord: true };
        return searches.Count == uses.Count && !isInDocumentation && !isRecordState ? searches : null;

        bool CanBePattern(ContainsCall search) =>
            search.Collection is IFieldReferenceOperation { Instance: null or IInstanceReferenceOperation }
            && search.Item is { ConstantValue.HasValue: false, Parent.Parent.Parent: not IExpressionStatementOperation }
                and not IConversionOperation { IsImplicit: true }
            && !search.Call.IsInExpressionTree()
            && !Body.Of(search.Call).HasErrors
            && context.Supports(Capability.CSharp9, search.Code.Syntax);
    }

    /// <summary>A local or a member of a nested type may hide a constant.</summary>
    private static bool MeansTheSameAt(ContainsCall search, ExpressionSyntax item, SemanticModel model) =>
        item.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>()
            .Where(name => name.WithQualifier() == name)
            .All(name => model.LookupSymbols(search.Code.Syntax.SpanStart, name: name.Identifier.ValueText)
                .All(model.GetSymbolInfo(name).Symbol.IsSameAs));
}
