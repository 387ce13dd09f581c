using System.Collections;
using Headroom.Analyzers.Syntax;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tool.Profiling;

/// <summary>
/// Finds the code that is hot although a trace does not show it: a small method that is inlined or has no point at
/// which a sample can stop, a query that runs in its consumer, and the fields and types that hot code works with.
/// </summary>
internal sealed class UsedMembers
{
    /// <summary>The most bytes of IL that count as small. The JIT inlines more on a hot path, but seldom.</summary>
    private const int SmallSize = 256;

    private readonly Solution _solution;
    private readonly bool _isTiered;
    private readonly HashSet<(string, string)> _taken;

    /// <summary>The members that were compiled, by name.</summary>
    private readonly ILookup<string, Compiled> _compiled;

    /// <param name="symbols">The member of each compiled method.</param>
    /// <param name="hot">The members that are hot themselves.</param>
    public UsedMembers(
        Solution solution, Trace trace, Dictionary<CompiledMethod, ISymbol> symbols, IEnumerable<ISymbol> hot)
    {
        (_solution, _isTiered, _taken) = (solution, trace.IsTiered, [.. hot.Select(Key)]);
        _compiled = symbols.GroupBy(pair => pair.Value, pair => pair.Key, SymbolEqualityComparer.Default)
            .Select(methods => new Compiled(
                methods.Key,
                IsHidden: IsLazy(methods.Key) || methods.All(method => method.CodeSize <= SmallSize),
                RanOften: _isTiered && methods.Any(trace.Compiled.GetValueOrDefault)))
            .ToLookup(compiled => compiled.Member.Name);
    }

    /// <summary>What a member uses, directly or through small methods, and no earlier call has returned.</summary>
    public async Task<List<ISymbol>> TakeAsync(ISymbol member, CancellationToken cancellation)
    {
        List<ISymbol> found = [];

        // Without tiers the trace does not say how often a method ran, so every call may be a frequent one.
        var open = new Queue<Use>([new(member, IsRepeated: !_isTiered)]);
        while (open.TryDequeue(out var user))
        {
            var uses = await UsesInAsync(user, cancellation);
            foreach (var use in uses.SelectMany(use => HotParts(use).Select(part => use with { Symbol = part })))
            {
                if (_taken.Add(Key(use.Symbol)))
                {
                    found.Add(use.Symbol);
                    open.Enqueue(use);
                }
            }
        }

        return found;
    }

    private static (string, string) Key(ISymbol symbol) => (symbol.ContainingAssembly.Name, symbol.MemberId());

    private static bool IsDeclared(ISymbol symbol) =>
        symbol is { Locations: [{ IsInSource: true }, ..], IsImplicitlyDeclared: false }
            and not INamedTypeSymbol { IsTupleType: true }
            and not { ContainingType: { IsTupleType: true } or { IsAnonymousType: true } };

    private static bool IsLazy(ISymbol member) =>
        ((member as IMethodSymbol)?.ReturnType ?? (member as IPropertySymbol)?.Type)?.Name
            is nameof(IEnumerable) or nameof(IOrderedEnumerable<>);

    /// <summary>The initializers of instance fields run as a part of a constructor.</summary>
    private static IEnumerable<IFieldSymbol> FieldsSetBy(ISymbol member) =>
        member is IMethodSymbol { MethodKind: MethodKind.Constructor }
            ? member.ContainingType.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic)
            : [];

    private static bool Repeats(SyntaxNode node) => node is ForStatementSyntax or CommonForEachStatementSyntax
        or WhileStatementSyntax or DoStatementSyntax
        or AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax or QueryBodySyntax;

    private async Task<List<Use>> UsesInAsync(Use user, CancellationToken cancellation)
    {
        bool runsOnce = user.Symbol.Name is WellKnownMemberNames.EntryPointMethodName
            or WellKnownMemberNames.TopLevelStatementsEntryPointMethodName;
        List<(ISymbol? Symbol, bool IsInLoop)> named = [(user.Symbol.ContainingType, false)];
        named.AddRange(FieldsSetBy(user.Symbol).Select(field => ((ISymbol?)field, false)));
        foreach (var part in user.Symbol is INamedTypeSymbol ? [] : user.Symbol.DeclaringSyntaxReferences)
        {
            if (_solution.GetDocument(part.SyntaxTree) is not { } file)
            {
                continue;
            }

            // Top-level statements are declared by their whole file.
            var model = (await file.GetSemanticModelAsync(cancellation))!;
            var code = part.GetSyntax(cancellation).DescendantNodes(node => node is not BaseTypeDeclarationSyntax);
            foreach (var expression in code.OfType<ExpressionSyntax>())
            {
                bool isInLoop = expression.Ancestors().Any(Repeats);
                named.Add((model.GetSymbolInfo(expression, cancellation).Symbol, isInLoop));
                named.Add((model.GetTypeInfo(expression, cancellation).Type, isInLoop));
            }
        }

        return
        [
            .. named.Where(name => name.Symbol is not null && (name.IsInLoop || !runsOnce))
                .Select(name => new Use(name.Symbol!, user.IsRepeated || name.IsInLoop))
                .OrderByDescending(use => use.IsRepeated)
                .Distinct(),
        ];
    }

    /// <summary>The declarations that are as hot as the code that names a symbol.</summary>
    private IEnumerable<ISymbol> HotParts(Use use) => use.Symbol switch
    {
        IArrayTypeSymbol array => HotParts(use with { Symbol = array.ElementType }),
        INamedTypeSymbol type => type.TypeArguments.SelectMany(argument => HotParts(use with { Symbol = argument }))
            .Concat(IsDeclared(type) ? [type.OriginalDefinition] : []),
        IFieldSymbol { IsConst: false } field when IsDeclared(field) => [field.OriginalDefinition],
        IMethodSymbol { MethodKind: MethodKind.AnonymousFunction or MethodKind.LocalFunction } => [],
        IMethodSymbol method => Callees((method.ReducedFrom ?? method).OriginalDefinition, use.IsRepeated),
        IPropertySymbol property => Callees(property.OriginalDefinition, use.IsRepeated),
        _ => [],
    };

    /// <param name="isRepeated">A long loop is optimised with its callees in it, before calls are counted.</param>
    private IEnumerable<ISymbol> Callees(ISymbol callee, bool isRepeated)
    {
        bool isVirtual = callee.IsAbstract || callee.IsVirtual || callee.IsOverride;
        var targets = _compiled[callee.Name].Where(target => isVirtual || Key(target.Member) == Key(callee)).ToList();

        // Without tiers, a method that is always inlined is never compiled by itself.
        return targets is [] && !_isTiered && IsDeclared(callee)
            ? [callee]
            : targets.Where(target => target.IsHidden && (target.RanOften || isRepeated)).Select(t => t.Member);
    }

    /// <param name="IsRepeated">Whether a loop in hot code leads to it.</param>
    private sealed record Use(ISymbol Symbol, bool IsRepeated);

    /// <param name="IsHidden">Whether its time may show as its caller's.</param>
    private sealed record Compiled(ISymbol Member, bool IsHidden, bool RanOften);
}
