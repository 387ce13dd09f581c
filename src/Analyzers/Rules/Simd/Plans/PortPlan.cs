namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A change to one piece of code. Swaps may nest, and an outer one decides what becomes of those inside it.</summary>
internal abstract record Swap(SyntaxTree Tree, TextSpan Span);

/// <param name="Text">The new code, in which the vector classes go by their simple names.</param>
internal sealed record TextSwap(SyntaxTree Tree, TextSpan Span, string Text) : Swap(Tree, Span)
{
    /// <summary>The expression that is replaced, if the new one may need parentheses in its place.</summary>
    public SyntaxNode? Expression { get; init; }

    /// <summary>Whether the text is a name that is in scope as it is.</summary>
    public bool IsVerbatim { get; init; }

    public static TextSwap Of(SyntaxNode expression, string text) => new(expression.SyntaxTree, expression.Span, text) { Expression = expression };

    public static TextSwap Of(SyntaxToken token, string text) => new(token.SyntaxTree!, token.Span, text) { IsVerbatim = true };
}

/// <summary>Replaces an intrinsic with its form.</summary>
/// <param name="KeepsIntrinsic">Whether the intrinsic stays for the machines that have it, with the form behind it.</param>
/// <param name="Replaced">The call, or the <c>!</c> or cast around it if the form takes that in.</param>
internal sealed record PortSwap(IInvocationOperation Call, Instruction Instruction, Form Form, bool KeepsIntrinsic, SyntaxNode Replaced)
    : Swap(Replaced.SyntaxTree, Replaced.Span)
{
    /// <summary>Whether the form goes into a method of its own, so that each argument is evaluated once and in order.</summary>
    public bool NeedsMethod => KeepsIntrinsic || !Porter.FitsInPlace(Call, Form);
}

/// <summary>Points a name at a helper's copy.</summary>
internal sealed record HelperSwap(SyntaxToken Name, HelperCopy Helper) : Swap(Name.SyntaxTree!, Name.Span);

/// <summary>Gives a local of a copied kernel a name of its own, where the original's is in scope.</summary>
internal sealed record LocalSwap(SyntaxToken Name, ILocalSymbol Local) : Swap(Name.SyntaxTree!, Name.Span);

/// <summary>A method or local function of which the new path gets its own version.</summary>
/// <param name="After">The declaration that the copy follows: the original, unless a generator owns that one.</param>
internal sealed record HelperCopy(IMethodSymbol Method, SyntaxNode Declaration, SyntaxNode After, string Name);

/// <summary>Everything that a SIMD fix changes.</summary>
internal sealed class PortPlan
{
    public List<Swap> InPlace { get; } = [];

    /// <summary>How the added path and the copied helpers differ from their originals.</summary>
    public List<Swap> InCopies { get; } = [];

    public List<HelperCopy> Helpers { get; } = [];

    /// <summary>The kernel that gets a copy, if any does.</summary>
    public Kernel? Copied { get; set; }

    /// <summary>The guard behind which a copy of its kernel goes, or null if the kernel is ported in place.</summary>
    public GuardSite? AddedBehind => Copied?.Site;

    /// <summary>Tests of the old guard that the new one rules out first, so that the JIT drops the added path where the old one runs.</summary>
    public List<IOperation> Excluded => field ??= Copied is null ? [] : [.. AddedPath.TestsToExclude(Copied, this)];

    /// <summary>Why there is no rewrite, if there is none.</summary>
    public string? Obstacle { get; private set; }

    /// <summary>Why the old and the new path may give different results.</summary>
    public string? Hazard { get; set; }

    public void Refuse(string obstacle) => Obstacle ??= obstacle;
}

internal record PortFinding(Location Location, string Advice, PortPlan Plan) : Finding(Location, Advice)
{
    public static PortFinding Of(Location location, string advice, PortPlan plan, string? doubt) =>
        new(location, advice, plan) { Doubt = plan.Obstacle ?? doubt, HasRewrite = plan.Obstacle is null };
}
