namespace Headroom.Analyzers.Rules.Strings;

internal enum UseForm
{
    /// <summary>The same code reads a span.</summary>
    Unchanged,

    /// <summary>The use was <c>AsSpan()</c>.</summary>
    Itself,

    /// <summary><c>span is "constant"</c>.</summary>
    Pattern,

    IsEmpty,

    /// <summary><c>span.Method(arguments)</c>.</summary>
    Call,

    /// <summary><c>span.Method(arguments, StringComparison.Ordinal)</c>.</summary>
    OrdinalCall,

    /// <summary><c>int.Parse(span)</c> and its kin, for <c>Convert.ToInt32</c>.</summary>
    Parse,
}

/// <summary>Code that reads a temporary string, and how it reads a span to the same effect.</summary>
/// <param name="Subject">The temporary string, or the local that holds it.</param>
/// <param name="Whole">The expression that is written anew.</param>
/// <param name="Method">The span's extension method that is called.</param>
internal sealed record TextUse(UseForm Form, SyntaxNode Subject, SyntaxNode Whole, string? Method = null)
{
    public IReadOnlyList<SyntaxNode> Arguments { get; init; } = [];

    public bool IsNegated { get; init; }

    /// <summary>The type whose <c>Parse</c> is called.</summary>
    public ITypeSymbol? Parsed { get; init; }

    public string? ReviewReason { get; init; }

    public static string MayBeNull(IOperation text) => $"{text.Quote()} may be null, which a span would take as empty";

    /// <summary>The code of a value, with the <c>!</c> that the operation tree leaves out.</summary>
    public static SyntaxNode Written(IOperation value) =>
        value.Syntax.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression) ? value.Syntax.Parent : value.Syntax;

    /// <summary>Whether both uses rewrite some of the same code.</summary>
    public bool Overlaps(TextUse other) =>
        Form != UseForm.Unchanged && other.Form != UseForm.Unchanged && Whole.Span.OverlapsWith(other.Whole.Span);

    /// <summary>This use, for review if <paramref name="text"/> may be null.</summary>
    public TextUse NeedingNotNull(IOperation text) =>
        Nullness.IsNotNull(text) ? this : this with { ReviewReason = MayBeNull(text) };
}
