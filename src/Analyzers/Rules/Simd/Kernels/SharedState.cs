namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Finds a variable that a kernel shares with code under another guard, such as a table that a constructor fills only
/// on x86. That code would not run with the kernel.
/// </summary>
internal sealed class SharedState(Kernel kernel)
{
    private readonly HashSet<SyntaxNode> _inKernel = [.. kernel.Operations.Select(operation => operation.Syntax)];

    public static string? Risk(Kernel kernel) =>
        kernel.Operations
            .GroupBy(VariableOf, SymbolEqualityComparer.Default)
            .Where(uses => uses.Key is not null)
            .Select(uses => uses.First())
            .Where(new SharedState(kernel).IsShared)
            .Select(use => $"{use.Quote()} is shared with code under another guard")
            .FirstOrDefault();

    private static ISymbol? VariableOf(IOperation use) => use switch
    {
        ILocalReferenceOperation { Local: var local } when HoldsData(local.Type) => local,
        IFieldReferenceOperation { Field: { DeclaringSyntaxReferences.IsEmpty: false } field } => field,
        IPropertyReferenceOperation { Property: { DeclaringSyntaxReferences.IsEmpty: false } property } => property,
        _ => null,
    };

    /// <summary>A number, such as an index, is how the kernel and the code after it are meant to communicate.</summary>
    private static bool HoldsData(ITypeSymbol type) => type.IsVector() || type.IsReferenceType;

    private static bool IsInConstructor(IOperation write) =>
        Functions.SymbolOf(write.Root())
            is IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor };

    private bool IsShared(IOperation use)
    {
        if (use is ILocalReferenceOperation { Local: var local })
        {
            var body = Body.Of(use);
            return body.Writes(local).Count > 0 && body.References(local).Any(IsUnderOtherGuard);
        }

        return kernel.Isa.Source.WritesOf(use.Callee()!, use)
            .Where(write => HoldsData(write.Type!) || IsInConstructor(write))
            .Any(write => IsUnderOtherGuard(write) || StoresChoiceByCpu(write));
    }

    private bool StoresChoiceByCpu(IOperation write) =>
        write.Parent is IAssignmentOperation { Value: IConditionalOperation choice }
        && Guard.Of(choice, kernel.Isa) is not null;

    private bool IsUnderOtherGuard(IOperation use)
    {
        var reaching = kernel.Isa.Reaching(use);
        if (reaching.IsEmpty || reaching.Overlaps(kernel.Guard.LeftOut))
        {
            return false;
        }

        // Another branch of the guard's own chain never runs together with the kernel.
        var chain = IfChains.Head(kernel.Guard.Decision);
        return !use.Ancestors().Prepend(use).Any(outer => _inKernel.Contains(outer.Syntax) || outer == chain);
    }
}
