using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Tells whether code means the same in every configuration. The compiler shows one only, in which a constant, an
/// alias or a field's type under <c>#if</c> looks like any other.
/// </summary>
internal sealed class Configurations(Reliance reliance)
{
    private readonly ConcurrentDictionary<ISymbol, Reading> _declarations = new(SymbolEqualityComparer.Default);
    private readonly ConcurrentDictionary<SyntaxNode, string?> _members = new();

    /// <summary>Why a proof in the member around a site may not hold in another configuration, or null.</summary>
    public static string? ReviewReason(IOperation site, RuleContext context, Reliance reliance = Reliance.Meanings)
    {
        if (!MayDiffer(context.Project))
        {
            return null;
        }

        var root = site.Root();
        if (SplitStatements.AffectsProofAt(site.Syntax, root.Syntax))
        {
            return "an #if holds only a part of a statement in this member";
        }

        if (root.Syntax is BaseMethodDeclarationSyntax method && ConditionalModifiers.AreOn(method))
        {
            return "an #if holds a part of this member's header";
        }

        var known = For(context, reliance);
        string? name = known._members.GetOrAdd(root.Syntax, _ => known.FirstVaryingName(
            known.Read(BoundNames.Of(root, context.Cancellation).In(CodeOf(root.Syntax)), context), context));
        return name is null ? null : $"'{name}' may differ in another configuration";
    }

    /// <summary>Whether a symbol that is used at a site may be another, or be declared otherwise, elsewhere.</summary>
    public static bool Varies(
        ISymbol symbol, SyntaxNode site, RuleContext context, Reliance reliance = Reliance.Meanings) =>
        MayDiffer(context.Project)
        && (ConditionalRivals.Exist(symbol, site, context, reliance)
            || For(context, reliance).FirstVaryingName(new Reading(null, [symbol]), context) is not null);

    /// <summary>Whether code in another member, which a proof relies on, may mean something else elsewhere.</summary>
    public static bool Varies(IOperation code, RuleContext context) => ReviewReason(code, context) is not null;

    /// <summary>Whether the member around some code has errors, or may mean something else elsewhere.</summary>
    public static bool IsUncertain(IOperation code, RuleContext? context = null) =>
        Body.Of(code).HasErrors || Varies(code, context ?? RuleContext.Of(code.SemanticModel!));

    private static bool MayDiffer(ProjectContext project) =>
        project.HiddenCode.MayExist || project.OtherBuilds.VaryingConstants.Count > 0;

    private static bool VariesInOtherProject(ISymbol symbol, RuleContext context) =>
        symbol is IFieldSymbol { HasConstantValue: true }
        && context.Project.OtherBuilds.VaryingConstants.Contains(symbol.Name)
        && !IsOwn(symbol, context)
        && !symbol.IsFramework();

    private static bool IsOwn(ISymbol symbol, RuleContext context) =>
        symbol.ContainingAssembly.IsSameAs(context.Compilation.Assembly);

    private static Configurations For(RuleContext context, Reliance reliance) => context.Project
        .Shared(_ => new Configurations[] { new(Reliance.Meanings), new(Reliance.Headers) })[(int)reliance];

    /// <summary>The member with its header, which gives the types of its parameters.</summary>
    private static IEnumerable<SyntaxNode> CodeOf(SyntaxNode root) => root switch
    {
        CompilationUnitSyntax file => file.Members.OfType<GlobalStatementSyntax>(),
        _ when root.FirstAncestorOrSelf<MemberDeclarationSyntax>() is { } member and not BaseTypeDeclarationSyntax =>
            member.ChildNodes().Where(part => part is not AttributeListSyntax),
        _ => [root],
    };

    private Reading Read(IEnumerable<(SyntaxNode Use, ISymbol Symbol)> names, RuleContext context)
    {
        var used = new List<ISymbol>();
        foreach (var (use, symbol) in names)
        {
            if (ConditionalRivals.Exist(symbol, use, context, reliance)
                || (use is SimpleNameSyntax name && ConditionalHeaders.MayRebind(symbol, name, context))
                || VariesInOtherProject(symbol, context))
            {
                return new((use as SimpleNameSyntax)?.Identifier.ValueText ?? symbol.Name, []);
            }

            used.Add(symbol);
        }

        return new(null, used);
    }

    private Reading ReadDeclaration(ISymbol symbol, RuleContext context)
    {
        if (ConditionalModifiers.AreOn(symbol) || ConditionalRivals.ShadowCollection(symbol, context))
        {
            return new(symbol.Name, []);
        }

        var used = new List<ISymbol>();
        foreach (var (container, span) in Signatures.Of(symbol, reliance))
        {
            if (Branch.ChangesIn(container.SyntaxTree, span))
            {
                return new(symbol.Name, []);
            }

            var parts = container.ChildNodes().Where(part => span.Contains(part.Span));
            var names = new BoundNames(context.ModelOf(container.SyntaxTree), context.Cancellation);
            var reading = Read(names.In(parts), context);
            if (reading.VaryingName is not null)
            {
                return reading;
            }

            used.AddRange(reading.Used);
        }

        return new(null, used);
    }

    /// <summary>Follows the declarations of what is used, since one constant may be made from another.</summary>
    private string? FirstVaryingName(Reading start, RuleContext context)
    {
        var seen = new HashSet<ISymbol>(SymbolEqualityComparer.Default);
        for (var pending = new Queue<Reading>([start]); pending.Count > 0;)
        {
            var reading = pending.Dequeue();
            if (reading.VaryingName is { } name)
            {
                return name;
            }

            var declared = reading.Used.Select(used => used.OriginalDefinition).Where(used => IsOwn(used, context));
            foreach (var symbol in declared.Where(seen.Add))
            {
                pending.Enqueue(_declarations.GetOrAdd(symbol, _ => ReadDeclaration(symbol, context)));
            }
        }

        return null;
    }

    /// <summary>A name in some code that itself varies, or else the symbols that the code uses.</summary>
    private sealed record Reading(string? VaryingName, List<ISymbol> Used);
}
