namespace Headroom.Analyzers.Semantics;

/// <summary>
/// One constructor of a class with the initializers that run before it, as the source of the fields that they set for
/// good. Only stores count that are sure to run before any other code can see the object.
/// </summary>
internal sealed class Construction : EntrySource
{
    private readonly Dictionary<ISymbol, IOperation> _values = new(SymbolEqualityComparer.Default);

    /// <summary>The targets of the constructor's stores that count.</summary>
    private readonly List<(ISymbol Member, SyntaxNode Target)> _stores = [];

    private IOperation? _point;

    public override IOperation Point => _point!;

    protected override IEnumerable<IOperation> Values => _values.Values;

    /// <summary>Every way to make an object. None if some may be out of sight, or outside the model's file.</summary>
    public static Construction[] AllOf(INamedTypeSymbol type, SemanticModel model)
    {
        if (!IsOnlyMadeByItsConstructors(type, model))
        {
            return [];
        }

        var initializers = Initializers(type, model).ToList();
        var all = type.InstanceConstructors
            .Select(constructor => SyntaxOf(constructor) as ConstructorDeclarationSyntax)
            .Where(body => body?.Initializer.IsKind(SyntaxKind.ThisConstructorInitializer) != true)
            .Select(body => Read(initializers, body is null ? null : model.GetOperation(body), type))
            .ToArray();
        if (all.Any(construction => construction._point is null))
        {
            return [];
        }

        var members = all.SelectMany(one => one._values.Keys).Distinct(SymbolEqualityComparer.Default);
        foreach (var member in members.Where(member => !IsSetOnlyBy(all, member)).ToList())
        {
            Array.ForEach(all, construction => construction._values.Remove(member));
        }

        return all;
    }

    /// <summary>The field or auto-property of <c>this</c> that an expression reads, or null.</summary>
    public static ISymbol? MemberOf(IOperation? use) => use switch
    {
        IFieldReferenceOperation field when IsThis(field.Instance) => field.Field.OriginalDefinition,
        IPropertyReferenceOperation property when IsThis(property.Instance) => Members.BackingField(property),
        _ => null,
    };

    public override IOperation? ValueOf(IOperation use) =>
        MemberOf(use) is { } member && _values.TryGetValue(member, out var value) ? value : null;

    /// <summary>A member that has a value here was not read before it was set.</summary>
    public override bool Keeps(IOperation part) => ValueOf(part) is not null;

