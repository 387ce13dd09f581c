namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Plans the port of a kernel and its helpers: in place, or as a copy beside the original.</summary>
internal sealed class KernelPlanner
{
    private readonly Kernel _kernel;
    private readonly PortWidth _width;
    private readonly RuleContext _context;
    private readonly IntrinsicPorter _porter;
    private readonly GuardWidening _widening;
    private readonly PortPlan _plan = new();
    private readonly Dictionary<KernelPart, HelperCopy> _copies = [];
    private readonly HashSet<KernelPart> _portedInPlace = [];
    private readonly HashSet<KernelPart> _mustStay;

    public KernelPlanner(Kernel kernel, PortWidth width, RuleContext context)
    {
        (_kernel, _width, _context) = (kernel, width, context);
        _porter = new IntrinsicPorter(kernel.Isa, width, context);
        _widening = new GuardWidening(_plan, kernel.Isa, NeedsLittleEndian());
        _mustStay = [.. kernel.Parts.Where(MustStay)];
    }

    /// <summary>Whether some of the present code is faster or wider than its port, or is generated.</summary>
    public bool MustKeepOriginal => _mustStay.Count > 0;

    /// <summary>The parts that the added path has its own version of.</summary>
    public IEnumerable<KernelPart> CopiedParts => _copies.Keys.Prepend(_kernel.Own);

    private Guard Guard => _kernel.Guard;

    /// <summary>Adds a path only where the original has to stay, and an <c>else if</c> can hold the copy.</summary>
    /// <remarks>Elsewhere each slower equivalent goes behind its own intrinsic, which reads better.</remarks>
    public PortPlan PortInPlaceOrAddPath()
    {
        bool fitsElseIf = Guard is { RunsWhenTrue: true, Decision: IConditionalOperation };
        return MustKeepOriginal && fitsElseIf && new AddedPath(_kernel).Obstacle() is null ? AddPath() : PortInPlace();
    }

    public PortPlan PortInPlace()
    {
        PortInPlace(_kernel.Own);
        return _plan;
    }

    public PortPlan AddPath()
    {
        var path = new AddedPath(_kernel);
        if (path.Obstacle() is { } obstacle)
        {
            _plan.Refuse(obstacle);
            return _plan;
        }

        _plan.AddedPath = path;
        _plan.InCopies.AddRange(path.RenamedLocals());
        Port(_kernel.Own, _plan.InCopies);
        _plan.CopiedExtensionCalls.UnionWith(
            from call in CopiedParts.SelectMany(part => part.Operations).OfType<IInvocationOperation>()
            where call.TargetMethod.IsExtensionMethod && call.Arguments[0].Value.Type.IsVector()
            select call.TargetMethod.Name);
        return _plan;
    }

    /// <summary>A prefetch stays for the CPUs that have it, unless skipping it would skip a side effect.</summary>
    private static Replacement? GuardPrefetch(IInvocationOperation call)
    {
        if (!call.IsPrefetch() || !call.Arguments.All(Operands.IsPure))
        {
            return null;
        }

        return call.Syntax is InvocationExpressionSyntax
        {
            Expression: MemberAccessExpressionSyntax method,
            Parent: ExpressionStatementSyntax { Parent: BlockSyntax },
        }
            ? new TextReplacement(method.SyntaxTree, method.Span, $"if ({method.Expression}.IsSupported) {method}")
            : null;
    }

    private bool NeedsLittleEndian()
    {
        if (Guard.Regions.ElementAtOrDefault(1) is { } guarded && ByteOrder.IsTestedAt(guarded, _kernel.Isa))
        {
            return false;
        }

        return _kernel.Parts.Exists(part =>
            ByteOrder.MattersIn(part.Function) || Equivalents(part).Any(equivalent => equivalent.AssumesLittleEndian));
    }

    private IEnumerable<PortableEquivalent> Equivalents(KernelPart part) =>
        part.Intrinsics.Select(_porter.EquivalentOf).OfType<PortableEquivalent>();

    private bool MustStay(KernelPart part) =>
        IsOwnedByGenerator(part) || IsNarrowed(part) || Equivalents(part).Any(equivalent => equivalent.IsSlower);

