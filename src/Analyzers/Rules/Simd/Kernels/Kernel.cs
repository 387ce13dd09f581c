using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Simd;

/// <summary>What one function contributes to a kernel.</summary>
internal sealed class KernelPart(IOperation function)
{
    public IOperation Function => function;

    /// <summary>The machines that would newly enter it.</summary>
    public Machines Fresh { get; set; } = Machines.None;

    /// <summary>The flow through it once its guards are widened.</summary>
    public Reach? Preview { get; set; }

    /// <summary>The operations that the other architecture would newly run.</summary>
    public List<IOperation> Operations { get; } = [];

    /// <summary>The intrinsics that a machine without them would newly get to.</summary>
    public List<IInvocationOperation> Intrinsics { get; } = [];

    /// <summary>The tests of the machine that have to be widened: the guard, and those that repeat it.</summary>
    public List<IOperation> Tests { get; } = [];

    public List<KernelCall> Calls { get; set; } = [];
}

internal sealed record KernelCall(IOperation Use, KernelPart Callee);

/// <summary>All that new machines would run if a guard became <c>Vector128.IsHardwareAccelerated</c>, in its own function and in helpers.</summary>
internal sealed class Kernel
{
    private const int MostParts = 100;

    private static readonly ConditionalWeakTable<Guards, OperationCache<StrongBox<Kernel?>>> Lone = new();

    private readonly Dictionary<SyntaxNode, KernelPart> _helpers = [];
    private readonly Guards _guards;

    public Kernel(GuardSite site)
    {
        Site = site;
        _guards = site.Guards;
        Own = new KernelPart(SourceIndex.FunctionOf(site.Decision)) { Fresh = _guards.Model.All };
        Explore(Own);
        Parts = [Own, .. _helpers.Values];
        Parts.ForEach(part => Operations.AddRange(part.Operations));
        foreach (var operation in Operations)
        {
            int work = VectorWork.WidthOf(operation);
            HasWork |= work > 0;
            Width = Math.Max(Width, Math.Max(work, Lane.WidthOf(operation.Type)));
        }
    }

    public GuardSite Site { get; }

    public KernelPart Own { get; }

    public List<KernelPart> Parts { get; }

    public List<IOperation> Operations { get; } = [];

    /// <summary>The widest vector in it, or <see cref="VectorWork.Scalar"/>.</summary>
    public int Width { get; }

    public bool HasWork { get; }

    /// <summary>Whether it calls too many methods to follow.</summary>
    public bool IsCutShort { get; private set; }

    /// <summary>The kernel of a guard that has no 128-bit path behind it, or null. Two rules ask, so it is worked out once.</summary>
    public static Kernel? WithoutAlternative(GuardSite site)
    {
        var known = Lone.GetOrCreateValue(site.Guards);
        return (known.Find(site.Decision) ?? known.Add(site.Decision, new(VectorWork.HasAlternative(site, 128) ? null : new Kernel(site)))).Value;
    }

    /// <summary>The operations of a function, without those of its local functions.</summary>
    [MethodImpl(Analysis.Operations.Hot)]
    public static List<IOperation> OperationsOf(IOperation function)
    {
        var (found, pending) = (new List<IOperation>(), new Stack<IOperation>());
        for (pending.Push(function); pending.Count > 0;)
        {
            var operation = pending.Pop();
            found.Add(operation);
            foreach (var child in operation.ChildOperations.Reverse())
            {
                if (child.Kind != OperationKind.LocalFunction)
                {
                    pending.Push(child);
                }
            }
        }

        return found;
    }

    /// <summary>The member whose code an operation runs.</summary>
    public static ISymbol? CalleeOf(IOperation operation) => operation.Kind switch
    {
        OperationKind.Invocation => ((IInvocationOperation)operation).TargetMethod,
        OperationKind.ObjectCreation => ((IObjectCreationOperation)operation).Constructor,
        OperationKind.PropertyReference when operation.Parent is ISimpleAssignmentOperation assignment && assignment.Target == operation => ((IPropertyReferenceOperation)operation).Property.SetMethod,
        OperationKind.PropertyReference or OperationKind.FieldReference or OperationKind.MethodReference or OperationKind.EventReference =>
            ((IMemberReferenceOperation)operation).Member is var member and not IFieldSymbol { IsConst: true } ? member : null,
        OperationKind.Binary => ((IBinaryOperation)operation).OperatorMethod,
        OperationKind.Unary => ((IUnaryOperation)operation).OperatorMethod,
        OperationKind.CompoundAssignment => ((ICompoundAssignmentOperation)operation).OperatorMethod,
        OperationKind.Conversion => ((IConversionOperation)operation).OperatorMethod,
        _ => null,
    };

