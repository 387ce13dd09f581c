namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>
/// An HMAC copies its key and rejects null when it is created, and SHA-3 may be missing from the platform. After the
/// fix that happens in the call, once the input has been evaluated. This tells whether a program could notice.
/// </summary>
internal static class DelayedCreation
{
    public static bool IsUnobservable(OneShotHash found)
    {
        if (found.Hasher.MayBeUnsupported && !AllStepsBeforeCall(found, ChangesNothing))
        {
            return false;
        }

        if (found.Hasher.Key is not { } key)
        {
            return true;
        }

        var call = found.Calls[0];
        if (found.Calls.Count > 1 || !CanMove(key, call))
        {
            return false;
        }

        // The key is still evaluated first, and only its null check and its copy come later.
        bool keepsOrder = found.Local is null || CodeMotion.IsImmediate(found.Local, call.Operation);
        if (keepsOrder && IsNewArray(key))
        {
            return true;
        }

        if (!keepsOrder && !ChangesNothing(key))
        {
            return false;
        }

        // If both the key and a step that now comes before it can fail, they have to fail alike.
        bool keyMayFail = !Nullness.IsNotNull(key) || (!keepsOrder && Effects.Of(key).MayThrow);
        bool keyFailsOnlyForNull = keepsOrder || ThrowsOnlyForNull(key);
        return AllStepsBeforeCall(found, step => ChangesNothing(step) && FailsAlike(step));

        bool FailsAlike(IOperation step) =>
            !keyMayFail || !Effects.Of(step).MayThrow || (keyFailsOnlyForNull && ThrowsOnlyForNull(step));
    }

    /// <summary>Whether the key can be written as the first argument of the call.</summary>
    private static bool CanMove(IOperation key, HashCall call)
    {
        // An operand with no type of its own would pick the overload for spans, which takes null for empty.
        if (key is IConversionOperation { IsImplicit: true } || call.Source.Syntax is CollectionExpressionSyntax)
        {
            return false;
        }

        // A variable would change its scope, and older C# limits what an interpolation may hold.
        return !key.Syntax.DescendantNodes().OfType<VariableDesignationSyntax>().Any()
            && call.Syntax.FirstAncestorOrSelf<InterpolationSyntax>() is null;
    }

    /// <summary>Whether all that runs between the creation and the first hash passes the test.</summary>
    private static bool AllStepsBeforeCall(OneShotHash found, Func<IOperation, bool> test)
    {
        var call = found.Calls[0].Operation;
        return call.ChildOperations.OfType<IArgumentOperation>().All(test)
            && (found.Local is null || CodeMotion.Follows(found.Local, call, test));
    }

    private static bool ChangesNothing(IOperation step) =>
        CodeMotion.IsQuiet(step, call => IsEncodingStep(call) || IsNewArray(call));

    /// <summary>Whether the only exception that it can throw is <c>ArgumentNullException</c>.</summary>
    private static bool ThrowsOnlyForNull(IOperation step)
    {
        var effects = Effects.Of(step);
        return effects.Throwers.Concat(effects.UnknownCode).All(IsEncodingStep);
    }

    /// <summary>The <c>Encoding.UTF8</c> or the call in <c>Encoding.UTF8.GetBytes(text)</c>.</summary>
    private static bool IsEncodingStep(IOperation step) => step switch
    {
        IPropertyReferenceOperation { Instance: null } encoding =>
            encoding.Property.ContainingType.Is("System.Text.Encoding"),
        IInvocationOperation { Arguments.Length: 1, Instance: IPropertyReferenceOperation encoding } call =>
            call.TargetMethod.Is("System.Text.Encoding", "GetBytes") && IsEncodingStep(encoding),
        _ => false,
    };

    /// <summary>Whether it gives an array that no other code can reach.</summary>
    private static bool IsNewArray(IOperation value) =>
        (value is IInvocationOperation && IsEncodingStep(value))
        || value.Callee().Is("System.Convert", "FromBase64String")
        || value.Callee().Is("System.Convert", "FromHexString");
}
