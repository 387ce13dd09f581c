namespace Headroom.Analyzers.Syntax;

internal enum DeclarationKind
{
    /// <summary>A local, a parameter or a local function.</summary>
    Local,

    Member,
    Extension,

    /// <summary>A type, or what changes it without a name of its own: an operator, an indexer, a base type.</summary>
    Type,

    Alias,

    /// <summary>A <c>using</c> of a namespace or a type. Its name is the last part of theirs.</summary>
    Import,

    /// <summary>A word in a branch that could not be parsed, which may declare anything.</summary>
    Unknown,
}

/// <summary>A declaration that only some configurations compile.</summary>
/// <param name="Condition">
/// When it is compiled. Null if that is decided outside the source, by the project file.
/// </param>
/// <param name="IsHidden">Whether this configuration leaves it out.</param>
internal sealed record ConditionalDeclaration(
    string Name, DeclarationKind Kind, BuildCondition? Condition, bool IsHidden)
{
    /// <summary>The file outside which it cannot be seen, or null.</summary>
    public SyntaxTree? File { get; init; }

    /// <summary>The part of <see cref="File"/> outside which it cannot be seen.</summary>
    public TextSpan Scope { get; init; }

    /// <summary>The simple name of the type that declares a member or a nested type.</summary>
    public string? TypeName { get; init; }

    /// <summary>The full name of the namespace that holds it. It is empty for the global one.</summary>
    public string? Namespace { get; init; }

    /// <summary>Whether it is an operator, an indexer or a constructor, named for its type.</summary>
    public bool IsUnnamedMember { get; init; }

    /// <summary>The numbers of arguments that a method takes.</summary>
    public (int Least, int Most) Arguments { get; init; } = (0, int.MaxValue);

    public bool IsVisibleAt(SyntaxNode use) => File is null || (File == use.SyntaxTree && Scope.Contains(use.Span));

    /// <summary>Whether it is there in some of the configurations that compile a use, and not in others.</summary>
    public bool ComesAndGoes(BuildCondition use) => Condition is null || use.LeavesOpen(Condition);
}
