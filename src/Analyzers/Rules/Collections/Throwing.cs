namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Sifts out the steps that cannot throw once a lookup has run, so that the entry may be added or removed ahead of them.</summary>
internal static class Throwing
{
    public static IOperation? First(Effects effects, Entry entry, IOperation lookup) => effects.Throwers.Find(step => !IsSafe(step, entry, lookup));

    public static bool IsNotNull(IOperation value, IOperation point) => Nullness.IsNotNull(value, point) || Fields.IsAlwaysNew(value);

    private static bool IsSafe(IOperation step, Entry entry, IOperation lookup)
    {
        var evaluated = AlwaysEvaluated(entry.Key).Concat(AlwaysEvaluated(entry.Collection)).ToList();
        return evaluated.Exists(part => Expressions.AreSame(part, step))
            || (OnlyNeeds(step) is { } instance
                && (Expressions.AreSame(instance, entry.Collection)
                    || (entry.IsDictionary && Expressions.AreSame(instance, entry.Key))
                    || evaluated.Exists(part => Expressions.AreSame((part as IMemberReferenceOperation)?.Instance, instance))
                    || IsNotNull(instance, lookup)));
    }

    /// <summary>The receiver of a step that fails only if that is null.</summary>
    private static IOperation? OnlyNeeds(IOperation step) => step switch
    {
        IFieldReferenceOperation field => field.Instance,
        IPropertyReferenceOperation property when property.Property.Name is "Count" or "Length" || Members.BackingField(property) is not null => property.Instance,
        IInvocationOperation { TargetMethod.Name: "Add" or "Enqueue" or "Push" or "Append", Arguments.Length: 1 } call
            when KnownApis.IsSelfContained(call.TargetMethod.ContainingType) => call.Instance,
        _ => null,
    };

    private static IEnumerable<IOperation> AlwaysEvaluated(IOperation value)
    {
        for (var pending = new Stack<IOperation>([value]); pending.Count > 0;)
        {
            var step = pending.Pop();
            yield return step;
            foreach (var child in step.ChildOperations.Where(Calls.RunsWithParent))
            {
                pending.Push(child);
            }
        }
    }
}
