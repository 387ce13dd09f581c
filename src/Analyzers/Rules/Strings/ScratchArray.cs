namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ScratchArrayAnalyzer() : OperationAnalyzer(Catalog.ScratchArray, OperationKind.ArrayCreation)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => ScratchArray.Match((IArrayCreationOperation)operation, context);
}

/// <summary>A small array of a constant size, in a local that a span can replace.</summary>
/// <param name="Creation">The <c>new</c> expression, or a bare initialiser in braces.</param>
internal sealed record ScratchArray(VariableDeclarationSyntax Declaration, SyntaxNode Creation, ITypeSymbol ItemType, List<ArrayUse> Uses)
    : Finding(Creation.GetLocation(), "Use stackalloc, since this small array never leaves the method")
{
    private const int MostBytes = 1024;

    /// <summary>No more than an ordinary frame's worth, which is safe even in a recursion that the analysis cannot see.</summary>
    private const int FewBytes = 128;

    public static ScratchArray? Match(IArrayCreationOperation creation, RuleContext context)
    {
        if (creation is not { Parent: IVariableInitializerOperation, DimensionSizes.Length: 1, Type: IArrayTypeSymbol { ElementType: var element } }
            || creation.DimensionSizes[0] is not { ConstantValue.Value: int length and > 0 } || SizeOf(element) * (long)length is not (> 0 and <= MostBytes and var bytes)
            || creation.Syntax is not (ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax)
            || creation.Syntax.Parent is not EqualsValueClauseSyntax || !context.Supports(Capability.TextSpans, creation.Syntax)
            || SpanPlaces.SteadyLocal(creation) is not var (local, declaration) || !MayTakeStack(creation))
        {
            return null;
        }

        var uses = Body.Of(creation).References(local).Select(reference => ArrayUse.Of(reference, mayWrite: true, context)).ToList();
        if (uses.Contains(null) || (creation.Initializer is null && SkipsZeroing(local.ContainingSymbol)))
        {
            return null;
        }

        var (recurses, unseen) = Recursion.From(creation, context.Cancellation);
        return recurses ? null : new(declaration, creation.Syntax, element, uses!)
        {
            Doubt = unseen is not null && bytes > FewBytes
                ? $"{unseen.Quote()} may call this method again, which would take {bytes} more bytes of stack each time"
                : Body.Of(creation).References(local).Select(reference => SkippedByBadIndex(reference.Parent!)).FirstOrDefault(value => value is not null) is { } skipped
                    ? $"a bad index would throw before {skipped.Quote()} runs, and not after"
                    : null,
        };
    }

    /// <summary>The value that is stored in an element, if it matters that a span checks the index before computing it, and an array after.</summary>
    private static IOperation? SkippedByBadIndex(IOperation use)
    {
        var target = use.Ancestors().Prepend(use).First(outer => outer.Parent is not ITupleOperation);
        if (use is not IArrayElementReferenceOperation || target.Parent is not (IAssignmentOperation store and (ISimpleAssignmentOperation or IDeconstructionAssignmentOperation))
            || store.Target != target)
        {
            return null;
        }

        var effects = Effects.Of(store.Value);
        bool failsAlike = target == use && effects.IsPure && effects.Throwers.TrueForAll(thrower => Element.Of(thrower) is { } read && Nullness.IsNotNull(read.Buffer));
        return failsAlike || Element.Of(use)!.IsInRange() ? null : store.Value;
    }

    /// <summary>Stack memory comes back only when the method returns, so the code must run at most once in a call.</summary>
    private static bool MayTakeStack(IOperation creation) =>
        !creation.IsInLoop() && !Body.Of(creation).HasGoto && !creation.IsInStateMachine() && !SpanPlaces.RunsOnce(creation)
        && !creation.Ancestors().TakeWhile(outer => !outer.IsFunction()).Any(outer => outer.Syntax.Parent is CatchClauseSyntax or FinallyClauseSyntax);

    private static bool SkipsZeroing(ISymbol? symbol)
    {
        const string Attribute = "System.Runtime.CompilerServices.SkipLocalsInitAttribute";
        for (; symbol is not null; symbol = symbol.ContainingSymbol)
        {
            if (symbol.HasAttribute(Attribute) || (symbol as IMethodSymbol)?.AssociatedSymbol?.HasAttribute(Attribute) == true)
            {
                return true;
            }
        }

        return false;
    }

    private static int SizeOf(ITypeSymbol element) => ((element as INamedTypeSymbol)?.EnumUnderlyingType ?? element).SpecialType switch
    {
        SpecialType.System_Boolean or SpecialType.System_Byte or SpecialType.System_SByte => 1,
        SpecialType.System_Char or SpecialType.System_Int16 or SpecialType.System_UInt16 => 2,
        SpecialType.System_Int32 or SpecialType.System_UInt32 or SpecialType.System_Single => 4,
        SpecialType.System_Int64 or SpecialType.System_UInt64 or SpecialType.System_Double or SpecialType.System_IntPtr or SpecialType.System_UIntPtr => 8,
        SpecialType.System_Decimal => 16,
        _ => 0,
    };
}
