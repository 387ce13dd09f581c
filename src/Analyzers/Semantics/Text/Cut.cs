namespace Headroom.Analyzers.Semantics;

internal enum CutKind
{
    /// <summary>A method of the string, or a range in brackets.</summary>
    OfString,

    /// <summary><c>Path.GetFileName</c> or one of its kin, whose source is its argument.</summary>
    OfPath,

    /// <summary>The <c>Value</c> of a regular expression's match or group, which is its source.</summary>
    OfCapture,
}

/// <summary>A step that copies a piece of a string, and that a span can take without copying.</summary>
/// <param name="Method">The string's method, or null for any other step.</param>
/// <param name="Receiver">The code of <paramref name="Source"/>.</param>
/// <param name="Values">The values of <paramref name="Arguments"/>.</param>
/// <param name="Location">The method's name, or the brackets.</param>
internal sealed record Cut(
    string? Method,
    IOperation Source,
    ExpressionSyntax Receiver,
    BaseArgumentListSyntax? Arguments,
    IReadOnlyList<IOperation> Values,
    Location Location)
{
    public CutKind Kind { get; init; }

    public bool IsSubstring => Method == nameof(string.Substring);

    public string? TrimMethod => IsSubstring ? null : Method;

    /// <summary>Whether the call gives the piece a constant length above zero.</summary>
    public bool IsNeverEmpty => IsSubstring && Values.Count == 2 && Values[1].IntegerConstant() > 0;

    /// <summary>A span that waits for the arguments cannot be kept across an <c>await</c> in them.</summary>
    public bool Awaits => Arguments?.DescendantNodes().Any(node => node is AwaitExpressionSyntax) == true;

    /// <summary>The steps of a chain such as <c>text.Substring(1).Trim()</c>. Null unless it ends here.</summary>
    public static List<Cut>? ChainEndingIn(IOperation copy)
    {
        if (Of(copy) is not { } last || Of(copy.Parent)?.Source == copy)
        {
            return null;
        }

        List<Cut> cuts = [last];
        while (cuts.Last().Kind == CutKind.OfString && Of(cuts.Last().Source) is { } earlier)
        {
            cuts.Add(earlier);
        }

        cuts.Reverse();
        return cuts;
    }

    /// <summary>Whether the arguments throw if a text is null, as in <c>text.Substring(text.Length - 4)</c>.</summary>
    public bool Dereferences(IOperation text) =>
        SpanPlaces.IsRepeatable(text)
        && Effects.Of(Values).IsPure
        && Values.SelectMany(EvaluationOrder.PartsThatAlwaysRun)
            .Any(part => Expressions.AreSame(ReceiverOf(part), text));

    private static IOperation? ReceiverOf(IOperation step) => step switch
    {
        IInvocationOperation call when call.TargetMethod.IsFramework() => call.Instance,
        IPropertyReferenceOperation property when property.Property.IsFramework() => property.Instance,
        _ => null,
    };

    private static Cut? Of(IOperation? step) => step switch
    {
        IInvocationOperation call => call.TargetMethod.IsStatic ? OfPath(call) : OfCall(call),
        IImplicitIndexerReferenceOperation range => OfRange(range),
        IPropertyReferenceOperation { Property.Name: "Value" } value => OfCapture(value),
        _ => null,
    };

    /// <summary>For a span, <c>GetDirectoryName</c> and <c>GetPathRoot</c> leave the separators as they are.</summary>
    private static Cut? OfPath(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (method.Name is not ("GetFileName" or "GetFileNameWithoutExtension" or "GetExtension")
            || !method.ContainingType.Is("System.IO.Path"))
        {
            return null;
        }

        var path = call.Arguments[0].Value;
        if (!path.Type.IsString() || path is IConversionOperation { IsImplicit: true })
        {
            return null;
        }

        return PlainCall.Of(call) is { Syntax.ArgumentList.Arguments: var written, Member.Name: var name }
            ? new(Method: null, path, written[0].Expression, null, [], name.GetLocation()) { Kind = CutKind.OfPath }
            : null;
    }

    private static Cut? OfCapture(IPropertyReferenceOperation value)
    {
        if (!value.Property.ContainingType.Is("System.Text.RegularExpressions.Capture")
            || value.Syntax is not MemberAccessExpressionSyntax { Name: var name } code
            || !PlainCall.StandsAlone(code))
        {
            return null;
        }

        return new(Method: null, value.Instance!, code.Expression, null, [], name.GetLocation())
        {
            Kind = CutKind.OfCapture,
        };
    }

    private static Cut? OfCall(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (!method.ContainingType.IsString() || method.Name is not ("Substring" or "Trim" or "TrimStart" or "TrimEnd"))
        {
            return null;
        }

        // Trim(char[]) treats an empty array as white space, and a converted argument may suit another overload.
        List<IOperation> values = [.. call.Arguments.Select(argument => argument.Value)];
        if (values.Exists(value => !value.Type.IsSimple() || IsConvertedByOperator(value)))
        {
            return null;
        }

        return PlainCall.Of(call) is { Member.Name: var name } plain
            ? new(method.Name, call.Instance!, plain.Receiver, plain.Syntax.ArgumentList, values, name.GetLocation())
            : null;
    }

    private static bool IsConvertedByOperator(IOperation value) =>
        value is IConversionOperation { IsImplicit: true, OperatorMethod: not null };

    private static Cut? OfRange(IImplicitIndexerReferenceOperation range)
    {
        if (!range.Instance.Type.IsString() || !range.Type.IsString())
        {
            return null;
        }

        return range.Syntax is ElementAccessExpressionSyntax { ArgumentList: var list } code
            && PlainCall.StandsAlone(code)
            ? new(Method: null, range.Instance, code.Expression, list, [range.Argument], list.GetLocation())
            : null;
    }
}
