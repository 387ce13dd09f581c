namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A step that copies a piece of a string, and that a span can take without copying.</summary>
/// <param name="Method">The span's method, <c>Slice</c> or a kind of <c>Trim</c>, or null for a range in brackets.</param>
/// <param name="Receiver">The code of <paramref name="Source"/>.</param>
internal sealed record Cut(string? Method, IOperation Source, ExpressionSyntax Receiver, BaseArgumentListSyntax Arguments, IReadOnlyList<IOperation> Values, Location Location)
{
    /// <summary>The length of the piece, if the call gives one.</summary>
    public IOperation? Length => Method == "Slice" && Values.Count == 2 ? Values[1] : null;

    public static Cut? Of(IOperation? step) => step switch
    {
        IInvocationOperation { TargetMethod: { Name: "Substring" or "Trim" or "TrimStart" or "TrimEnd" } method, Instance: { } source } call
            when method.ContainingType.IsString() && method.Parameters.All(parameter => parameter.Type.IsSimple())
                && call.Arguments.All(argument => argument.Value is not IConversionOperation { IsImplicit: true, OperatorMethod: not null })
                && SpanPlaces.PlainCall(call) is var (syntax, member) =>
            new(method.Name == "Substring" ? "Slice" : method.Name, source, member.Expression, syntax.ArgumentList, [.. call.Arguments.Select(argument => argument.Value)], member.Name.GetLocation()),
        IImplicitIndexerReferenceOperation { Syntax: ElementAccessExpressionSyntax syntax } range
            when range.Type.IsString() && range.Instance.Type.IsString() && syntax.GetFirstToken().Parent is not (MemberBindingExpressionSyntax or BracketedArgumentListSyntax) && !Directives.AreInside(syntax) =>
            new(null, range.Instance, syntax.Expression, syntax.ArgumentList, [range.Argument], syntax.ArgumentList.GetLocation()),
        _ => null,
    };

    /// <summary>Whether <c>text.Substring(start)</c> may be written as <c>text.AsSpan(start, text.Length - start)</c>.</summary>
    public bool MaySpellLength(RuleContext context) =>
        Method == "Slice" && Values.Count == 1 && SpanPlaces.IsRepeatable(Source)
        && (Values[0].IntegerConstant() >= 0
            || (Values[0].Variable() is not null && !context.Compilation.Options.CheckOverflow
                && !Receiver.Ancestors().Any(outer => outer.Kind() is SyntaxKind.CheckedExpression or SyntaxKind.CheckedStatement)));

    /// <summary>Whether the cut may start from <c>text.AsSpan(0, text.Length)</c>, which throws for null before the arguments are evaluated.</summary>
    public bool MayStartFromWhole => SpanPlaces.IsRepeatable(Source) && Effects.Of(Values) is { IsPure: true } effects
        && effects.Throwers.TrueForAll(step => step.Type.Is("System.Index"));

    /// <summary>Whether the arguments throw if <paramref name="text"/> is null, as in <c>text.Substring(text.Length - 4)</c>.</summary>
    public bool Dereferences(IOperation text) => SpanPlaces.IsRepeatable(text) && Values.Any(value => AlwaysUsesMember(value, text)) && Effects.Of(Values).IsPure;

    private static bool AlwaysUsesMember(IOperation value, IOperation text)
    {
        Operations.GuardStack();
        return Expressions.AreSame((value as IInvocationOperation)?.Instance ?? (value as IPropertyReferenceOperation)?.Instance, text)
            || (value is IBinaryOperation { Type.SpecialType: SpecialType.System_Int32 } or IUnaryOperation or IConversionOperation or IRangeOperation or IInvocationOperation or IArgumentOperation
                && value.ChildOperations.Any(child => AlwaysUsesMember(child, text)));
    }
}
