namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Finds a <see cref="Kernel"/> by comparing which CPUs reach each operation before and after widening.
/// </summary>
internal sealed class KernelSearch(Guard guard)
{
    private const int MostHelpers = 100;

    private readonly IsaAnalysis _isa = guard.Isa;
    private readonly KernelPart _own = new(guard.Function, guard.Isa.Within(guard.Decision));
    private readonly Dictionary<SyntaxNode, KernelPart> _helpers = [];
    private bool _isCutShort;

    public Kernel Run()
    {
        Explore(_own);
        return new(guard, [_own, .. _helpers.Values], _isCutShort);
    }

    /// <summary>The member whose code an operation runs.</summary>
    private static ISymbol? MemberRunBy(IOperation operation) => operation switch
    {
        IPropertyReferenceOperation { Parent: ISimpleAssignmentOperation store } use when store.Target == use =>
            use.Property.SetMethod,
        IFieldReferenceOperation { Field.IsConst: true } => null,
        _ => operation.Callee(),
    };

    private void Explore(KernelPart part)
    {
        Operations.GuardStack();
        var before = _isa.Within(part.Function);
        var tests = before.Tests.FindAll(test => Functions.Around(test) == part.Function && MustWiden(test, part));
        var after = tests.Count == 0 ? before : new IsaReachability(part.Function.Root(), _isa, tests);
        CpuSet Gained(IOperation operation) =>
            part == _own ? after.At(operation) - before.At(operation) : after.At(operation) & part.Entering;

        var reached = Functions.OperationsOf(part.Function).Where(operation => !Gained(operation).IsEmpty).ToList();
        part.Widened = after;
        part.Tests = tests.FindAll(test => !Gained(test).IsEmpty || test.IsWithin(guard.Condition));
        part.Operations = reached.FindAll(operation => Gained(operation).Overlaps(guard.LeftOut));
        part.Intrinsics = [.. reached.OfType<IInvocationOperation>().Where(call => WouldThrow(call, Gained(call)))];

        // A wrapper of a test is widened where it is read, and is no helper.
        var calls = new List<(IOperation, KernelPart)>();
        foreach (var use in reached.Except(before.Tests))
        {
            if (Follow(use, Gained(use)) is { } callee)
            {
                calls.Add((use, callee));
            }
        }

        part.Calls = calls;
    }

    private bool WouldThrow(IInvocationOperation call, CpuSet cpus) =>
        call.IsIntrinsic() && !cpus.IsWithin(_isa.Model.Having(call.TargetMethod.ContainingType));

    /// <summary>The part for the project's own code that an operation runs, explored for these CPUs too.</summary>
    private KernelPart? Follow(IOperation use, CpuSet cpus)
    {
        var code = MemberRunBy(use) is { } member ? _isa.Source.CodeOf(member, use) : null;
        if (code is null || code.Syntax == _own.Function.Syntax)
        {
            return null;
        }

        if (!_helpers.TryGetValue(code.Syntax, out var helper))
        {
            _isCutShort |= _helpers.Count == MostHelpers;
            if (_isCutShort)
            {
                return null;
            }

            _helpers[code.Syntax] = helper = new KernelPart(code, _isa.Within(code));
        }

        if (!cpus.IsWithin(helper.Entering))
        {
            helper.Entering |= cpus;
            Explore(helper);
        }

        return helper;
    }

    /// <summary>Whether a test is part of the guard, or repeats it.</summary>
    private bool MustWiden(IOperation test, KernelPart part)
    {
        if (!_isa.Tests.IsForOneArchitecture(test))
        {
            return false;
        }

        if (test.IsWithin(guard.Condition))
        {
            return true;
        }

        // A test repeats the guard if no CPU that gets to it through the guard can fail it.
        var reaching = part == _own ? _isa.Reaching(test) : _isa.Reaching(test) & guard.Admitted;
        var outcome = _isa.Tests.Evaluate(test);
        var passing = outcome.When(_isa.Model.AreOneArchitecture(outcome.WhenTrue));
        if (reaching.IsEmpty || !reaching.IsWithin(passing & guard.Admitted))
        {
            return false;
        }

        // It may stay if the CPUs that fail it lose nothing.
        return Guard.Around(test, _isa) is not { } inner
            || !(Fallbacks.HaveVectorPath(inner, mostBits: 128) || VectorWork.OnlyPrefetches(inner));
    }
}
