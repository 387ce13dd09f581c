namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Plans the port of a kernel and its helpers: in place, or as a copy behind the original.</summary>
internal sealed class KernelPlanner(Kernel kernel, RuleContext context, bool narrows)
{
    private static readonly char[] TrimmedChars = { '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' };

    private readonly Dictionary<KernelPart, HelperCopy> _copies = [];
    private readonly HashSet<KernelPart> _inPlace = [];
    private readonly HashSet<KernelPart> _judged = [], _staying = [];
    private readonly Instructions _instructions = new(kernel.Site.Guards.Source);

    public PortPlan Plan { get; } = new();

    /// <summary>The parts that the added path has its own version of.</summary>
    public IEnumerable<KernelPart> Copied => _copies.Keys.Prepend(kernel.Own);

    private GuardSite Site => kernel.Site;

    /// <summary>Whether the present code has to stay: because it is faster or wider, or because a generator would write it again.</summary>
    public bool MustStay => Reachable(kernel.Own).Any(MustItselfStay);

    public void PortInPlace() => PortInPlace(kernel.Own);

    public void AddPath()
    {
        Plan.Copied = kernel;
        Port(kernel.Own, Plan.InCopies);
    }

    private static HashSet<KernelPart> Reachable(KernelPart start)
    {
        HashSet<KernelPart> parts = [];
        var pending = new Stack<KernelPart>();
        for (pending.Push(start); pending.Count > 0;)
        {
            var part = pending.Pop();
            foreach (var call in parts.Add(part) ? part.Calls : [])
            {
                pending.Push(call.Callee);
            }
        }

        return parts;
    }

    private static bool HasChanges(KernelPart part) => part.Intrinsics.Count + part.Tests.Count > 0;

    private bool MustItselfStay(KernelPart part)
    {
        if (_judged.Add(part) && ((HasChanges(part) && IsGenerated(part))
            || (narrows && part.Function is IMethodBodyOperation or ILocalFunctionOperation && part.Operations.Exists(operation => WideTypes.IsIn(operation.Type) || WideTypes.IsCount(operation)))
            || part.Intrinsics.Exists(new Porter(new PortPlan(), Site.Guards, context, shared: _instructions).Keeps)))
        {
            _staying.Add(part);
        }

        return _staying.Contains(part);
    }

    private bool IsGenerated(KernelPart part) => part != kernel.Own && GeneratedCode.Holds(part.Function, context);

    private void PortInPlace(KernelPart part)
    {
        if (_inPlace.Add(part))
        {
            if (HasChanges(part) && IsGenerated(part))
            {
                Plan.Refuse($"'{SourceIndex.SymbolOf(part.Function)?.Name}' is generated code");
            }

            Port(part, Plan.InPlace);
        }
    }

    private void Port(KernelPart part, List<Swap> swaps)
    {
        Operations.GuardStack();
        bool inPlace = swaps == Plan.InPlace;
        var porter = new Porter(Plan, Site.Guards, context, narrows && !inPlace, _instructions);
        swaps.AddRange(part.Intrinsics.Select(call => GuardOfHint(call) ?? porter.Port(call, inPlace)).OfType<Swap>());
        if (HasChanges(part) && Porter.RuntimeAt(part == kernel.Own ? Site.Condition.Syntax : part.Function.Syntax, context) == 0 && (part == kernel.Own || part.Tests.Count > 0))
        {
            Plan.Refuse($"{GuardWidening.Accelerated} needs .NET 7");
        }

        new GuardWidening(Plan, Site.Guards).Widen(part.Tests, swaps);
        foreach (var (use, callee) in part.Calls)
        {
            if (!inPlace && NameIn(use) is { } name && Reachable(callee).Any(MustItselfStay) && CopyOf(callee) is { } copy)
            {
                swaps.Add(new HelperSwap(name.Identifier, copy));
            }
            else
            {
                PortInPlace(callee);
            }
        }
    }

