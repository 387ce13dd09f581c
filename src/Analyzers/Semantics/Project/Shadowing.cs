namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Finds the uses of a symbol that this configuration does not show, because the name binds to something else here:
/// to a local, an overload or an alias under <c>#if DEBUG</c>, for example.
/// </summary>
internal static class Shadowing
{
    /// <summary>Whether any name in the project that is spelled like the symbol may mean it only elsewhere.</summary>
    public static bool MayHideUseOf(ISymbol symbol, RuleContext context)
    {
        var hidden = context.Project.HiddenCode;
        var rivals = hidden.ConditionalDeclarationsOf(symbol.Name).Concat(hidden.Imports).ToList();
        return rivals.Count > 0 && Names.In(context.Compilation, symbol.Name, context.Cancellation)
            .Where(name => rivals.Exists(rival => rival.IsVisibleAt(name)))
            .Any(name => MayHide(symbol, name, context.ModelOf(name.SyntaxTree)));
    }

    /// <summary>Whether a name means something other than the symbol here, and may mean it elsewhere.</summary>
    public static bool MayHide(ISymbol symbol, SimpleNameSyntax name, SemanticModel model)
    {
        var context = RuleContext.Of(model);
        if (!context.Project.HiddenCode.MayExist)
        {
            return false;
        }

        var named = Names.Definition(name, model, context.Cancellation);
        if (named is null || named.IsSameAs(symbol.OriginalDefinition))
        {
            return false;
        }

        return name.OperationAround(model) is { } code
            ? Configurations.Varies(code, context)
            : Configurations.Varies(named, name, context);
    }
}
