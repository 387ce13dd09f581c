using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Works out what a condition says about the machine, through the fields, properties, methods and locals that wrap a test.</summary>
internal sealed class MachineTests(MachineModel model, SourceIndex source)
{
    private const int DeepestWrapper = 6;

    private readonly ConcurrentDictionary<(ISymbol Member, bool Widened, int Depth), Outcome> _members = new();

    private Outcome Unknown { get; } = new(model.All, model.All);

    /// <summary>The operands of a condition that are not themselves made with <c>!</c>, <c>&amp;&amp;</c> or <c>||</c>.</summary>
    public static IEnumerable<IOperation> Leaves(IOperation condition)
    {
        var pending = new Stack<IOperation>();
        for (pending.Push(condition); pending.Count > 0;)
        {
            var test = pending.Pop();
            if (Conditions.Unwrap(test) is var (operand, _))
            {
                pending.Push(operand);
            }
            else if (AsChain(test) is { } chain)
            {
                pending.Push(chain.RightOperand);
                pending.Push(chain.LeftOperand);
            }
            else
            {
                yield return test;
            }
        }
    }

    [MethodImpl(Operations.Hot)]
    public static IBinaryOperation? AsChain(IOperation? test) =>
        test is IBinaryOperation
        {
            OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr or BinaryOperatorKind.And or BinaryOperatorKind.Or,
            OperatorMethod: null,
            Type.SpecialType: SpecialType.System_Boolean,
        } chain ? chain : null;

