namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class MutableStaticAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.Field)
{
    public static readonly RuleMetadata Metadata = new("HR2003", "Make a static field readonly")
    {
        Message = "Make '{0}' readonly, so that the JIT can treat it as a constant",
        Description = "The JIT treats a static readonly field as a constant once its class is initialized. It can then "
            + "fold branches on it, divide by multiplying, and call the object's methods directly.",
        Level = RuleLevel.Suggestion,
        SdkTwins = ["IDE0044"],
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        MutableStatic.Match((IFieldSymbol)symbol, context);
}

/// <summary>A private static field that keeps the value that its class's initialization gives it.</summary>
/// <param name="IsWholeDeclaration">Whether the fields that are declared with it qualify too.</param>
internal sealed record MutableStatic(
    VariableDeclaratorSyntax Variable, FieldDeclarationSyntax Declaration, bool IsWholeDeclaration)
    : Finding(Variable.Identifier.GetLocation(), Variable.Identifier.ValueText)
{
    /// <summary>A longer declaration is split, since checking all its fields for each would not be linear.</summary>
    private const int MaxNeighbours = 16;

    public static MutableStatic? Match(IFieldSymbol field, RuleContext context)
    {
        if (field is not { IsStatic: true, DeclaredAccessibility: Accessibility.Private }
            or { IsReadOnly: true } or { IsConst: true } or { IsVolatile: true })
        {
            return null;
        }

        if (VariableOf(field) is not { Parent.Parent: FieldDeclarationSyntax declaration } variable)
        {
            return null;
        }

        // Another configuration may give the field another type or modifier.
        if (declaration.ContainsDiagnostics || Directives.AreInside(declaration) || !IsSetOnce(field, context))
        {
            return null;
        }

        var all = declaration.Declaration.Variables;
        var neighbours = all.Count > MaxNeighbours ? [] : all.Select(other => FieldOf(other, field)).ToList();
        bool isWhole = neighbours.Count > 0 && neighbours.TrueForAll(other => IsSetOnce(other, context));
        return new(variable, declaration, isWhole)
        {
            ReviewReason = (isWhole ? neighbours : [field]).Select(changed => Objection(changed, context))
                .FirstOrDefault(reason => reason is not null),
        };
    }

    private static VariableDeclaratorSyntax? VariableOf(IFieldSymbol field) =>
        field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as VariableDeclaratorSyntax;

    private static IFieldSymbol FieldOf(VariableDeclaratorSyntax variable, IFieldSymbol neighbour) =>
        neighbour.ContainingType.GetMembers(variable.Identifier.ValueText).OfType<IFieldSymbol>().First();

    private static bool IsSetOnce(IFieldSymbol field, RuleContext context)
    {
        if (field.Type.TypeKind == TypeKind.Error || Fields.HasHiddenUses(field))
        {
            return false;
        }

        var names = field.Type.IsReferenceType ? Fields.Stores(field) : Fields.Mentions(field);
        var uses = names
            .Select(name => Fields.Bind(field, name, context.ModelOf(name.SyntaxTree), context.Cancellation))
            .OfType<IFieldReferenceOperation>();
        var changes = uses.Where(MayChange);
        if (!changes.All(IsInitialStore))
        {
            return false;
        }

        // A field that nothing sets is unfinished code, which the compiler warns about.
        if (VariableOf(field)?.Initializer is null && !changes.Any())
        {
            return false;
        }

        // A store to a local of the same name goes to the field in a configuration that lacks the local.
        if (names.Any(name => Shadowing.MayHide(field, name, context.ModelOf(name.SyntaxTree))))
        {
            return false;
        }

        return !MayBeChangedStructElsewhere(field, uses, context);
    }

    /// <summary>In another configuration its type may be a struct, or a member of that struct may write.</summary>
    private static bool MayBeChangedStructElsewhere(
        IFieldSymbol field, IEnumerable<IOperation> uses, RuleContext context)
    {
        var type = (VariableOf(field)?.Parent as VariableDeclarationSyntax)?.Type;
        return type is not PredefinedTypeSyntax
            && (Configurations.Varies(field, VariableOf(field)!, context)
                || (field.Type.IsValueType && uses.Any(use => Configurations.Varies(use, context))));
    }

    /// <summary>Even an <c>in</c> argument may be kept, or be written through.</summary>
    private static bool MayChange(IFieldReferenceOperation use) =>
        StructUses.MayChange(use) || use.Syntax.Parent is ArgumentSyntax { RefKindKeyword.RawKind: not 0 };

    /// <summary>Whether this is a store by the static constructor itself, which <c>readonly</c> allows.</summary>
    private static bool IsInitialStore(IFieldReferenceOperation use) =>
        Members.IsWriteTarget(use.Syntax, out bool escapes)
        && !escapes
        && use.Owner() is IMethodSymbol { MethodKind: MethodKind.StaticConstructor } constructor
        && constructor.ContainingType.IsSameAs(use.Field.ContainingType);

    /// <summary>The warning of the project's own analyzers that the fix would bring on, or null.</summary>
    private static string? Objection(IFieldSymbol field, RuleContext context)
    {
        var variable = VariableOf(field)!;
        var file = variable.SyntaxTree;
        if (context.WarnsOf("CA1802", file)
            && variable.Initializer is { Value: var value }
            && context.ModelOf(file).GetConstantValue(value, context.Cancellation).HasValue)
        {
            return "CA1802 would then ask for const";
        }

        bool needsOtherName = NamingRules.For(file, context).Objects(field, SymbolModifiers.ReadOnly)
            || (context.WarnsOf("SA1311", file) && !char.IsUpper(field.Name[0]));
        return needsOtherName ? "the project's naming rules would then ask for another name" : null;
    }
}
