namespace Headroom.Analyzers.Rules.Queries;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class NeedlessCopyAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR8002", "Do not copy items that are only read once")
    {
        Message = "Drop {0}(), since the copy is only read once",
        Description = "ToList and ToArray allocate and fill a collection. Code that only reads the items once can "
            + "take them from the query, the collection or the span itself.",
    };

    protected override string[] Methods { get; } = ["ToList", "ToArray"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        bool isPlainCall = call.Syntax is InvocationExpressionSyntax
        {
            Expression: MemberAccessExpressionSyntax { Name: IdentifierNameSyntax },
            ArgumentList.Arguments.Count: 0,
        };
        return isPlainCall && !Directives.AreInside(call.Syntax)
            ? CopiedSpans.Match(call, context) ?? CopiedQueries.Match(call, context)
            : null;
    }
}

/// <summary>A call of <c>ToList</c> or <c>ToArray</c> that can go.</summary>
internal sealed record NeedlessCopy(IInvocationOperation Call)
    : Finding(AccessOf(Call).Name.GetLocation(), Call.TargetMethod.Name)
{
    public MemberAccessExpressionSyntax Access => AccessOf(Call);

    /// <summary>Whether the call gives way to the <c>Span</c> of a memory.</summary>
    public bool TakesSpan { get; init; }

    /// <summary>The <c>Count</c> or <c>Length</c> of the copy, which becomes <c>Count()</c>.</summary>
    public SimpleNameSyntax? Size { get; init; }

    /// <summary>The loop that takes over a source which may be null.</summary>
    public (IOperation Loop, NullGuard Guard)? Guarded { get; init; }

    private static MemberAccessExpressionSyntax AccessOf(IInvocationOperation call) =>
        (MemberAccessExpressionSyntax)((InvocationExpressionSyntax)call.Syntax).Expression;
}