    /// <summary>Whether this is <c>&lt;</c> or one of its kin, which say nothing about the machine.</summary>
    public static bool IsOrdering(IOperation test) =>
        test is IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan or BinaryOperatorKind.LessThanOrEqual or BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual };

    public static bool IsConjunction(IBinaryOperation chain) => chain.OperatorKind is BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.And;

    /// <summary>The variable, property or parameterless method that a leaf reads, or null.</summary>
    public static ISymbol? Wrapper(IOperation leaf) => leaf switch
    {
        ILocalReferenceOperation local => local.Local,
        IParameterReferenceOperation parameter => parameter.Parameter,
        IFieldReferenceOperation field => field.Field,
        IPropertyReferenceOperation { Arguments.IsEmpty: true, Property: { IsVirtual: false, IsAbstract: false } property } => property,
        IInvocationOperation { Arguments.IsEmpty: true, IsVirtual: false } call => call.TargetMethod,
        _ => null,
    };

    /// <summary>The machines for which an <c>IsSupported</c> or <c>IsHardwareAccelerated</c> is true, or null for other code.</summary>
    public Machines? Direct(IOperation leaf) => (leaf as IPropertyReferenceOperation)?.Property switch
    {
        { Name: "IsSupported", ContainingType: var set } when MachineModel.IsInstructionSet(set) => model.Having(set),
        { Name: "IsHardwareAccelerated", ContainingType: var vector } when vector.IsFramework() => model.Accelerating(vector.Name),
        _ => null,
    };

    /// <param name="widened">Whether to read each test for one architecture as <c>Vector128.IsHardwareAccelerated</c>.</param>
    public Outcome Evaluate(IOperation test, bool widened = false) => Evaluate(test, widened, depth: 0);

    /// <summary>The one expression that a wrapper stands for, or null if it has none or several.</summary>
    public IOperation? OnlyValue(IOperation leaf) =>
        Wrapper(leaf) is { } wrapper and not IParameterSymbol && Values(wrapper, leaf) is { Count: 1 } values && !IsSetElsewhere(wrapper)
        && values[0] is { } value && (value.Parent is IVariableInitializerOperation || !Conditions.At(value).Any())
            ? value
            : null;

    private Outcome Evaluate(IOperation test, bool widened, int depth)
    {
        Operations.GuardStack();
        Outcome Of(IOperation operand) => Evaluate(operand, widened, depth);

        if (test.ConstantValue.Value is bool constant)
        {
            return Exactly(constant ? model.All : Machines.None);
        }

        if (IsOrdering(test))
        {
            return Unknown;
        }

        if (Conditions.Unwrap(test) is var (operand, negates))
        {
            return negates ? !Of(operand) : Of(operand);
        }

        if (AsChain(test) is { } chain)
        {
            return IsConjunction(chain) ? Of(chain.LeftOperand).And(Of(chain.RightOperand)) : Of(chain.LeftOperand).Or(Of(chain.RightOperand));
        }

        if (Direct(test) is { } machines)
        {
            return Exactly(widened && !model.LeftOutBy(machines).IsEmpty ? model.Accelerating("Vector128") : machines);
        }

        return test.Type?.SpecialType != SpecialType.System_Boolean ? Unknown : ProcessTest(test) ?? Unwrapped(test, widened, depth);
    }

    private Outcome Exactly(Machines machines) => new(machines, model.All - machines);

    /// <summary>Tests of the pointer size and of the process's architecture.</summary>
    private Outcome? ProcessTest(IOperation test)
    {
        if (test is IPropertyReferenceOperation bits && bits.Property.Is("System.Environment", "Is64BitProcess"))
        {
            return Exactly(model.Bits64);
        }

        if (test is not IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } comparison)
        {
            return null;
        }

        bool isPointerSize = comparison.LeftOperand is IPropertyReferenceOperation { Property: { Name: "Size", ContainingType.SpecialType: SpecialType.System_IntPtr or SpecialType.System_UIntPtr } }
            or ISizeOfOperation { TypeOperand.SpecialType: SpecialType.System_IntPtr or SpecialType.System_UIntPtr };
        var equal = (comparison.LeftOperand, comparison.RightOperand) switch
        {
            (_, var size) when isPointerSize && size.IntegerConstant() is 4 or 8 => Exactly(size.IntegerConstant() == 8 ? model.Bits64 : model.All - model.Bits64),
            (IPropertyReferenceOperation { Property.Name: "ProcessArchitecture" }, IFieldReferenceOperation { Field.Name: "X64" or "Arm64" } named) =>
                Exactly(model.Having(named.Field.Name == "X64" ? "X86.Sse2" : "Arm.AdvSimd") & model.Bits64),
            _ => null,
        };
        return equal is null || comparison.OperatorKind == BinaryOperatorKind.Equals ? equal : !equal;
    }

    private Outcome Unwrapped(IOperation leaf, bool widened, int depth)
    {
        if (depth == DeepestWrapper || Wrapper(leaf) is not { } wrapper)
        {
            return Unknown;
        }

        if (wrapper.DeclaringSyntaxReferences.IsEmpty)
        {
            // Another library's wrapper cannot be read. One that is named after an instruction set is taken at its word.
            return !wrapper.IsFramework() && model.SetNameIn(wrapper.Name) is { } name
                ? new(model.Having($"X86.{name}") | model.Having($"Arm.{name}"), model.All)
                : Unknown;
        }

        Outcome Compute()
        {
            var values = Values(wrapper, leaf);
            var outcome = values.Count == 0 ? Unknown : values.Select(value => value is null ? Unknown : OfValue(value, widened, depth + 1)).Aggregate((a, b) => a.Either(b));
            return !outcome.DependsOnMachine ? Unknown : IsSetElsewhere(wrapper) ? outcome with { WhenFalse = model.All } : outcome;
        }

        return _members.GetOrAdd((wrapper, widened, depth), _ => Compute());
    }

    /// <summary>A value that a getter returns counts only for the machines that get to that <c>return</c>.</summary>
    private Outcome OfValue(IOperation value, bool widened, int depth)
    {
        var outcome = Evaluate(value, widened, depth);
        var here = (value.Parent is IReturnOperation ? Conditions.At(value) : [])
            .Aggregate(model.All, (machines, fact) => machines & (Evaluate(fact.Test, widened, depth) is var test && fact.Holds ? test.WhenTrue : test.WhenFalse));
        return new(outcome.WhenTrue & here, outcome.WhenFalse & here);
    }

    /// <summary>A switch that other assemblies, such as the tests, may turn off.</summary>
    private static bool IsSetElsewhere(ISymbol wrapper) =>
        wrapper is IFieldSymbol { IsReadOnly: false, DeclaredAccessibility: not Accessibility.Private } or IPropertySymbol { SetMethod.DeclaredAccessibility: not Accessibility.Private };

    /// <summary>All that a wrapper may return, with null for a value that is not known.</summary>
    private List<IOperation?> Values(ISymbol wrapper, IOperation leaf)
    {
        if (wrapper is ILocalSymbol local)
        {
            var declarator = local.DeclaringSyntaxReferences[0].GetSyntax() as VariableDeclaratorSyntax;
            var first = declarator?.Initializer is { } initializer ? leaf.SemanticModel!.GetOperation(initializer.Value) : null;
            return declarator is null || local.IsRef ? [] : [.. new[] { first }.OfType<IOperation>(), .. Body.Of(leaf).Writes(local).Select(AssignedValue)];
        }

        if (wrapper is IParameterSymbol parameter)
        {
            return parameter.ContainingSymbol is IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.LocalFunction, IsVirtual: false, IsOverride: false, DeclaredAccessibility: not Accessibility.Public } method
                && !SourceIndex.IsExported(method) && (Guards.MentionsIntrinsics(leaf.Syntax.SyntaxTree) || leaf.Root().Syntax.DescendantTokens().Any(token => model.IsSetName(token.ValueText)))
                && Body.Of(leaf).IsNeverReassigned(parameter)
                ? [.. source.UsesOf(method, leaf).Select(use => (use as IInvocationOperation)?.Arguments.For(parameter.Ordinal))]
                : [];
        }

        var code = source.CodeOf(wrapper, leaf);
        if (code is not (null or ISymbolInitializerOperation))
        {
            return code.Syntax.Span.Length > 1000 ? [] : [.. code.Descendants().OfType<IReturnOperation>().Select(exit => exit.ReturnedValue)];
        }

        // Searching the project for writes is worth it only if the variable starts as a test or is set by a constructor.
        var start = (code as ISymbolInitializerOperation)?.Value;
        bool isFixed = wrapper is IFieldSymbol { IsReadOnly: true } or IPropertySymbol { SetMethod: null };
        return wrapper is IMethodSymbol || (start is null ? !isFixed && !wrapper.IsStatic : start.ConstantValue.HasValue && !wrapper.IsStatic)
            ? []
            : [.. new[] { start }.OfType<IOperation>(), .. source.WritesOf(wrapper, leaf).Select(AssignedValue)];
    }

    private static IOperation? AssignedValue(IOperation write) => (write.Parent as ISimpleAssignmentOperation)?.Value;
}
