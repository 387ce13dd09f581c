namespace Headroom.Analyzers.Semantics;

internal enum AccessKind
{
    /// <summary>A local, or a parameter passed by value.</summary>
    Variable,

    /// <summary>A field, an auto-property or a primary constructor's parameter, of any object.</summary>
    Field,

    /// <summary>An element of an array or a span.</summary>
    Element,

    /// <summary>Whatever a reference or a pointer points to.</summary>
    Indirect,

    /// <summary>The contents of a framework collection or a <c>StringBuilder</c>.</summary>
    Collection,

    /// <summary>The current culture, which only unknown code changes.</summary>
    Culture,
}

/// <summary>One read or write of memory.</summary>
/// <param name="Operation">The expression that names the place, or the call that touches the collection.</param>
/// <param name="Symbol">The variable or field.</param>
/// <param name="Container">The array, span or collection.</param>
internal sealed record Access(
    AccessKind Kind, IOperation Operation, ISymbol? Symbol = null, IOperation? Container = null);