    private static Swap? GuardOfHint(IInvocationOperation call) =>
        Instructions.IsHint(call) && call.Syntax is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax method, Parent: ExpressionStatementSyntax { Parent: BlockSyntax } }
            ? new TextSwap(method.SyntaxTree, method.Span, $"if ({method.Expression}.IsSupported) {method}") { IsVerbatim = true }
            : null;

    private static SimpleNameSyntax? NameIn(IOperation use) =>
        ((use.Syntax as InvocationExpressionSyntax)?.Expression ?? use.Syntax) switch
        {
            MemberAccessExpressionSyntax access => access.Name,
            var other => other as SimpleNameSyntax,
        };

    private HelperCopy? CopyOf(KernelPart part)
    {
        if (_copies.TryGetValue(part, out var known))
        {
            return known;
        }

        var declaration = part.Function.Syntax;
        var owner = SourceIndex.SymbolOf(kernel.Own.Function)?.ContainingType;
        if (declaration is not (MethodDeclarationSyntax or LocalFunctionStatementSyntax) || !Directives.AreWholeIn(declaration, declaration.Span)
            || SourceIndex.SymbolOf(part.Function) is not IMethodSymbol { IsVirtual: false, IsOverride: false, PartialDefinitionPart: null } method)
        {
            return null;
        }

        // A local function inside the kernel or inside a copied helper is copied along with it.
        bool travels = declaration is LocalFunctionStatementSyntax
            && (Site.Branch?.Syntax.Contains(declaration) == true || _copies.Values.Any(copy => copy.Declaration.Contains(declaration)));
        var after = !IsGenerated(part) ? declaration : method.ContainingType.IsSameAs(owner) ? Site.Decision.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>() : null;
        if (after is null)
        {
            return null;
        }

        var helper = _copies[part] = new HelperCopy(method, declaration, after, PortableName(method.Name));
        Plan.InCopies.Add(new HelperSwap((declaration as MethodDeclarationSyntax)?.Identifier ?? ((LocalFunctionStatementSyntax)declaration).Identifier, helper));
        if (!travels)
        {
            Plan.Helpers.Add(helper);
        }

        // The copy adds nothing to the public API.
        var access = (declaration as MethodDeclarationSyntax)?.Modifiers.Where(modifier => SyntaxFacts.IsAccessibilityModifier(modifier.Kind())).ToList();
        if (access is { Count: > 0 } && SourceIndex.IsExported(method))
        {
            bool isPrivate = kernel.Parts.Where(caller => caller.Calls.Any(call => call.Callee == part)).All(caller => method.ContainingType.IsSameAs(SourceIndex.SymbolOf(caller.Function)?.ContainingType));
            Plan.InCopies.Add(new TextSwap(declaration.SyntaxTree, TextSpan.FromBounds(access[0].SpanStart, access[access.Count - 1].Span.End), isPrivate ? "private" : "internal"));
        }

        Port(part, Plan.InCopies);
        return helper;
    }

    /// <summary><c>MixSse41</c> becomes <c>MixVector128</c>, and <c>mix_avx2</c> becomes <c>mix_vector128</c>.</summary>
    private string PortableName(string name)
    {
        string? old = new[] { Site.Guards.Model.SetNameIn(name), "Vector256", "Vector512", "Avx512", "Neon", "256", "512" }
            .Where(word => word is not null && name.IndexOf(word, StringComparison.OrdinalIgnoreCase) is var at and >= 0 && (at == 0 || !char.IsLower(name[at]) || !char.IsLetter(name[at - 1])))
            .FirstOrDefault(word => narrows || !char.IsDigit(word![0]));
        if (old is null)
        {
            return name + "Vector128";
        }

        int start = name.IndexOf(old, StringComparison.OrdinalIgnoreCase);
        string word = char.IsDigit(old[0]) ? "128" : char.IsLower(name[start]) ? "vector128" : "Vector128";
        return name.Substring(0, start) + word + name.Substring(start + old.Length).TrimStart(TrimmedChars);
    }
}
