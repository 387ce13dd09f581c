using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Works out what a condition says about the CPU, also through <see cref="Wrappers"/>.</summary>
/// <remarks>
/// To <i>widen</i> a test for one architecture is to replace it with <c>Vector128.IsHardwareAccelerated</c>.
/// </remarks>
internal sealed class CpuTests(CpuModel model, Wrappers wrappers)
{
    private const int DeepestWrapper = 6;

    private readonly ConcurrentDictionary<(ISymbol Wrapper, bool Widened, int Depth), CpuOutcome> _known = new();

    private CpuOutcome Unknown { get; } = new(model.All, model.All);

    /// <param name="widened">Whether to read the condition as it would be after widening.</param>
    public CpuOutcome Evaluate(IOperation test, bool widened = false) => Evaluate(test, widened, depth: 0);

    /// <summary>What a property or method says, as if a condition read it directly.</summary>
    /// <param name="user">Any operation that can see the member.</param>
    public CpuOutcome Evaluate(ISymbol member, IOperation user) => OfValues(member, user, widened: false, depth: 1);

    /// <summary>Whether widening would change the result on some CPU.</summary>
    public bool IsForOneArchitecture(IOperation test) => Evaluate(test) != Evaluate(test, widened: true);

    /// <summary>
    /// The CPUs on which an <c>IsSupported</c> or <c>IsHardwareAccelerated</c> is true, or else null.
    /// </summary>
    public CpuSet? FrameworkTest(IOperation leaf) => (leaf as IPropertyReferenceOperation)?.Property switch
    {
        { Name: "IsSupported", ContainingType: var set } when InstructionSets.Include(set) => model.Having(set),
        { Name: "IsHardwareAccelerated", ContainingType: var vector } when vector.IsFramework() =>
            model.Accelerating(vector.Name),
        _ => null,
    };

    private static bool IsPointerSize(IOperation value)
    {
        var type = value switch
        {
            IPropertyReferenceOperation { Property: { Name: "Size" } size } => size.ContainingType,
            ISizeOfOperation size => size.TypeOperand,
            _ => null,
        };
        return type?.SpecialType is SpecialType.System_IntPtr or SpecialType.System_UIntPtr;
    }

    private CpuOutcome Evaluate(IOperation test, bool widened, int depth)
    {
        Operations.GuardStack();
        if (test.ConstantValue.Value is bool constant)
        {
            return TrueOn(constant ? model.All : CpuSet.None);
        }

        if (Conditions.Unwrap(test) is { } negation)
        {
            var operand = Evaluate(negation.Operand, widened, depth);
            return negation.Negates ? !operand : operand;
        }

        if (BooleanChains.AsChain(test) is { } chain)
        {
            var left = Evaluate(chain.LeftOperand, widened, depth);
            var right = Evaluate(chain.RightOperand, widened, depth);
            return BooleanChains.IsConjunction(chain) ? left.And(right) : left.Or(right);
        }

        if (FrameworkTest(test) is { } cpus)
        {
            return TrueOn(widened && model.AreOneArchitecture(cpus) ? model.WithVector128 : cpus);
        }

        if (test.Type?.SpecialType != SpecialType.System_Boolean)
        {
            return Unknown;
        }

        return ProcessTest(test) ?? OfWrapper(test, widened, depth);
    }

    private CpuOutcome TrueOn(CpuSet cpus) => new(cpus, model.All - cpus);

    /// <summary>Tests of the pointer size and of the process's architecture.</summary>
    private CpuOutcome? ProcessTest(IOperation test) => test switch
    {
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals } equals when WhereEqual(equals) is { } cpus =>
            TrueOn(cpus),
        IBinaryOperation { OperatorKind: BinaryOperatorKind.NotEquals } differs when WhereEqual(differs) is { } cpus =>
            !TrueOn(cpus),
        _ when test.Callee().Is("System.Environment", "Is64BitProcess") => TrueOn(model.In64BitProcess),
        _ => null,
    };

    private CpuSet? WhereEqual(IBinaryOperation comparison)
    {
        if (IsPointerSize(comparison.LeftOperand))
        {
            return comparison.RightOperand.IntegerConstant() switch
            {
                8 => model.In64BitProcess,
                4 => model.All - model.In64BitProcess,
                _ => null,
            };
        }

        var property = comparison.LeftOperand.Callee();
        if (!property.Is("System.Runtime.InteropServices.RuntimeInformation", "ProcessArchitecture"))
        {
            return null;
        }

        return (comparison.RightOperand as IFieldReferenceOperation)?.Field.Name switch
        {
            "X64" => model.Having("X86.Sse2") & model.In64BitProcess,
            "Arm64" => model.Having("Arm.AdvSimd") & model.In64BitProcess,
            _ => null,
        };
    }

    private CpuOutcome OfWrapper(IOperation leaf, bool widened, int depth)
    {
        if (depth == DeepestWrapper || Wrappers.ReadBy(leaf) is not { } wrapper || wrapper.IsFramework())
        {
            return Unknown;
        }

        // Another library's wrapper cannot be read. One that is named after an instruction set is taken at its word.
        if (wrapper.DeclaringSyntaxReferences.IsEmpty)
        {
            return model.SetNameIn(wrapper.Name) is { } set
                ? new(model.Having($"X86.{set}") | model.Having($"Arm.{set}"), model.All)
                : Unknown;
        }

        return _known.GetOrAdd((wrapper, widened, depth), _ => OfValues(wrapper, leaf, widened, depth + 1));
    }

    private CpuOutcome OfValues(ISymbol wrapper, IOperation leaf, bool widened, int depth)
    {
        var outcome = wrappers.Values(wrapper, leaf)
            .Select(value => value is null ? Unknown : OfValue(value, widened, depth))
            .DefaultIfEmpty(Unknown)
            .Aggregate((first, second) => first.Either(second));
        if (!outcome.DependsOnCpu)
        {
            return Unknown;
        }

        return Wrappers.MayBeTurnedOff(wrapper) ? outcome with { WhenFalse = model.All } : outcome;
    }

    /// <summary>A value that a getter returns counts only for the CPUs that get to that <c>return</c>.</summary>
    private CpuOutcome OfValue(IOperation value, bool widened, int depth)
    {
        var outcome = Evaluate(value, widened, depth);
        foreach (var fact in value.Parent is IReturnOperation ? Conditions.At(value) : [])
        {
            outcome = outcome.On(Evaluate(fact.Test, widened, depth).When(fact.Holds));
        }

        return outcome;
    }
}
