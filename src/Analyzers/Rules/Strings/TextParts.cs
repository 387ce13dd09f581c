namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Reads what a call of a builder appends.</summary>
internal static class TextParts
{
    private static readonly string[] FormattedStructs =
        ["System.DateTime", "System.DateTimeOffset", "System.TimeSpan", "System.Guid"];

    /// <summary>Null if the call does something else, or appends what a concatenation cannot.</summary>
    public static List<TextPart>? OfCall(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (!method.ContainingType.Is(BuilderUse.BuilderType)
            || method.Name is not ("Append" or "AppendLine" or "AppendFormat")
            || call.Syntax is not InvocationExpressionSyntax { ArgumentList: var list })
        {
            return null;
        }

        List<TextPart> ending = method.Name == "AppendLine" ? [new(PartKind.NewLine, list, [])] : [];
        if (method.Parameters.IsEmpty)
        {
            return ending;
        }

        return OfArguments(call, list) is { } part ? [part, .. ending] : null;
    }

    /// <summary>The part for one value, or null if it would mean something else beside a <c>+</c>.</summary>
    public static TextPart? OfValue(IArgumentOperation argument, ExpressionSyntax syntax)
    {
        var value = argument.Value.WithoutImplicitConversions();
        if (syntax is InterpolatedStringExpressionSyntax)
        {
            return new(PartKind.Interpolated, syntax, [value]);
        }

        // A sum of interpolated strings.
        if (value is IInterpolatedStringHandlerCreationOperation)
        {
            return new(PartKind.String, syntax, [value]);
        }

        // It is converted by user code, or takes its type from the parameter.
        if (value is IConversionOperation { IsImplicit: true }
            || value.SemanticModel!.GetTypeInfo(syntax).Type is not { } type)
        {
            return null;
        }

        // A span, or a memory.
        if (argument.Parameter!.Type is { IsReferenceType: false } parameter && !parameter.IsSimple())
        {
            return null;
        }

        return LiteralSpelling.Of(syntax) is { } spelling
            ? new(PartKind.Literal, syntax, [value], spelling)
            : new(KindOf(type), syntax, [value]);
    }

    public static PartKind KindOf(ITypeSymbol type)
    {
        if (type.IsString())
        {
            return PartKind.String;
        }

        type = type.WithoutNullable()!;
        if (type.IsSimple() || FormattedStructs.Any(type.Is))
        {
            return PartKind.Value;
        }

        return MayHaveOperators(type) ? PartKind.ObjectWithOperators : PartKind.Object;
    }

    private static TextPart? OfArguments(IInvocationOperation call, ArgumentListSyntax list)
    {
        var (method, arguments) = (call.TargetMethod, call.Arguments);
        var first = method.Parameters[0].Type;
        if (method.Name == "AppendFormat")
        {
            return new(PartKind.Format, list, arguments);
        }

        if (arguments.Length == 1 && first is not IArrayTypeSymbol)
        {
            return OfValue(arguments[0], list.Arguments[0].Expression);
        }

        // The parameters of `new string` and `string.Create` have other names.
        if (!PlainCall.IsPositional(list))
        {
            return null;
        }

        return arguments.Length switch
        {
            1 when arguments[0].Value is not IConversionOperation => new(PartKind.Characters, list, arguments),
            2 when first.SpecialType == SpecialType.System_Char => new(PartKind.Characters, list, arguments),
            2 when first.Is("System.IFormatProvider") => new(PartKind.Create, list, arguments),
            _ => null,
        };
    }

    private static bool MayHaveOperators(ITypeSymbol type)
    {
        if (type is ITypeParameterSymbol parameter)
        {
            return !parameter.ConstraintTypes.IsEmpty;
        }

        var owners = type.TypeKind == TypeKind.Interface ? [type, .. type.AllInterfaces] : type.WithBaseTypes();
        return owners.Any(owner =>
            owner.GetMembers(WellKnownMemberNames.AdditionOperatorName).Any()
            || owner.GetMembers(WellKnownMemberNames.ImplicitConversionName).Any());
    }
}
