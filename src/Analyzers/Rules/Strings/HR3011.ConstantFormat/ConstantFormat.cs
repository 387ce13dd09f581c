namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A call of <c>string.Format</c> or <c>AppendFormat</c> whose format is written in place.</summary>
/// <param name="Provider">The culture, if the call gives one.</param>
/// <param name="Values">What the holes stand for, before any boxing.</param>
internal sealed record ConstantFormat(
    InvocationExpressionSyntax Call, IOperation? Provider, List<FormatLiteral> Literals, List<IOperation> Values)
    : Finding(Call.CalleeName()!.GetLocation())
{
    public List<Hole> Holes { get; } = [.. Literals.SelectMany(literal => literal.Holes)];

    public bool Appends => Call.CalleeName()!.Identifier.ValueText == "AppendFormat";

    public ExpressionSyntax Format => Call.ArgumentList.Arguments[FormatPosition].Expression;

    /// <summary>The code of each of the <see cref="Values"/>.</summary>
    public List<ExpressionSyntax> Arguments =>
        [.. Call.ArgumentList.Arguments.Skip(FormatPosition + 1).Select(argument => argument.Expression)];

    private int FormatPosition => Provider is null ? 0 : 1;

    /// <summary>Null unless the call has literals for a format, and then each value as an argument.</summary>
    public static ConstantFormat? Of(IInvocationOperation call)
    {
        if (call.Syntax is not InvocationExpressionSyntax { ArgumentList: var list } code
            || !PlainCall.IsPositional(list)
            || Directives.AreInside(code))
        {
            return null;
        }

        int position = call.TargetMethod.Parameters[0].Type.IsString() ? 0 : 1;
        if (FormatLiteral.AllOf(list.Arguments[position].Expression) is not { } literals)
        {
            return null;
        }

        // An array in that place is the list of values.
        var rest = call.Arguments.Skip(position + 1).ToList();
        if (rest.Exists(argument => !argument.IsExpanded() && argument.Parameter!.IsParams))
        {
            return null;
        }

        var values = rest.SelectMany(argument => argument.IsExpanded() ? argument.Items()! : [argument.Value]);
        var provider = position == 0 ? null : call.Arguments[0].Value;
        return new(code, provider, literals, [.. values.Select(value => value.WithoutImplicitConversions())]);
    }
}
