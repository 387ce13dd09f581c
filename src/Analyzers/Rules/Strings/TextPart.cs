namespace Headroom.Analyzers.Rules.Strings;

internal enum PartKind
{
    /// <summary>A string or character literal that can be merged with its neighbours.</summary>
    Literal,

    String,

    /// <summary>A number or the like, which <c>Append</c>, <c>+</c> and interpolation all write the same way.</summary>
    Value,

    /// <summary>Anything else. It is never interpolated, which would call <c>IFormattable</c> in place of <c>ToString()</c>.</summary>
    Object,

    /// <summary>An object whose own operators could take over a <c>+</c>, so it needs a cast.</summary>
    ObjectWithOperators,

    Interpolated,

    NewLine,

    /// <summary>The arguments of <c>AppendFormat</c>, which suit <c>string.Format</c>.</summary>
    Format,

    /// <summary>A culture and an interpolated string, which suit <c>string.Create</c>.</summary>
    Create,

    /// <summary>An array, or a character and a count, which suit <c>new string</c>.</summary>
    Characters,
}

/// <summary>One piece of text that a builder receives.</summary>
/// <param name="Syntax">The expression, or the argument list for the kinds that become a call.</param>
/// <param name="Value">The expression before any conversion.</param>
/// <param name="Spelling">A literal's text as it is written between double quotes.</param>
internal sealed record TextPart(PartKind Kind, SyntaxNode Syntax, IOperation? Value = null, string Spelling = "")
{
    private static readonly char[] SoughtChars = { '"', '\n', '{', '/', ':' };

    /// <summary>All that the part evaluates, for the kinds that become a call.</summary>
    public ImmutableArray<IArgumentOperation> Arguments { get; init; } = ImmutableArray<IArgumentOperation>.Empty;

    public bool IsString => Kind is not (PartKind.Value or PartKind.Object or PartKind.ObjectWithOperators);

    /// <summary>Whether the part needs a string of its own, which the builder did without.</summary>
    public bool Allocates => Kind is PartKind.Format or PartKind.Create or PartKind.Characters;

    /// <summary>Whether the compiler's null analysis, if it is on, would warn about a cast to <c>object</c>.</summary>
    public bool MayBeNull => Value?.SemanticModel!.GetTypeInfo(Syntax).Nullability.FlowState == NullableFlowState.MaybeNull;

