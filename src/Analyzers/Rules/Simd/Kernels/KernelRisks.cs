namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The reasons, other than its instructions, why a kernel may not be let run on new machines.</summary>
internal static class KernelRisks
{
    public static string? Find(Kernel kernel) =>
        kernel.IsCutShort
            ? "it calls too many methods to follow"
            : kernel.Parts.Select(part => HiddenCode(part, kernel) ?? OtherTest(part, kernel)).Concat(kernel.Operations.Select(operation => FloatHazard(operation, kernel) ?? UnknownCall(operation, kernel)))
                .FirstOrDefault(risk => risk is not null) ?? ChangedOutcome(kernel) ?? GuardedState(kernel);

    private static string? HiddenCode(KernelPart part, Kernel kernel)
    {
        if (!part.Function.Syntax.ContainsDirectives)
        {
            return null;
        }

        var guards = kernel.Site.Guards;
        var regions = part == kernel.Own ? kernel.Site.Guarded.ToList() : [part.Function];
        var span = TextSpan.FromBounds(regions.Min(region => region.Syntax.SpanStart), regions.Max(region => region.Syntax.Span.End));
        var scope = part.Function.Syntax;
        span = part == kernel.Own && kernel.Site.Rest.Any() ? TextSpan.FromBounds(span.Start, GuardSite.HeadOf(kernel.Site.Decision).Syntax.Parent!.Span.End) : span;
        var owner = SourceIndex.SymbolOf(part.Function)?.ContainingType;
        bool IsPlatformCode(string word) =>
            guards.Model.SetNameIn(word) is not null || word is "Vector256" or "Vector512"
            || owner?.GetMembers(word).OfType<IMethodSymbol>().Any(method => guards.Source.CodeOf(method, part.Function) is { } code && VectorWork.IsIn([code], guards.Source)) == true;

        return scope.DescendantTrivia(span, node => node.ContainsDirectives)
            .Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia) && span.Contains(trivia.Span))
            .SelectMany(trivia => SyntaxFactory.ParseTokens(trivia.ToString()))
            .FirstOrDefault(token => token.IsKind(SyntaxKind.IdentifierToken) && IsPlatformCode(token.ValueText)) is { RawKind: not 0 } hidden
            ? $"code under an inactive #if uses '{hidden.ValueText}'"
            : null;
    }

    /// <summary>A test that has no vector code of its own stands for the guard: it skips the scalar loop, say, or picks a block size.</summary>
    private static string? OtherTest(KernelPart part, Kernel kernel)
    {
        var (site, guards) = (kernel.Site, kernel.Site.Guards);
        var before = guards.Within(part.Function);
        foreach (var test in before.Tests.Where(test => SourceIndex.FunctionOf(test) == part.Function && !test.IsWithin(site.Condition) && part.Preview!.At(test).Overlaps(site.Target)))
        {
            bool isWidened = part.Tests.Contains(test);
            var outcome = guards.Tests.Evaluate(test);
            if (!isWidened && (outcome == guards.Tests.Evaluate(test, widened: true) || part != kernel.Own || !before.At(test).Overlaps(site.Target)))
            {
                continue;
            }

            var user = GuardSite.WholeCondition(test).Parent;
            bool isHarmless = user is IVariableInitializerOperation or IInterpolationOperation
                || (GuardSite.Around(test, guards) is { } other
                    ? VectorWork.IsIn(other.Guarded, guards.Source) || VectorWork.IsOnlyHints(other)
                    : user is IConditionalOperation shared && VectorWork.IsIn([shared.WhenTrue], guards.Source))
                || (isWidened && (user is IArgumentOperation { Parent: IInvocationOperation { TargetMethod.Name: "Assert" } } || (user is IConditionalOperation check && Throws(check.WhenTrue))));
            if (!isHarmless)
            {
                return $"{GuardSite.WholeCondition(test).Quote()} also depends on which path runs";
            }
        }

        return null;
    }

    private static bool Throws(IOperation branch) => branch.Statements().LastOrDefault() is IThrowOperation;

    private static string? FloatHazard(IOperation operation, Kernel kernel)
    {
        if (operation is IInvocationOperation { TargetMethod: var method } && Lane.WidthOf(method.ContainingType) > 0)
        {
            bool isFloat = method.Parameters.Any(parameter => Lane.Of(parameter.Type)?.IsFloat == true);
            return method.Name switch
            {
                _ when method.Name.EndsWith("Native", StringComparison.Ordinal) || method.Name.EndsWith("Estimate", StringComparison.Ordinal) => Hazards.Native,
                "FusedMultiplyAdd" => Hazards.Fused,
                "Sum" or "Dot" when isFloat => Hazards.Reduction,
                "Min" or "Max" or "Clamp" when isFloat => Hazards.MinMax,
                "ConvertToInt32" or "ConvertToInt64" or "ConvertToUInt32" or "ConvertToUInt64" => Hazards.Conversion,
                _ => null,
            };
        }

        // Lanes that are added up, or a vector that carries a running total from one block to the next.
        static bool IsFloatVector(ITypeSymbol? type) => Lane.WidthOf(type) > 0 && Lane.Of(type)?.IsFloat == true;
        bool IsCarried(IAssignmentOperation assignment) =>
            assignment.Target.Variable() is not ILocalSymbol local
                ? assignment.Target is IParameterReferenceOperation or IFieldReferenceOperation
                : assignment.Nearest(OperationKind.Loop) is ILoopOperation loop ? !loop.Body.Syntax.Span.Contains(local.Locations[0].SourceSpan) && IsReadFirst(local, loop)
                : assignment.Root() == kernel.Site.Decision.Root() && local.Locations[0].SourceSpan.End < kernel.Site.Condition.Syntax.SpanStart;
        return operation switch
        {
            IBinaryOperation or ICompoundAssignmentOperation when operation.Type.IsFloatingPoint() && operation.HasBelow(part => IsFloatVector(part.Type)) => Hazards.Reduction,
            IAssignmentOperation assignment when IsFloatVector(assignment.Target.Type) && IsCarried(assignment)
                && (assignment is ICompoundAssignmentOperation || assignment.IsInLoop() || assignment.Value.HasBelow(part => Expressions.AreSame(part, assignment.Target))) => Hazards.Reduction,
            _ => null,
        };
    }

    /// <summary>Whether a pass of a loop may read what the pass before it left in a local.</summary>
    private static bool IsReadFirst(ILocalSymbol local, ILoopOperation loop)
    {
        var uses = Body.Of(loop).References(local).Where(use => loop.Syntax.Span.Contains(use.Syntax.Span)).ToList();
        return uses[0].Parent is not ISimpleAssignmentOperation first || first.Target != uses[0] || first.Parent?.Parent != loop.Body || uses.Skip(1).Any(use => use.IsWithin(first));
    }

    /// <summary>Code that cannot be read may rely on the guard, unless the fallback calls it too.</summary>
    private static string? UnknownCall(IOperation operation, Kernel kernel)
    {
        if (operation is IFunctionPointerInvocationOperation or IDynamicInvocationOperation)
        {
            return $"{operation.Quote()} may need the instruction set";
        }

        return operation is IInvocationOperation call && IsNewAndUnknown(call, kernel) ? $"{call.Quote()} may need the instruction set" : null;
    }

    private static bool IsNewAndUnknown(IInvocationOperation call, Kernel kernel)
    {
        var (method, site) = (call.TargetMethod, kernel.Site);
        bool isUnknown = method.MethodKind == MethodKind.DelegateInvoke ? call.Instance is not ILocalReferenceOperation
            : !method.IsFramework() && (call.IsVirtual || method.IsAbstract || site.Guards.Source.CodeOf(method, call) is null);
        return isUnknown && !Kernel.OperationsOf(kernel.Own.Function).Any(other =>
            other is IInvocationOperation same && same.TargetMethod.IsSameAs(method) && (method.MethodKind != MethodKind.DelegateInvoke || Expressions.AreSame(same.Instance, call.Instance))
            && site.Guards.Within(other).At(other).Overlaps(site.Target));
    }

    private static string? ChangedOutcome(Kernel kernel)
    {
        var site = kernel.Site;
        static bool IsAboutPlatform(IThrowOperation thrown) => thrown.Exception?.WithoutImplicitConversions().Type?.Name == "PlatformNotSupportedException";
        var fallback = site.Fallback?.Statements().LastOrDefault()?.WithoutImplicitConversions();

        // Returning zero, false or null alone says "nothing done", and leaves the work to the caller.
        bool isAnswer = fallback is IReturnOperation { ReturnedValue: { ConstantValue: { HasValue: true, Value: not (null or false) } } value } && value.IntegerConstant() != 0
            && site.Fallback.Statements().Length == 1;
        if ((isAnswer || (fallback is IThrowOperation refusal && !IsAboutPlatform(refusal))) && site.Guards.Tests.Evaluate(site.Condition).IsDecided)
        {
            return $"callers may expect {fallback!.Quote()}";
        }

        // A throw that the richest machine of the guard's own architecture never met.
        var home = site.Guards.Model.LeftOutBy(site.Target);
        return kernel.Operations.FirstOrDefault(operation => operation is IThrowOperation && !site.Guards.Within(operation).At(operation).Overlaps(home)) is { } thrown
            ? $"{site.TargetName} would get to {thrown.Quote()}"
            : null;
    }

    /// <summary>A field or a vector that the kernel shares with code under another guard, which would not run with it.</summary>
    private static string? GuardedState(Kernel kernel)
    {
        var (site, guards) = (kernel.Site, kernel.Site.Guards);
        HashSet<SyntaxNode>? inside = null;
        bool IsInside(IOperation part) => (inside ??= new(kernel.Operations.Select(operation => operation.Syntax))).Contains(part.Syntax);
        bool IsShut(IOperation use) =>
            !IsInside(use) && guards.Within(use).At(use) is { IsEmpty: false } reaching && !reaching.Overlaps(site.Target)
            && !use.Ancestors().Any(outer => IsInside(outer) || outer == GuardSite.HeadOf(site.Decision));
        bool IsChosen(IOperation write) => write.Parent is IAssignmentOperation { Value: IConditionalOperation choice } && GuardSite.Of(choice, guards) is not null;

        var seen = new HashSet<ISymbol>(SymbolEqualityComparer.Default);
        foreach (var operation in kernel.Operations)
        {
            bool isShared = operation switch
            {
                ILocalReferenceOperation { Local: var local } when (Lane.WidthOf(local.Type) > 0 || local.Type.IsReferenceType) && seen.Add(local) =>
                    Body.Of(operation).Writes(local).Count > 0 && Body.Of(operation).References(local).Any(IsShut),
                IFieldReferenceOperation or IPropertyReferenceOperation when operation is IMemberReferenceOperation { Member: { DeclaringSyntaxReferences.IsEmpty: false } member } && seen.Add(member) =>
                    guards.Source.WritesOf(member, operation).Any(use => (IsChosen(use) || IsShut(use))
                        && (Lane.WidthOf(use.Type) > 0 || use.Type!.IsReferenceType || SourceIndex.SymbolOf(use.Root()) is IMethodSymbol { Name: ".ctor" or ".cctor" })),
                _ => false,
            };
            if (isShared)
            {
                return $"{operation.Quote()} is shared with code under another guard";
            }
        }

        return null;
    }
}