    private void Explore(KernelPart part)
    {
        Analysis.Operations.GuardStack();
        var before = _guards.Within(part.Function);
        var tests = before.Tests.FindAll(test => SourceIndex.FunctionOf(test) == part.Function && MustWiden(test, part, before));
        var after = part.Preview = tests.Count == 0 ? before : new Reach(part.Function.Root(), _guards, tests);
        var (lastNow, lastEarlier, gain) = (Machines.None, Machines.None, Machines.None);
        Machines Gained(IOperation operation)
        {
            // Neighbours mostly share their sets, and so the result.
            var (now, earlier) = (after.At(operation), part == Own ? before.At(operation) : part.Fresh);
            if (!ReferenceEquals(now, lastNow) || !ReferenceEquals(earlier, lastEarlier))
            {
                (lastNow, lastEarlier, gain) = (now, earlier, part == Own ? now - earlier : now & earlier);
            }

            return gain;
        }

        part.Operations.Clear();
        part.Intrinsics.Clear();
        part.Tests.Clear();
        part.Tests.AddRange(tests.Where(test => !Gained(test).IsEmpty || (part == Own && test.IsWithin(Site.Condition))));
        var calls = new List<Lead>();
        foreach (var operation in OperationsOf(part.Function))
        {
            if (Gained(operation) is not { IsEmpty: false } gained)
            {
                continue;
            }

            if (gained.Overlaps(Site.Target))
            {
                part.Operations.Add(operation);
            }

            if (Instructions.IsIntrinsic(operation) && operation is IInvocationOperation call)
            {
                if (!gained.IsWithin(_guards.Model.Having(call.TargetMethod.ContainingType)))
                {
                    part.Intrinsics.Add(call);
                }
            }
            else if (CalleeOf(operation) is { } callee && !before.Tests.Contains(operation) && _guards.Source.CodeOf(callee, operation) is { } code && code.Syntax != Own.Function.Syntax)
            {
                calls.Add(new(operation, code, gained));
            }
        }

        part.Calls = [.. calls.Select(call => Follow(call.Code, call.Gained) is { } callee ? new KernelCall(call.Use, callee) : null).OfType<KernelCall>()];
    }

    private KernelPart? Follow(IOperation code, Machines gained)
    {
        if (!_helpers.TryGetValue(code.Syntax, out var helper))
        {
            IsCutShort |= _helpers.Count == MostParts;
            if (IsCutShort)
            {
                return null;
            }

            _helpers[code.Syntax] = helper = new KernelPart(code);
        }

        if (!gained.IsWithin(helper.Fresh))
        {
            helper.Fresh |= gained;
            Explore(helper);
        }

        return helper;
    }

    /// <summary>The guard's own tests, and tests under it that could not fail so far and have no vector path for when they do.</summary>
    private bool MustWiden(IOperation test, KernelPart part, Reach before)
    {
        var outcome = _guards.Tests.Evaluate(test);
        if (outcome == _guards.Tests.Evaluate(test, widened: true))
        {
            return false;
        }

        if (part == Own && test.IsWithin(Site.Condition))
        {
            return true;
        }

        var reaching = part == Own ? before.At(test) : before.At(test) & Site.Taking;
        var passing = _guards.Model.LeftOutBy(outcome.WhenTrue).IsEmpty ? outcome.WhenFalse : outcome.WhenTrue;
        return !reaching.IsEmpty && reaching.IsWithin(passing & Site.Taking) && (GuardSite.Around(test, _guards) is not { } inner || !(VectorWork.HasAlternative(inner, 128) || VectorWork.IsOnlyHints(inner)));
    }

    /// <summary>A use of the project's own code that is still to be followed.</summary>
    private sealed record Lead(IOperation Use, IOperation Code, Machines Gained);
}
