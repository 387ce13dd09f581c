namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Finds out whether a kernel may be other code in a configuration that this build does not show.</summary>
internal static class OtherConfigurations
{
    public static string? Risk(Kernel kernel, RuleContext context) =>
        kernel.Parts
            .Select(part => InactiveCode(part, kernel) ?? VaryingHelper(part, kernel, context))
            .FirstOrDefault(risk => risk is not null);

    /// <summary>The guard's own member is checked for every rule alike.</summary>
    private static string? VaryingHelper(KernelPart part, Kernel kernel, RuleContext context) =>
        part == kernel.Own ? null : Configurations.ReviewReason(part.Function, context);

    private static string? InactiveCode(KernelPart part, Kernel kernel)
    {
        var function = part.Function.Syntax;
        var span = part == kernel.Own ? GuardedSpan(kernel.Guard) : function.Span;
        var inactive = InactiveText(function, span, kernel.Guard);

        // In a wide kernel even a number may stand for the width.
        bool mayNeedPort = kernel.Width > 128 || inactive.SelectMany(NamesIn).Except(PortableNames(part)).Any();
        if (inactive.Count > 0 && mayNeedPort)
        {
            return "part of it is under an inactive #if";
        }

        // Elsewhere in the function, such code may test the CPU again.
        var wrappers = kernel.Isa.Within(part.Function).Tests.Select(test => Wrappers.ReadBy(test)?.Name);
        return Directives.DisabledWords(function).Intersect(wrappers.Append("IsSupported"))
            .Select(word => $"code under an inactive #if uses '{word}'")
            .FirstOrDefault();
    }

    /// <summary>The disabled text in a span that some configuration compiles together with the guard.</summary>
    private static List<SyntaxTrivia> InactiveText(SyntaxNode function, TextSpan span, Guard guard) =>
    [
        .. from text in function.DescendantTrivia(span, node => node.ContainsDirectives)
           where text.IsKind(SyntaxKind.DisabledTextTrivia) && span.Contains(text.Span)
           let condition = BuildCondition.Of(Branch.At(function.SyntaxTree, text.SpanStart))
           where condition.And(BuildCondition.At(guard.Condition.Syntax)).CanHold
           select text,
    ];

    private static IEnumerable<string> NamesIn(SyntaxTrivia text) => SyntaxFactory.ParseTokens(text.ToString())
        .Where(token => token.IsKind(SyntaxKind.IdentifierToken))
        .Select(token => token.ValueText);

    /// <summary>The variables, fields and cross-platform framework members that the active code uses.</summary>
    /// <remarks>Inactive code that names nothing else, such as a call of another overload, needs no port.</remarks>
    private static IEnumerable<string> PortableNames(KernelPart part)
    {
        var variables = part.Operations
            .Select(operation => operation.Variable() ?? (operation as IFieldReferenceOperation)?.Field)
            .OfType<ISymbol>();
        var members = part.Operations.Select(Callees.Callee).OfType<ISymbol>()
            .Where(member => member.IsFramework() && !InstructionSets.Include(member.ContainingType))
            .SelectMany(member => new[] { member, member.ContainingType });
        return variables.Concat(members).Select(symbol => symbol.Name)
            .Except(part.Intrinsics.Select(call => call.TargetMethod.Name))
            .Except(part.Calls.Select(call => (call.Callee.Symbol as IMethodSymbol)?.Name ?? ""));
    }

    /// <summary>After an early exit it runs to the end of the block, where inactive statements may follow.</summary>
    private static TextSpan GuardedSpan(Guard guard)
    {
        var last = guard.AfterExit.Any() ? IfChains.Head(guard.Decision).Syntax.Parent! : guard.Regions.Last().Syntax;
        return TextSpan.FromBounds(guard.Condition.Syntax.SpanStart, last.Span.End);
    }
}
