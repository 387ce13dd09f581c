namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// The statement beside a scan that gives its result if there is no hit, such as <c>return -1;</c> after it or
/// <c>bool found = false;</c> before it. If the call gives the same for a miss, it replaces that statement too.
/// </summary>
internal static class MissResult
{
    /// <summary>The <c>return</c> or the declarator, or null.</summary>
    /// <param name="position">What the call returns after so many iterations, if it returns -1 for a miss.</param>
    public static IOperation? Of(Scan scan, Func<AffineExpression, AffineExpression>? position = null)
    {
        if (scan.MovesCursor || scan.FlagTest is not null || ValueOfMiss(scan, position) is not { } miss)
        {
            return null;
        }

        var loop = scan.Loop.Loop;
        if (scan.Result!.Parent is not ISimpleAssignmentOperation store)
        {
            var after = Surroundings.ReturnAfter(loop);
            return miss.Equals(after?.ReturnedValue!.ConstantValue.Value) ? after : null;
        }

        var before = Surroundings.ConstantBefore(loop, store.Target);
        if (before is null || !miss.Equals(before.Initializer!.Value.ConstantValue.Value))
        {
            return null;
        }

        // The call becomes the variable's first value, so it must not read the variable.
        var operands = scan.Hits.Select(hit => hit.Test).Concat(scan.Loop.Header).ToList();
        return Body.Of(before).References(before.Symbol).Any(use => operands.Exists(use.IsWithin)) ? null : before;
    }

    /// <summary>What the call gives for a miss, if for a hit it gives just what the exit does.</summary>
    private static object? ValueOfMiss(Scan scan, Func<AffineExpression, AffineExpression>? position)
    {
        if (scan.Result is { ConstantValue.Value: bool hit })
        {
            return !hit;
        }

        if (scan is not { Result.Type.SpecialType: SpecialType.System_Int32, ElementUses.Length: 0 }
            || position is null)
        {
            return null;
        }

        var iterations = AffineExpression.Of(new SymbolicValue(scan.Loop.Loop.Operation));
        return position(iterations).Expanded().IsSameAs(scan.ValueAtHit(scan.Result, iterations)?.Expanded())
            ? -1
            : null;
    }
}
