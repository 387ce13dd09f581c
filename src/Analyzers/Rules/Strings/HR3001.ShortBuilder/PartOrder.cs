namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Decides whether the parts of a text may be evaluated later than they are.</summary>
internal static class PartOrder
{
    /// <summary>
    /// What runs after the statement <paramref name="from"/> and before <paramref name="to"/>. Null unless
    /// <paramref name="to"/> is sure to run once with a statement that follows in the same list.
    /// </summary>
    public static List<IOperation>? CodeBetween(IOperation from, IOperation to)
    {
        var statement = to.Ancestors().Prepend(to).FirstOrDefault(outer => outer.Parent == from.Parent);
        if (statement is null || Paths.StatementList(from.Parent) is not { } statements)
        {
            return null;
        }

        int first = Paths.IndexOf(statements, from) + 1;
        int count = Paths.IndexOf(statements, statement) - first;
        return count <= Conditions.LookBack && EvaluatedBefore(to, statement) is { } earlier
            ? [.. statements.Skip(first).Take(count), .. earlier]
            : null;
    }

    /// <summary>Whether nothing can tell if the parts run after the code, or not at all when that leaves.</summary>
    public static bool MayFollow(List<TextPart> parts, List<IOperation> code)
    {
        // The variable of `out var x` or `is string x` might leave its scope.
        if (parts.Exists(part => part.Syntax.DescendantNodes().Any(node => node is SingleVariableDesignationSyntax)))
        {
            return false;
        }

        var moving = parts.FindAll(part => part.Kind is not (PartKind.Literal or PartKind.NewLine));
        if (moving.Count == 0 || code.Count == 0)
        {
            return true;
        }

        // An exception from one would skip what the other does.
        var (own, other) = (EffectsOf(moving), Effects.Of(code));
        if (!own.IsHarmless && !other.IsHarmless)
        {
            return false;
        }

        // Unknown code may set another culture.
        if (other.UnknownCode.Count > 0 && moving.Exists(part => part.DependsOnCulture))
        {
            return false;
        }

        return other.Changing(own) is null && own.Changing(other) is null;
    }

    private static List<IOperation>? EvaluatedBefore(IOperation result, IOperation statement)
    {
        var earlier = new List<IOperation>();
        for (var inner = result; inner != statement; inner = inner.Parent!)
        {
            var outer = inner.Parent!;
            if (!(inner.RunsWithParent() || outer is IThrowOperation) || ChangesMeaning(inner.Syntax.Parent))
            {
                return null;
            }

            earlier.AddRange(outer.ChildOperations.TakeWhile(sibling => sibling != inner).Where(NeedsEvaluation));
        }

        return earlier;
    }

    /// <summary>Overflow checks change in <c>checked((…))</c>, and a handler may skip a hole of a string.</summary>
    private static bool ChangesMeaning(SyntaxNode? around) =>
        around is CheckedExpressionSyntax or ParenthesizedExpressionSyntax or InterpolationSyntax;

    /// <summary>False for the <c>x</c> of <c>x = …</c>, which is not read, and is written only afterwards.</summary>
    private static bool NeedsEvaluation(IOperation operand)
    {
        if (operand.Parent is not ISimpleAssignmentOperation)
        {
            return true;
        }

        return operand switch
        {
            ILocalReferenceOperation or IParameterReferenceOperation => Places.IsReference(operand.Variable()!),
            IMemberReferenceOperation { Instance: not (null or IInstanceReferenceOperation) } => true,
            IPropertyReferenceOperation { Property: var property } =>
                property.IsIndexer || property.RefKind != RefKind.None,
            _ => operand is not IFieldReferenceOperation,
        };
    }

    private static Effects EffectsOf(List<TextPart> parts)
    {
        var effects = Effects.Of(parts.SelectMany(part => part.Operands));

        // Formatting an object runs its code, which the operands do not show.
        var formatted = parts.Where(part => part.Kind is not (PartKind.String or PartKind.Value));
        return effects with { UnknownCode = [.. effects.UnknownCode, .. formatted.Select(part => part.Operands[0])] };
    }
}
