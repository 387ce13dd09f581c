namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Traces a stream back to where it was opened.</summary>
internal static class Streams
{
    /// <summary>How many variables and callers are followed for one stream.</summary>
    private const int MostSteps = 50;

    /// <summary>Whether the stream was opened for reading, and nothing can have closed it since.</summary>
    public static bool IsReadable(IOperation stream)
    {
        var pending = new Stack<IOperation>([stream]);
        for (int steps = 0; pending.Count > 0; steps++)
        {
            var value = pending.Pop().WithoutImplicitConversions();
            if (Opens(value))
            {
                continue;
            }

            if (steps > MostSteps || Origins(value) is not { } origins)
            {
                return false;
            }

            origins.ForEach(pending.Push);
        }

        return true;
    }

    private static List<IOperation>? Origins(IOperation value)
    {
        if (value is IObjectCreationOperation wrapper && wrapper.Type.Is("System.IO.BufferedStream"))
        {
            return [wrapper.Arguments.For(0)!];
        }

        if (value.Variable() is not { } variable || Body.Of(value) is var body && (!body.IsNeverReassigned(variable) || body.IsCaptured(variable) || body.HasGoto))
        {
            return null;
        }

        var first = body.OnlyValue(variable);
        bool repeats = value.Ancestors().Any(outer => outer is ILoopOperation && first?.IsWithin(outer) != true);
        if (!body.References(variable).All(use => (!repeats && use.Syntax.SpanStart >= value.Syntax.SpanStart) || LeavesOpen(use)))
        {
            return null;
        }

        return variable is IParameterSymbol parameter
            ? ValueFlow.UsesOf(parameter.ContainingSymbol, value.SemanticModel!) is { Count: > 0 } calls ? [.. calls.Select(call => ((IInvocationOperation)call).Arguments.For(parameter.Ordinal) ?? call)] : null
            : first is null ? null : [first];
    }

    private static bool LeavesOpen(IOperation use) => Handoff.Outermost(use).Parent switch
    {
        IPropertyReferenceOperation property => property.Property.Name != "SafeFileHandle",
        IInvocationOperation call => call.TargetMethod.Name is not ("Dispose" or "DisposeAsync" or "Close"),
        IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var method } } => method.IsFramework() && method.Name is "CopyTo" or "CopyToAsync" or "ComputeHash" or "HashData",
        _ => false,
    };

    private static bool Opens(IOperation value) => value switch
    {
        IObjectCreationOperation creation => creation.Type.Is("System.IO.MemoryStream") || (creation.Type.Is("System.IO.FileStream") && AsksToRead(creation.Arguments)),
        IInvocationOperation { TargetMethod: var method } call => method.IsFramework()
            && (method.Name is "OpenRead" or "GetManifestResourceStream" || (method.Name == "Open" && call.Type.Is("System.IO.FileStream") && AsksToRead(call.Arguments))),
        _ => false,
    };

    private static bool AsksToRead(ImmutableArray<IArgumentOperation> arguments) => arguments.All(argument => argument.Parameter!.Type.Name switch
    {
        "FileMode" => argument.Value.IntegerConstant() is { } mode && mode != (long)FileMode.Append,
        "FileAccess" => (argument.Value.IntegerConstant() & (long)FileAccess.Read) > 0,
        var other => other is not ("FileStreamOptions" or "SafeFileHandle" or "IntPtr"),
    });
}
