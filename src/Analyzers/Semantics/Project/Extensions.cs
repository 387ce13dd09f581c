namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether a call that a fix means for one of the framework's extensions could go to another.</summary>
internal static class Extensions
{
    /// <summary>Why a fix at a site cannot count on the framework's extension of that name, or null.</summary>
    public static string? ReviewReason(string name, IOperation site, RuleContext context)
    {
        var (model, place) = (site.SemanticModel!, site.Syntax);
        var calls = ExtensionCall.Possible(name, site, context.Compilation);
        if (calls.Count == 0)
        {
            return null;
        }

        if (HasRival(name, calls, site, context) || HasConditionalRival(calls[0].Method, site, context))
        {
            return $"another extension method named '{name}' is in scope";
        }

        if (calls.Find(call => ConditionalRivals.AreMembersOf(call.Receiver, name, context)) is { } taken)
        {
            return $"'{taken.Receiver.Name}' has its own '{name}' in another configuration";
        }

        foreach (string space in calls.Select(call => call.Method.ContainingNamespace.ToDisplayString()).Distinct())
        {
            if (!Importing.Reaches(space, place, model, context) && Importing.Clash(space, model, context) is { } clash)
            {
                return $"the fix needs 'using {space}', which may change what '{clash}' means in this file";
            }
        }

        return null;
    }

    public static bool MayHoldSome(INamedTypeSymbol type) => type.IsStatic || type.MightContainExtensionMethods;

    /// <summary>The extension methods and properties of a static class.</summary>
    public static IEnumerable<ISymbol> In(INamedTypeSymbol holder) => In(holder, type => type.GetMembers());

    public static IEnumerable<ISymbol> In(INamedTypeSymbol holder, string name) =>
        In(holder, type => type.GetMembers(name));

    /// <summary>Whether a method takes that many arguments.</summary>
    public static bool Takes(IMethodSymbol method, int count) =>
        count >= method.Parameters.Count(parameter => parameter is { IsOptional: false, IsParams: false })
        && (count <= method.Parameters.Length || method.Parameters.Any(parameter => parameter.IsParams));

    /// <remarks>A method in an extension block also shows as a classic extension in the class around it.</remarks>
    private static IEnumerable<ISymbol> In(
        INamedTypeSymbol holder, Func<INamedTypeSymbol, ImmutableArray<ISymbol>> members) =>
        members(holder)
            .Concat(holder.GetTypeMembers().SelectMany(block => members(block).OfType<IPropertySymbol>()))
            .Where(member => member.IsExtension());

    private static bool HasRival(string name, List<ExtensionCall> calls, IOperation site, RuleContext context)
    {
        // The fix imports the framework's namespace, to which others may have added.
        var (model, scopes) = (site.SemanticModel!, ExtensionScopes.For(context));
        var hosts = calls.Select(call => call.Method.ContainingType).Distinct(SymbolEqualityComparer.Default).ToList();
        return scopes.At(site.Syntax, model)
            .Concat(hosts.SelectMany(host => scopes.In(host!.ContainingNamespace)))
            .Where(holder => !hosts.Exists(holder.IsSameAs))
            .SelectMany(holder => In(holder, name))
            .Where(rival => model.IsAccessible(site.Syntax.SpanStart, rival))
            .Any(rival => calls.Exists(call => call.MayGoTo(rival, context.Compilation)));
    }

    /// <summary>Whether an extension of that name is in scope in only some of the builds that compile a site.</summary>
    /// <remarks>
    /// A hidden one cannot be bound. One that this build compiles is judged alike, or Release could warn of what a
    /// host that loads Debug never fixes.
    /// </remarks>
    private static bool HasConditionalRival(IMethodSymbol meant, IOperation site, RuleContext context) =>
        context.Project.HiddenCode.MayExist
        && context.Project.HiddenCode.ConditionalDeclarationsOf(meant.Name)
            .Where(rival => rival.Kind is DeclarationKind.Extension or DeclarationKind.Unknown)
            .Where(rival => rival.ComesAndGoes(BuildCondition.At(site.Syntax)))
            .Any(rival => ExtensionScopes.For(context).MayReach(rival, meant, site.Syntax, site.SemanticModel!));
}
