namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// A change to one piece of code. They may nest, and an outer one decides what becomes of those in it.
/// </summary>
internal abstract record Replacement(SyntaxTree Tree, TextSpan Span)
{
    /// <summary>The text of the <see cref="Template"/> that it writes, if it writes one.</summary>
    public virtual string? TemplateText => null;

    public bool IsWithin(SyntaxNode node) => Tree == node.SyntaxTree && node.Span.Contains(Span);
}

/// <summary>Writes text exactly as it is given.</summary>
internal sealed record TextReplacement(SyntaxTree Tree, TextSpan Span, string Text) : Replacement(Tree, Span)
{
    public static TextReplacement Removing(SyntaxTree tree, int start, int end) =>
        new(tree, TextSpan.FromBounds(start, end), "");
}

/// <summary>Replaces an expression with a template that has no operands.</summary>
internal sealed record ExpressionReplacement(SyntaxNode Expression, string Text)
    : Replacement(Expression.SyntaxTree, Expression.Span)
{
    public override string TemplateText => Text;
}

/// <summary>Replaces an expression with a part of it, in which other replacements still apply.</summary>
internal sealed record PartReplacement(SyntaxNode Whole, SyntaxNode Part) : Replacement(Whole.SyntaxTree, Whole.Span);

/// <summary>Replaces an intrinsic with its equivalent.</summary>
/// <param name="Replaced">The call, or the <c>!</c> or cast around it if the equivalent takes that in.</param>
internal sealed record IntrinsicReplacement(
    IInvocationOperation Call, Instruction Instruction, PortableEquivalent Equivalent, SyntaxNode Replaced)
    : Replacement(Replaced.SyntaxTree, Replaced.Span)
{
    /// <summary>Whether the intrinsic stays for the CPUs that have it, with the equivalent behind it.</summary>
    public bool KeepsIntrinsic { get; init; }

    /// <summary>Whether it goes into a method of its own, so that each argument runs once and in order.</summary>
    public bool NeedsMethod { get; init; }

    public override string TemplateText => Equivalent.Text;
}

/// <summary>Points the name of a helper at its copy.</summary>
internal sealed record HelperRename(SyntaxToken Name, HelperCopy Copy) : Replacement(Name.SyntaxTree!, Name.Span);

/// <summary>Gives a local of a copied kernel a name of its own, where the original's is in scope.</summary>
internal sealed record LocalRename(SyntaxToken Name, ILocalSymbol Local) : Replacement(Name.SyntaxTree!, Name.Span);
