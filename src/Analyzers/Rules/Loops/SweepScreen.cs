using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Tells most loops that no call and no vector can take over by their shape, before any effect is worked out or any bound proved.</summary>
internal static class SweepScreen
{
    private enum Value
    {
        /// <summary>Nothing is known of it.</summary>
        Other,

        /// <summary>It is computed from the loop's counter.</summary>
        Position,

        /// <summary>An element at such a position.</summary>
        Item,

        /// <summary>No sweep has it.</summary>
        Barred,
    }

    public static bool RulesOut(LoopBody body)
    {
        ISymbol? counter = null;
        foreach (var step in body.Steps)
        {
            if (IsBarredStep(step))
            {
                return true;
            }

            counter = (step as IIncrementOrDecrementOperation)?.Target.Variable() ?? counter;
        }

        return body.Parts.Exists(part => Read(part, counter) == Value.Barred);
    }

    private static bool IsBarredStep(IOperation step) => step switch
    {
        ICompoundAssignmentOperation update => update.OperatorMethod is not null || !(update.Type.IsWhole() || Element.Of(update.Target) is { IsInGrid: false }),
        ISimpleAssignmentOperation store => Element.Of(store.Target) is { } target
            ? target.IsInGrid || (store.Value is IBinaryOperation { OperatorMethod: not null } sum && Element.Of(sum.LeftOperand) is not null)
            : !store.Type.IsWhole() && Element.Of(store.Value) is null,
        _ => false,
    };

    [MethodImpl(Operations.Hot)]
    private static Value Read(IOperation part, ISymbol? counter)
    {
        var kind = part.Kind;
        if (kind is OperationKind.LocalReference or OperationKind.ParameterReference)
        {
            return counter.IsSameAs(part.Variable()) ? Value.Position : Value.Other;
        }

        Operations.GuardStack();
        if (part.ConstantValue.HasValue || part.IsFunction())
        {
            return Value.Other;
        }

        var most = Value.Other;
        foreach (var child in part.ChildOperations)
        {
            var value = Read(child, counter);
            if (value == Value.Barred)
            {
                return value;
            }

            most = value > most ? value : most;
        }

        return Combine(part, kind, most);
    }

    /// <param name="most">The highest value among the operands.</param>
    private static Value Combine(IOperation part, OperationKind kind, Value most) => kind switch
    {
        OperationKind.Binary when most == Value.Position => ((IBinaryOperation)part).OperatorKind switch
        {
            BinaryOperatorKind.Add or BinaryOperatorKind.Subtract => most,
            _ => part.Type?.SpecialType == SpecialType.System_Boolean ? Value.Other : Value.Barred,
        },
        OperationKind.Argument or OperationKind.Increment or OperationKind.Decrement => most,
        OperationKind.ArrayElementReference or OperationKind.PropertyReference or OperationKind.FieldReference when most == Value.Item => Value.Barred,
        OperationKind.ArrayElementReference when most == Value.Position => ((IArrayElementReferenceOperation)part).Indices.Length == 1 ? Value.Item : Value.Barred,
        OperationKind.PropertyReference when ((IPropertyReferenceOperation)part).Property is { IsIndexer: true } indexer =>
            !indexer.IsFramework() ? Value.Barred : most == Value.Position ? Value.Item : Value.Other,
        OperationKind.Invocation when !((IInvocationOperation)part).TargetMethod.IsFramework() => Value.Barred,
        OperationKind.ObjectCreation when most != Value.Other => Value.Barred,
        _ => Value.Other,
    };
}
