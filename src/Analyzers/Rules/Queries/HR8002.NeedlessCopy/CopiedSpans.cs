namespace Headroom.Analyzers.Rules.Queries;

/// <summary>A span or a memory that is copied for a method of the framework which also takes a span.</summary>
internal static class CopiedSpans
{
    public static NeedlessCopy? Match(IInvocationOperation copy, RuleContext context)
    {
        var type = copy.Instance?.Type;
        bool isMemory = type.Is("System.Memory`1") || type.Is("System.ReadOnlyMemory`1");
        if (!(isMemory || type.IsSpan()) || copy.Parent is not IArgumentOperation { Parent: { } reader } argument)
        {
            return null;
        }

        // The overloads name their parameters differently.
        if (argument.Syntax is not ArgumentSyntax { NameColon: null, Parent: ArgumentListSyntax list }
            || list.Arguments.Count != 1)
        {
            return null;
        }

        return AlsoTakesSpan(reader) && context.Supports(Capability.SpanReaders, copy.Syntax)
            ? new(copy) { TakesSpan = isMemory }
            : null;
    }

    private static bool AlsoTakesSpan(IOperation reader)
    {
        var method = reader.Callee();
        if (method.Is("System.Text.Encoding", "GetString"))
        {
            return NonNullSources.IsFrameworkEncoding(((IInvocationOperation)reader).Instance);
        }

        return method.Is("System.String", ".ctor")
            || method.Is("System.Convert", "ToBase64String")
            || method.Is("System.Convert", "ToHexString")
            || (method is { Name: "HashData", IsStatic: true } && method.IsFramework());
    }
}
