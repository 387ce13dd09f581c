namespace Headroom.Analyzers.Semantics;

/// <summary>One call of a private method, as the source of its parameters.</summary>
internal sealed class CallSite(IInvocationOperation call) : EntrySource
{
    /// <summary>Each goal is proved once for each call.</summary>
    private const int MostCalls = 16;

    public override IOperation Point => call;

    /// <summary>Whether the callee's <c>this</c> is the caller's.</summary>
    public bool IsOnThis =>
        call.Instance is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance };

    protected override IEnumerable<IOperation> Values => call.Arguments.Select(argument => argument.Value);

    /// <summary>Every call of a method. None if some may be out of sight, or outside the model's file.</summary>
    public static CallSite[] AllOf(IMethodSymbol method, SemanticModel model)
    {
        if (!IsPlainPrivateMethod(method) || ValueFlow.UsesOf(method, model) is not { Count: <= MostCalls } uses)
        {
            return [];
        }

        var calls = uses.Cast<IInvocationOperation>().ToList();
        return calls.TrueForAll(call => IsPlainCall(call, method)) ? [.. calls.Select(call => new CallSite(call))] : [];
    }

    public override IOperation? ValueOf(IOperation use) =>
        use is IParameterReferenceOperation { Parameter: var parameter }
        && parameter.ContainingSymbol.IsSameAs(call.TargetMethod.OriginalDefinition)
            ? call.Arguments.For(parameter.Ordinal)
            : null;

    /// <summary>The receiver and the other arguments run between the point and the part.</summary>
    public override bool Keeps(IOperation part) =>
        part.IsWithin(call) && Effects.Of(part).IsPure && Effects.Of(call.ChildOperations).Changing(part) is null;

    /// <summary>A call names the other part of a partial method, and syntax may call an extension unnamed.</summary>
    private static bool IsPlainPrivateMethod(IMethodSymbol method) =>
        method is { DeclaredAccessibility: Accessibility.Private, PartialDefinitionPart: null }
        && !method.IsExtension();

    private static bool IsPlainCall(IInvocationOperation call, IMethodSymbol method)
    {
        // In a recursive call, one parameter would stand for two values.
        bool isRecursive = method.DeclaringSyntaxReferences.Any(body => body.Span.Contains(call.Syntax.Span));
        return !isRecursive && !call.IsInExpressionTree() && !Configurations.IsUncertain(call);
    }
}
