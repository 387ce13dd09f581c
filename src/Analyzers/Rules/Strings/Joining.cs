namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Parts that become one expression.</summary>
/// <param name="Continues">Whether the expression is added to the text so far, and so need not be a string by itself.</param>
/// <param name="IsComplete">Whether the parts are a single string that is never null, and so need no operator.</param>
internal sealed record Joining(List<TextPart> Parts, bool Continues, bool Interpolates, bool IsComplete)
{
    /// <summary><c>string.Concat</c> takes this many strings without an array.</summary>
    private const int ConcatOperands = 4;

    /// <param name="result">The call that the expression replaces, if it does not go into a statement of its own.</param>
    public static Joining Of(List<TextPart> parts, bool continues, IOperation? result, RuleContext context)
    {
        var merged = new List<TextPart>();
        foreach (var part in parts)
        {
            if (part.Kind == PartKind.Literal && merged.LastOrDefault() is { Kind: PartKind.Literal } previous)
            {
                merged[merged.Count - 1] = previous with { Spelling = previous.Spelling + part.Spelling };
            }
            else
            {
                merged.Add(part);
            }
        }

        bool isComplete = merged.Count == 1 && merged[0].IsString && (merged[0].Kind != PartKind.String || Nullness.IsNotNull(merged[0].Value!));
        bool isLoneString = !continues && !isComplete && merged.Count == 1 && merged[0].Kind == PartKind.String;
        bool formats = merged.Count >= (continues ? ConcatOperands : 2) && merged.Exists(part => part.Kind is PartKind.Value or PartKind.Interpolated);
        bool interpolates = (isLoneString || formats) && merged.TrueForAll(part => part.FitsInterpolation)
            && context.Supports(Capability.FastInterpolation, merged[0].Syntax) && (result is null || StaysAString(result));
        return new(merged, continues, interpolates, isComplete);
    }

    /// <summary>Whether an interpolated string in this place would still be taken as a string, and not by a handler or as a <c>FormattableString</c>.</summary>
    private static bool StaysAString(IOperation result)
    {
        var outer = result.Syntax.Ancestors().First(node => node is not (ParenthesizedExpressionSyntax or BinaryExpressionSyntax or PostfixUnaryExpressionSyntax));
        if (outer is not ArgumentSyntax { Parent: BaseArgumentListSyntax { Parent: { } call } })
        {
            return outer is not (InterpolationSyntax or InitializerExpressionSyntax);
        }

        var overloads = result.SemanticModel!.GetMemberGroup((call as InvocationExpressionSyntax)?.Expression ?? call);
        return !overloads.IsEmpty && !overloads.OfType<IMethodSymbol>().SelectMany(method => method.Parameters).Any(parameter =>
            parameter.Type.Name is "FormattableString" or "IFormattable" || parameter.Type.HasAttribute("System.Runtime.CompilerServices.InterpolatedStringHandlerAttribute"));
    }
}
