using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Whether a function can be entered again before it returns.</summary>
/// <param name="IsCertain">Whether a chain of calls leads back to it.</param>
/// <param name="UnknownCall">If not, a step that could not be followed, in quotes.</param>
internal sealed record Reentry(bool IsCertain, string? UnknownCall)
{
    private const int MostMethods = 32;

    /// <summary>The answer for the function around a site.</summary>
    public static Reentry Of(IOperation site, RuleContext context) => context.Project
        .Shared(static _ => new ConcurrentDictionary<ISymbol, Reentry>(SymbolEqualityComparer.Default))
        .GetOrAdd(site.Owner()!, owner => Follow(site, owner, context));

    private static Reentry Follow(IOperation site, ISymbol owner, RuleContext context)
    {
        var seen = new HashSet<ISymbol>(SymbolEqualityComparer.Default);
        var pending = new Queue<IOperation>([site.Nearest(Operations.IsFunction) ?? site.Root()]);
        IOperation? unknown = null;
        while (pending.Count > 0)
        {
            var function = pending.Dequeue();
            unknown ??= HiddenCall(function);
            foreach (var step in function.Descendants())
            {
                foreach (var method in MethodsToFollow(step))
                {
                    if (method.IsSameAs(owner))
                    {
                        return new(IsCertain: true, UnknownCall: null);
                    }

                    if (seen.Count >= MostMethods || BodyOf(method, context) is not { } body)
                    {
                        unknown ??= step;
                    }
                    else if (seen.Add(method))
                    {
                        pending.Enqueue(body);
                    }
                }
            }
        }

        return new(IsCertain: false, unknown?.Quote());
    }

    /// <summary>A step that runs code without naming it, such as <c>$"{node}"</c> or a <c>using</c>.</summary>
    private static IOperation? HiddenCall(IOperation function) =>
        Effects.Of(function.ChildOperations).UnknownCode.FirstOrDefault(step =>
            step.Callee() is null
            && !step.Syntax.GetFirstToken().IsKind(SyntaxKind.StackAllocKeyword));

    private static IEnumerable<IMethodSymbol> MethodsToFollow(IOperation step)
    {
        IMethodSymbol?[] methods = step.Callee() switch
        {
            IMethodSymbol method => [method],
            IPropertySymbol when Members.BackingField((IPropertyReferenceOperation)step) is not null => [],
            IPropertySymbol property => [property.GetMethod, Places.IsStoredTo(step) ? property.SetMethod : null],
            _ => [],
        };
        return methods.OfType<IMethodSymbol>()
            .Where(method => !FrameworkCalls.StaysInside(method, step))
            .Select(method => method.OriginalDefinition);
    }

    /// <summary>Null unless the call runs one body of this project, the same in every configuration.</summary>
    private static IOperation? BodyOf(IMethodSymbol method, RuleContext context)
    {
        // A constructor also runs initialisers.
        if (method is { IsVirtual: true } or { IsOverride: true } or { MethodKind: MethodKind.Constructor })
        {
            return null;
        }

        var source = (method.PartialImplementationPart ?? method).DeclaringSyntaxReferences.FirstOrDefault();
        if (source is null || !context.Compilation.ContainsSyntaxTree(source.SyntaxTree))
        {
            return null;
        }

        var body = context.ModelOf(source.SyntaxTree).GetOperation(source.GetSyntax(), context.Cancellation);
        return body is null || Configurations.Varies(body, context) ? null : body;
    }
}
