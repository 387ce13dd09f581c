namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Decides whether the parts of a text may be evaluated later than they are.</summary>
internal static class PartOrder
{
    /// <summary>Whether nothing can tell if the parts are evaluated after <paramref name="code"/>, or not at all when that leaves.</summary>
    public static bool MayFollow(List<TextPart> parts, IReadOnlyList<IOperation> code)
    {
        var moving = parts.FindAll(part => part.Kind is not (PartKind.Literal or PartKind.NewLine));
        if (moving.Count == 0 || code.Count == 0)
        {
            return true;
        }

        var (own, other) = (EffectsOf(moving), Effects.Of(code));
        return (own.IsHarmless || other.IsHarmless) && other.Changing(own) is null && own.Changing(other) is null
            && !(other.UnknownCode.Count > 0 && moving.Exists(part => part.DependsOnCulture));
    }

    /// <summary>What <paramref name="statement"/> evaluates before <paramref name="result"/>, or null unless it always evaluates that, and once.</summary>
    public static List<IOperation>? Before(IOperation result, IOperation statement)
    {
        var earlier = new List<IOperation>();
        for (var inner = result; inner != statement; inner = inner.Parent!)
        {
            var outer = inner.Parent!;
            if (!AlwaysEvaluates(outer) || inner.Syntax.Parent is CheckedExpressionSyntax or ParenthesizedExpressionSyntax or InterpolationSyntax)
            {
                return null;
            }

            if (!(outer is ISimpleAssignmentOperation { Target: var target } && target != inner && NeedsNoEvaluation(target)))
            {
                earlier.AddRange(outer.ChildOperations.TakeWhile(sibling => sibling != inner));
            }
        }

        return earlier;
    }

    private static bool NeedsNoEvaluation(IOperation target) =>
        target.Variable() is { } variable
            ? !Places.IsReference(variable)
            : target is IMemberReferenceOperation { Instance: null or IInstanceReferenceOperation }
                and (IFieldReferenceOperation or IPropertyReferenceOperation { Property: { IsIndexer: false, RefKind: RefKind.None } });

    private static bool AlwaysEvaluates(IOperation operation) => operation switch
    {
        IInvocationOperation call => !call.TargetMethod.IsConditional && !call.TargetMethod.IsPartialDefinition,
        IBinaryOperation binary => binary.OperatorKind is BinaryOperatorKind.Add,
        _ => operation is IReturnOperation or IThrowOperation or IExpressionStatementOperation or IAssignmentOperation and not ICoalesceAssignmentOperation
            or IArgumentOperation or IConversionOperation or IObjectCreationOperation or IPropertyReferenceOperation or IAwaitOperation or ITupleOperation
            or IVariableInitializerOperation or IVariableDeclaratorOperation or IVariableDeclarationOperation or IVariableDeclarationGroupOperation,
    };

    private static Effects EffectsOf(List<TextPart> parts)
    {
        var effects = Effects.Of(parts.SelectMany(part => part.Value is { } value ? [value] : part.Arguments.CastArray<IOperation>().ToArray()));

        // Formatting an object runs its code. An interpolated string binds differently from target to target, so all count it as such.
        effects.UnknownCode.AddRange(parts.Where(part => part.Kind is not (PartKind.String or PartKind.Value)).Select(part => part.Value ?? part.Arguments[0]));
        return effects;
    }
}
