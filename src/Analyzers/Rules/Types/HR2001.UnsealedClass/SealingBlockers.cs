using System.Collections.Concurrent;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// Finds the code that needs a class to be unsealed: a subclass, a constraint, a conversion or comparison with an
/// interface that the class lacks, or reflection that asks.
/// </summary>
internal sealed class SealingBlockers
{
    /// <summary>The framework members through which a program can tell a sealed class from another.</summary>
    private static readonly (string Type, string Member)[] Observers =
    [
        ("System.Type", "IsSealed"),
        ("System.Type", "Attributes"),
        ("System.Reflection.Emit.ModuleBuilder", "DefineType"),
        ("System.Text.Json.Serialization.Metadata.JsonTypeInfo", "PolymorphismOptions"),
    ];

    private readonly ConcurrentDictionary<SyntaxTree, HashSet<ISymbol>> _byFile = new();
    private readonly object _gate = new();
    private HashSet<ISymbol>? _inProject;
    private bool? _hasObserver;

    /// <param name="scope">The type outside whose files the class cannot be used, or null.</param>
    public static bool Exist(INamedTypeSymbol type, INamedTypeSymbol? scope, RuleContext context)
    {
        var known = context.Project.Shared(static _ => new SealingBlockers());
        if (known.HasObserver(context))
        {
            return true;
        }

        return scope is null
            ? known.InProject(context).Contains(type)
            : scope.DeclaringSyntaxReferences.Any(part => known.InFile(part.SyntaxTree, context).Contains(type));
    }

    private bool HasObserver(RuleContext context)
    {
        lock (_gate)
        {
            return _hasObserver ??= CastsDynamicToInterface(context) || Observers.Any(observer =>
                context.Compilation.SyntaxTrees.Any(file => Uses(file, observer.Type, observer.Member, context)));
        }
    }

    /// <summary>Such a cast fails with another exception for a sealed class than for an open one.</summary>
    private static bool CastsDynamicToInterface(RuleContext context)
    {
        var roots = context.Compilation.SyntaxTrees.Select(file => file.GetRoot(context.Cancellation)).ToList();
        return roots.Exists(root => Names.In(root).Search("dynamic").Any())
            && roots.SelectMany(root => root.DescendantNodes().OfType<CastExpressionSyntax>()).Any(cast =>
                ConvertedTypes(cast, context.ModelOf(cast.SyntaxTree), context.Cancellation)
                    is ({ TypeKind: TypeKind.Dynamic }, { TypeKind: TypeKind.Interface }));
    }

    private static bool Uses(SyntaxTree file, string type, string member, RuleContext context) =>
        Names.In(file.GetRoot(context.Cancellation)).Search(member)
            .Any(name => context.ModelOf(file).GetSymbolInfo(name, context.Cancellation).Symbol.Is(type, member));

    private HashSet<ISymbol> InProject(RuleContext context)
    {
        lock (_gate)
        {
            return _inProject ??= new(
                context.Compilation.SyntaxTrees.SelectMany(file => InFile(file, context)),
                SymbolEqualityComparer.Default);
        }
    }

    private HashSet<ISymbol> InFile(SyntaxTree file, RuleContext context) => _byFile.GetOrAdd(file, _ =>
    {
        var model = context.ModelOf(file);
        var types = file.GetRoot(context.Cancellation).DescendantNodes()
            .SelectMany(site => KeptOpen(site, model, context));
        return new(types.OfType<ITypeSymbol>().Select(type => type.OriginalDefinition), SymbolEqualityComparer.Default);
    });

    private static IEnumerable<ITypeSymbol?> KeptOpen(SyntaxNode site, SemanticModel model, RuleContext context)
    {
        switch (site)
        {
            case TypeDeclarationSyntax { BaseList: not null } declaration:
                return [model.GetDeclaredSymbol(declaration, context.Cancellation)?.BaseType];
            case TypeConstraintSyntax constraint:
                return [model.GetTypeInfo(constraint.Type, context.Cancellation).Type];
        }

        if (ConvertedTypes(site, model, context.Cancellation) is not ({ } first, { } second))
        {
            return [];
        }

        // What another configuration declares otherwise may be an interface there.
        return UsesHiddenDeclaration(site, context.Project.HiddenCode)
            ? first.WithComponents().Concat(second.WithComponents())
            : Mismatches(first, second, model.Compilation);
    }

    /// <summary>The two types between which a cast, a test, a comparison or a loop needs a conversion.</summary>
    private static (ITypeSymbol?, ITypeSymbol?) ConvertedTypes(
        SyntaxNode site, SemanticModel model, CancellationToken cancellation)
    {
        switch (site)
        {
            case CastExpressionSyntax cast:
                return TypesOf(cast.Expression, cast.Type);
            case BinaryExpressionSyntax test when test.Kind() is SyntaxKind.IsExpression or SyntaxKind.AsExpression
                or SyntaxKind.EqualsExpression or SyntaxKind.NotEqualsExpression:
                return TypesOf(test.Left, test.Right);
            case CaseSwitchLabelSyntax { Parent.Parent: SwitchStatementSyntax statement } label:
                return TypesOf(statement.Expression, label.Value);
            case DeclarationPatternSyntax or TypePatternSyntax or RecursivePatternSyntax:
            case ConstantPatternSyntax { Expression: not LiteralExpressionSyntax }:
                var types = model.GetTypeInfo(site, cancellation);
                return (types.Type, types.ConvertedType);
            case ForEachStatementSyntax { Type: not PredefinedTypeSyntax and { IsVar: false } } loop:
                return (model.GetForEachStatementInfo(loop).ElementType, TypeOf(loop.Type));
            default:
                return default;
        }

        // A literal or a type such as `int` is neither a class of the project nor an interface.
        (ITypeSymbol?, ITypeSymbol?) TypesOf(ExpressionSyntax left, ExpressionSyntax right) =>
            left is LiteralExpressionSyntax || right is LiteralExpressionSyntax or PredefinedTypeSyntax
                ? default
                : (TypeOf(left), TypeOf(right));

        ITypeSymbol? TypeOf(ExpressionSyntax value) => model.GetTypeInfo(value, cancellation).Type;
    }

    private static bool UsesHiddenDeclaration(SyntaxNode site, HiddenCode hidden) =>
        hidden.MayExist
        && site.DescendantNodes(node => node == site || node is not StatementSyntax).OfType<SimpleNameSyntax>()
            .Any(name => hidden.Declares(name.Identifier.ValueText));

    /// <summary>The classes that meet an interface which they lack, also as elements or type arguments.</summary>
    private static List<ITypeSymbol> Mismatches(ITypeSymbol first, ITypeSymbol second, Compilation compilation)
    {
        Operations.GuardStack();
        var found = first.Components()
            .Zip(second.Components(), (left, right) => Mismatches(left, right, compilation))
            .SelectMany(inner => inner)
            .ToList();
        var (type, other) = first.TypeKind == TypeKind.Interface ? (second, first) : (first, second);
        if ((type.TypeKind, other.TypeKind) is (TypeKind.Class, TypeKind.Interface)
            && !compilation.HasImplicitConversion(type, other))
        {
            found.Add(type);
        }

        return found;
    }
}
