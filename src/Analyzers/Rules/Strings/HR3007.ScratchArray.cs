namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ScratchArrayAnalyzer() : OperationAnalyzer(Metadata, OperationKind.ArrayCreation)
{
    public static readonly RuleMetadata Metadata = new("HR3007", "Put a small scratch array on the stack")
    {
        Message = "Use stackalloc, since this small array never leaves the method",
        Description = "An array that lives only inside one call can take its memory from the stack, "
            + "with no work for the allocator or the collector.",
        Level = RuleLevel.Suggestion,
    };

    private const int MostBytes = 1024;

    /// <summary>The size of a span variable. So little is no more than any change to a method may add.</summary>
    private const int NegligibleBytes = 16;

    /// <summary>A smaller array gains too little to be worth a reviewer's search for recursion.</summary>
    private const int FewestBytesForReview = 256;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var creation = (IArrayCreationOperation)operation;
        if (PrimitiveSizes.Of(creation) is not (> 0 and <= MostBytes and long bytes)
            || RetypableLocal.InitializedBy(creation) is not { } local)
        {
            return null;
        }

        if (!MayBecomeStackAlloc(creation, context) || MemberHome.RunsOnce(creation))
        {
            return null;
        }

        // Unlike an array, the memory may then hold whatever was on the stack.
        if (creation.Initializer is null && MaySkipZeroing(local.Symbol, context))
        {
            return null;
        }

        var uses = local.References.Select(reference => ArrayUse.Of(reference, mayWrite: true, context)).ToList();
        if (uses.Contains(null) || Reentry.Of(creation, context) is not { IsCertain: false } reentry)
        {
            return null;
        }

        string? unknownCall = bytes > NegligibleBytes ? reentry.UnknownCall : null;
        if (unknownCall is not null && bytes < FewestBytesForReview)
        {
            return null;
        }

        var itemType = ((IArrayTypeSymbol)creation.Type!).ElementType;
        return new ScratchArray(local.Declaration, creation.Syntax, itemType, uses!)
        {
            ReviewReason = unknownCall is not null
                ? $"{unknownCall} may call this method again, which would take {bytes} more bytes of stack each time"
                : BoundsChecks.ReviewReason(local.References, bytes),
        };
    }

    /// <summary>Before C# 8, <c>stackalloc</c> must be the whole initialiser.</summary>
    private static bool MayBecomeStackAlloc(IOperation creation, RuleContext context) =>
        creation.Syntax is { Parent: EqualsValueClauseSyntax }
            and (ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax)
        && context.Supports(Capability.TextSpans, creation.Syntax)
        && StackMemory.IsAllowedAt(creation)
        && StackMemory.RunsOncePerCall(creation);

    /// <summary>Whether <c>[SkipLocalsInit]</c> applies to the local, in this configuration or in another.</summary>
    private static bool MaySkipZeroing(ISymbol local, RuleContext context)
    {
        const string Attribute = "System.Runtime.CompilerServices.SkipLocalsInitAttribute";
        for (var outer = local.ContainingSymbol; outer is not null; outer = outer.ContainingSymbol)
        {
            var property = (outer as IMethodSymbol)?.AssociatedSymbol;
            if (outer.HasAttribute(Attribute) || property?.HasAttribute(Attribute) == true)
            {
                return true;
            }
        }

        var hidden = context.Project.HiddenCode;
        return hidden.Mentions("SkipLocalsInit") || hidden.Mentions("SkipLocalsInitAttribute");
    }
}

/// <summary>A small array of a constant size, in a local that a span can replace.</summary>
/// <param name="Creation">The <c>new</c> expression, or a bare initialiser in braces.</param>
internal sealed record ScratchArray(
    VariableDeclarationSyntax Declaration, SyntaxNode Creation, ITypeSymbol ItemType, List<ArrayUse> Uses)
    : Finding(Creation.GetLocation());
