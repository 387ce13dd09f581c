namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>
/// Traces a stream back to where it was opened. <c>HashData</c> throws <c>ArgumentException</c> for one that is null or
/// cannot be read, where <c>ComputeHash</c> fails in the read.
/// </summary>
internal static class ReadableStreams
{
    /// <summary>How many variables and callers are followed for one stream.</summary>
    private const int MaxSteps = 50;

    /// <summary>Whether the stream was opened for reading, and nothing can have closed it since.</summary>
    public static bool IsReadable(HashCall call, RuleContext context)
    {
        var pending = new Stack<Trace>([new(call.Source, call.Operation)]);
        for (int steps = 0; pending.Count > 0; steps++)
        {
            var trace = pending.Pop();
            if (steps > MaxSteps || Configurations.Varies(trace.Stream, context) || Origins(trace) is not { } origins)
            {
                return false;
            }

            origins.ForEach(pending.Push);
        }

        return true;
    }

    /// <summary>Where the stream comes from: nowhere if it is opened here, and null if that is unknown.</summary>
    private static List<Trace>? Origins(Trace trace)
    {
        var stream = trace.Stream.WithoutImplicitConversions();
        if (OpensForReading(stream))
        {
            return [];
        }

        if (stream is IObjectCreationOperation wrapper && wrapper.Type.Is("System.IO.BufferedStream"))
        {
            return [trace with { Stream = wrapper.Arguments.For(0)! }];
        }

        if (stream.Variable() is not { } variable || !StaysOpen(stream, variable, trace.Reader))
        {
            return null;
        }

        if (variable is IParameterSymbol parameter)
        {
            return ArgumentsFor(parameter, stream);
        }

        return Body.Of(stream).OnlyValue(variable) is { } value ? [trace with { Stream = value }] : null;
    }

    /// <summary>Whether no other use of the variable can close its stream before the reader runs.</summary>
    private static bool StaysOpen(IOperation use, ISymbol variable, IOperation reader)
    {
        var body = Body.Of(use);
        if (!body.IsNeverReassigned(variable) || body.IsCaptured(variable) || body.HasGoto)
        {
            return false;
        }

        // In a loop, the code after the reader also runs before it.
        var value = body.OnlyValue(variable);
        bool repeats = reader.Ancestors().Any(outer => outer is ILoopOperation && value?.IsWithin(outer) != true);
        return body.References(variable).All(other => LeavesOpen(other) || (!repeats && IsHarmlessOnce(other)));

        bool IsHarmlessOnce(IOperation other) => other == use || other.Syntax.SpanStart >= reader.Syntax.Span.End;
    }

    private static List<Trace>? ArgumentsFor(IParameterSymbol parameter, IOperation use)
    {
        if (parameter.ContainingSymbol is not IMethodSymbol method
            || ValueFlow.UsesOf(method, use.SemanticModel!) is not { Count: > 0 } calls)
        {
            return null;
        }

        var traces = calls.Cast<IInvocationOperation>()
            .Select(call => new Trace(call.Arguments.For(parameter.Ordinal) ?? call, call))
            .ToList();

        // An iterator, or an async method that is not awaited, may get to the stream after its caller has closed it.
        bool MayReadLater(Trace trace) =>
            Body.Of(use).HasYield || (method.IsAsync && trace.Reader.Parent is not IAwaitOperation);

        return traces.Exists(trace => MayReadLater(trace) && !OpensForReading(trace.Stream)) ? null : traces;
    }

    private static bool LeavesOpen(IOperation use) => CodeMotion.Outermost(use).Parent switch
    {
        IPropertyReferenceOperation { Property: var property } =>
            property.IsFramework() && property.Name is not ("SafeFileHandle" or "Handle"),
        IInvocationOperation { TargetMethod: var method } =>
            method.IsFramework() && method.Name is not ("Dispose" or "DisposeAsync" or "Close"),
        IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var method } } =>
            method.IsFramework() && method.Name is "CopyTo" or "CopyToAsync" or "ComputeHash" or "HashData",
        _ => false,
    };

    private static bool OpensForReading(IOperation value)
    {
        value = value.WithoutImplicitConversions();
        if (value.Callee() is not IMethodSymbol method)
        {
            return false;
        }

        return method.Is("System.IO.MemoryStream", WellKnownMemberNames.InstanceConstructorName)
            || (OpensFile(method) && value.ChildOperations.OfType<IArgumentOperation>().All(AllowsReading));
    }

    private static bool OpensFile(IMethodSymbol method) =>
        method.Name is "Open" or "OpenRead"
            ? method.ContainingType.Is("System.IO.File") || method.ContainingType.Is("System.IO.FileInfo")
            : method.Is("System.IO.FileStream", WellKnownMemberNames.InstanceConstructorName);

    private static bool AllowsReading(IArgumentOperation argument) => argument.Parameter!.Type.Name switch
    {
        nameof(FileMode) => argument.Value.IntegerConstant() is { } mode && mode != (long)FileMode.Append,
        nameof(FileAccess) => (argument.Value.IntegerConstant() & (long)FileAccess.Read) > 0,
        nameof(String) or nameof(Int32) or nameof(Boolean) or nameof(FileShare) or nameof(FileOptions) => true,
        _ => false,
    };

    /// <param name="Reader">The hash, or the call in the same member that leads to it.</param>
    private sealed record Trace(IOperation Stream, IOperation Reader);
}