    /// <summary>Whether the part is a concatenation that starts with a string, which means the same without parentheses around it.</summary>
    public bool IsConcatenation
    {
        get
        {
            var first = Value;
            while (first is IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } sum && sum.Type.IsString())
            {
                first = sum.LeftOperand;
            }

            return first != Value && first is not IConversionOperation && first!.Type.IsString();
        }
    }

    public bool DependsOnCulture => Kind == PartKind.Value && Value!.Type?.SpecialType is not (SpecialType.System_Char or SpecialType.System_Boolean);

    /// <summary>Whether the part can go into an interpolated string at any language version and still read well.</summary>
    public bool FitsInterpolation => Kind switch
    {
        PartKind.Literal or PartKind.NewLine => true,
        PartKind.String or PartKind.Value => Syntax.ToString().IndexOfAny(SoughtChars) < 0 && !Awaits,
        PartKind.Interpolated => Syntax.GetFirstToken().IsKind(SyntaxKind.InterpolatedStringStartToken) && !Awaits,
        _ => false,
    };

    private bool Awaits => Syntax.DescendantNodesAndSelf().Any(node => node is AwaitExpressionSyntax);

    /// <summary>Adds what a call of the builder appends, or returns false if it does something else.</summary>
    public static bool AddAll(IInvocationOperation call, List<TextPart> parts)
    {
        var method = call.TargetMethod;
        if (method.Name is not ("Append" or "AppendLine" or "AppendFormat") || call.Syntax is not InvocationExpressionSyntax { ArgumentList: var list })
        {
            return false;
        }

        if (!method.Parameters.IsEmpty)
        {
            var first = method.Parameters[0].Type;
            bool isPositional = list.Arguments.All(argument => argument.NameColon is null);
            var part = method.Parameters.Length switch
            {
                _ when method.Name == "AppendFormat" => new TextPart(PartKind.Format, list),
                1 when first is not IArrayTypeSymbol => Of(call.Arguments[0], list.Arguments[0].Expression),
                1 when isPositional && call.Arguments[0].Value is not IConversionOperation => new TextPart(PartKind.Characters, list),
                2 when isPositional && first.SpecialType == SpecialType.System_Char => new TextPart(PartKind.Characters, list),
                2 when isPositional && first.Is("System.IFormatProvider") => new TextPart(PartKind.Create, list),
                _ => null,
            };
            if (part is null)
            {
                return false;
            }

            parts.Add(part with { Arguments = call.Arguments });
        }

        if (method.Name == "AppendLine")
        {
            parts.Add(new(PartKind.NewLine, list));
        }

        return true;
    }

    public static TextPart? Of(IArgumentOperation argument, ExpressionSyntax syntax)
    {
        var value = argument.Value.WithoutImplicitConversions();
        if (syntax is InterpolatedStringExpressionSyntax)
        {
            return new(PartKind.Interpolated, syntax, value);
        }

        if (value is IInterpolatedStringHandlerCreationOperation)
        {
            return new(PartKind.String, syntax, value);
        }

        // An expression that takes its type from the parameter, or is converted by user code, means something else beside a +.
        var parameter = argument.Parameter!.Type;
        if (value is IConversionOperation { IsImplicit: true } || OwnType(syntax, value) is not { } type
            || !(parameter.IsSimple() || parameter.IsReferenceType))
        {
            return null;
        }

        return SpellingOf(syntax) is { } spelling ? new(PartKind.Literal, syntax, value, spelling) : new(KindOf(type), syntax, value);
    }

    /// <summary>Null for an expression that takes its type from its place. Names, calls and elements never do, so they need no second binding.</summary>
    private static ITypeSymbol? OwnType(ExpressionSyntax syntax, IOperation value) =>
        value.Syntax == syntax && value.Kind is OperationKind.LocalReference or OperationKind.ParameterReference or OperationKind.FieldReference or OperationKind.PropertyReference
            or OperationKind.Invocation or OperationKind.ArrayElementReference or OperationKind.Literal
            ? value.Type
            : value.SemanticModel!.GetTypeInfo(syntax).Type;

    private static PartKind KindOf(ITypeSymbol type)
    {
        var plain = type.WithoutNullable()!;
        return type.IsString() ? PartKind.String
            : plain.IsSimple() || (plain.Name is "DateTime" or "DateTimeOffset" or "TimeSpan" or "Guid" && plain.IsFramework()) ? PartKind.Value
            : HasOperators(plain) ? PartKind.ObjectWithOperators
            : PartKind.Object;
    }

    private static bool HasOperators(ITypeSymbol type)
    {
        for (var owner = type; owner is not null; owner = owner.BaseType)
        {
            if (owner is ITypeParameterSymbol { ConstraintTypes.IsEmpty: false } || owner.GetMembers(WellKnownMemberNames.AdditionOperatorName).Any()
                || owner.GetMembers(WellKnownMemberNames.ImplicitConversionName).Any())
            {
                return true;
            }
        }

        return false;
    }

    /// <summary>Null for a <c>\x</c> escape, which would swallow digits that follow it, and for escapes that may hide a brace.</summary>
    private static string? SpellingOf(ExpressionSyntax syntax)
    {
        if (syntax is not LiteralExpressionSyntax { Token: { Text: var text } token } || text.Contains("\\x") || text.Contains("\\u007") || text.Contains("\\U0000007"))
        {
            return null;
        }

        return token.Kind() switch
        {
            SyntaxKind.CharacterLiteralToken when token.Value is '"' => "\\\"",
            SyntaxKind.CharacterLiteralToken when token.Value is '\'' => "'",
            SyntaxKind.CharacterLiteralToken or SyntaxKind.StringLiteralToken when text[0] != '@' => text.Substring(1, text.Length - 2),
            _ => null,
        };
    }
}