    private bool IsOwnedByGenerator(KernelPart part) =>
        part != _kernel.Own && part.NeedsChanges && GeneratedCode.Holds(part.Function, _context);

    private bool IsNarrowed(KernelPart part) =>
        _width == PortWidth.Narrowed
        && part.Function is IMethodBodyOperation or ILocalFunctionOperation
        && part.Operations.Exists(operation => operation.Type.HoldsWideVector() || Vectors.IsWideCount(operation));

    private void PortInPlace(KernelPart part)
    {
        if (!_portedInPlace.Add(part))
        {
            return;
        }

        if (IsOwnedByGenerator(part))
        {
            _plan.Refuse($"'{part.Symbol?.Name}' is generated code");
        }

        Port(part, _plan.InPlace);
    }

    private void Port(KernelPart part, List<Replacement> replacements)
    {
        Operations.GuardStack();
        bool isCopy = replacements == _plan.InCopies;
        var porter = isCopy || _width != PortWidth.Narrowed ? _porter : new(_kernel.Isa, PortWidth.Unchanged, _context);
        foreach (var call in part.Intrinsics)
        {
            if (GuardPrefetch(call) is { } guarded)
            {
                replacements.Add(guarded);
            }
            else
            {
                porter.Port(call, _plan, replacements);
            }
        }

        if (part.Tests.Exists(test => IntrinsicPorter.RuntimeAt(test.Syntax, _context) == 0))
        {
            _plan.Refuse($"{GuardWidening.Accelerated} needs .NET 7");
        }

        _widening.Widen(part.Tests, replacements);
        foreach (var (use, callee) in part.Calls)
        {
            if (isCopy && RedirectToCopy(use, callee) is { } redirection)
            {
                replacements.Add(redirection);
            }
            else
            {
                PortInPlace(callee);
            }
        }
    }

    /// <summary>Null if both paths can share the helper, or if it cannot be copied.</summary>
    private HelperRename? RedirectToCopy(IOperation use, KernelPart callee)
    {
        var named = (use.Syntax as InvocationExpressionSyntax)?.Expression ?? use.Syntax;
        if (((named as MemberAccessExpressionSyntax)?.Name ?? named) is not SimpleNameSyntax name)
        {
            return null;
        }

        return _mustStay.Overlaps(callee.WithCallees()) && CopyOf(callee) is { } copy
            ? new(name.Identifier, copy)
            : null;
    }

    private HelperCopy? CopyOf(KernelPart part)
    {
        if (_copies.TryGetValue(part, out var known))
        {
            return known;
        }

        if (HelperCopy.Of(part, Guard, _width, _context) is not { } copy)
        {
            return null;
        }

        // A local function inside the kernel or inside a copied helper is copied along with it.
        var copiedCode = _copies.Values.Select(other => other.Declaration).Append(Guard.Branch?.Syntax);
        if (!copiedCode.Any(code => code?.Contains(copy.Declaration) == true))
        {
            _plan.Helpers.Add(copy);
        }

        _copies[part] = copy;
        _plan.InCopies.Add(new HelperRename(copy.Identifier, copy));
        KeepOutOfPublicApi(copy, part);
        Port(part, _plan.InCopies);
        return copy;
    }

    private void KeepOutOfPublicApi(HelperCopy copy, KernelPart part)
    {
        var modifiers = (copy.Declaration as MethodDeclarationSyntax)?.Modifiers
            .Where(modifier => SyntaxFacts.IsAccessibilityModifier(modifier.Kind()))
            .ToList();
        if (modifiers is not { Count: > 0 } || !Functions.IsExported(copy.Method))
        {
            return;
        }

        bool isUsedOnlyByOwnType = _kernel.Parts
            .Where(caller => caller.Calls.Exists(call => call.Callee == part))
            .All(caller => copy.Method.ContainingType.IsSameAs(caller.Symbol?.ContainingType));
        var span = TextSpan.FromBounds(modifiers[0].SpanStart, modifiers.Last().Span.End);
        string access = isUsedOnlyByOwnType ? "private" : "internal";
        _plan.InCopies.Add(new TextReplacement(copy.Declaration.SyntaxTree, span, access));
    }
}