    private static bool IsThis(IOperation? operation) =>
        operation is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance };

    private static SyntaxNode? SyntaxOf(ISymbol symbol) =>
        symbol.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();

    private static bool IsOnlyMadeByItsConstructors(INamedTypeSymbol type, SemanticModel model)
    {
        // A struct has a default value, and a record can be copied without its initializers.
        if (type.DeclaringSyntaxReferences.Length != 1 || SyntaxOf(type) is not ClassDeclarationSyntax declaration)
        {
            return false;
        }

        return declaration.SyntaxTree == model.SyntaxTree
            && !HasOtherConstructorsElsewhere(declaration, model)
            && !MayBeFinalized(type, model)
            && !MayBeDerivedElsewhere(type);
    }

    private static bool HasOtherConstructorsElsewhere(ClassDeclarationSyntax declaration, SemanticModel model)
    {
        string name = declaration.Identifier.ValueText;
        bool hasHiddenPart = declaration.Modifiers.Any(SyntaxKind.PartialKeyword)
            && ProjectContext.Of(model.Compilation).HiddenCode.Mentions(name);
        return hasHiddenPart
            || Directives.DisabledTextMentions(declaration, name)
            || declaration.Members.OfType<ConstructorDeclarationSyntax>().Any(body => IsConditional(body, declaration));
    }

    private static bool IsConditional(SyntaxNode member, SyntaxNode type) =>
        Directives.BranchInside(member, member.Span) || Directives.IsConditional(member, type);

    /// <summary>A subclass in another assembly may bring a finalizer.</summary>
    private static bool MayBeDerivedElsewhere(INamedTypeSymbol type) =>
        !type.IsSealed && type.DeclaredAccessibility is not (Accessibility.Private or Accessibility.Internal);

    /// <summary>A finalizer sees an object whose constructor threw half-way.</summary>
    private static bool MayBeFinalized(INamedTypeSymbol type, SemanticModel model) =>
        type.WithBaseTypes()
            .Where(level => level.SpecialType != SpecialType.System_Object)
            .Any(level => level.GetMembers(WellKnownMemberNames.DestructorName).Any())
        || model.Compilation.GetSymbolsWithName(WellKnownMemberNames.DestructorName, SymbolFilter.Member)
            .SelectMany(finalizer => finalizer.ContainingType.WithBaseTypes())
            .Any(level => level.OriginalDefinition.IsSameAs(type));

    private static IEnumerable<(ISymbol Member, IOperation Value)> Initializers(
        INamedTypeSymbol type, SemanticModel model)
    {
        foreach (var member in type.GetMembers().Where(member => !member.IsStatic))
        {
            var clause = SyntaxOf(member) switch
            {
                VariableDeclaratorSyntax variable => variable.Initializer,
                PropertyDeclarationSyntax property when Members.IsAutomatic(property) => property.Initializer,
                _ => null,
            };
            if (clause is not null && model.GetOperation(clause) is ISymbolInitializerOperation initializer)
            {
                yield return (member, initializer.Value);
            }
        }
    }

    private static Construction Read(
        List<(ISymbol Member, IOperation Value)> initializers, IOperation? body, INamedTypeSymbol type)
    {
        var construction = new Construction();
        foreach (var (member, value) in initializers.Where(first => !Configurations.IsUncertain(first.Value)))
        {
            construction._values[member] = construction._point = value;
        }

        // The constructor of a base class may call a virtual method.
        if (body is IConstructorBodyOperation constructor && type.BaseType?.SpecialType == SpecialType.System_Object)
        {
            construction.ReadStores(constructor, initializers.Select(initializer => initializer.Member));
        }

        return construction;
    }

    private static bool IsSetOnlyBy(Construction[] all, ISymbol member)
    {
        bool isAlwaysSet = all.All(one => one._values.ContainsKey(member));
        if (!isAlwaysSet || !ArrayFields.IsOnlySetByItsType(member) || Fields.HasHiddenUses(member))
        {
            return false;
        }

        var counted = all.SelectMany(one => one._stores).Where(store => store.Member.IsSameAs(member)).ToList();
        return Fields.Stores(member).All(name => counted.Exists(store => store.Target == name.WithQualifier()));
    }

    /// <summary>The targets and values of <c>a = x</c> or <c>(a, b) = (x, y)</c>.</summary>
    private static IEnumerable<(IOperation Target, IOperation Value)> Assignments(IOperation statement) =>
        (statement as IExpressionStatementOperation)?.Operation switch
        {
            ISimpleAssignmentOperation { IsRef: false } store => [(store.Target, store.Value)],
            IDeconstructionAssignmentOperation { Target: ITupleOperation targets } store
                when store.Value.WithoutImplicitConversions() is ITupleOperation values =>
                targets.Elements.Zip(values.Elements, (target, value) => (target, value)),
            _ => [],
        };

    /// <summary>Whether a step ends the constructor early, or may run other code of the new object.</summary>
    private static bool ExposesObject(IOperation step) => step switch
    {
        IReturnOperation => true,
        _ when !IsThis(step) => false,
        { Parent: IPropertyReferenceOperation property } when Places.IsStoredTo(property) =>
            MemberOf(property) is not IPropertySymbol,
        _ => MemberOf(step.Parent) is null,
    };

    private void ReadStores(IConstructorBodyOperation constructor, IEnumerable<ISymbol> initialized)
    {
        bool runsOutOfOrder = Body.Of(constructor).HasGoto || constructor.Has(step => step is ILocalFunctionOperation);
        if (runsOutOfOrder || Configurations.IsUncertain(constructor))
        {
            return;
        }

        var touched = new HashSet<ISymbol?>(initialized, SymbolEqualityComparer.Default);
        var statements = (constructor.BlockBody ?? constructor.ExpressionBody).Statements();
        foreach (var statement in statements.TakeWhile(statement => !statement.Has(ExposesObject)))
        {
            var stores = Assignments(statement).ToList();
            touched.UnionWith(statement.Descendants().Except(stores.Select(store => store.Target)).Select(MemberOf));
            foreach (var (target, value) in stores)
            {
                if (MemberOf(target) is { } member && touched.Add(member) && value.Type.IsSameAs(target.Type))
                {
                    _values[member] = value;
                    _stores.Add((member, target.Syntax));
                    _point = statement;
                }
            }
        }
    }
}
