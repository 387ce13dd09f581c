namespace Headroom.Analyzers.Rules.Strings;

internal enum PartKind
{
    /// <summary>A string or character literal that can be merged with its neighbours.</summary>
    Literal,

    String,

    /// <summary>A number or the like, which <c>Append</c>, <c>+</c> and interpolation all write the same way.</summary>
    Value,

    /// <summary>Anything else. Interpolation would call <c>IFormattable</c> in place of <c>ToString()</c>.</summary>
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
/// <param name="Operands">What the part evaluates: the expression before any conversion, or the arguments.</param>
/// <param name="Spelling">A literal's text as it is written between double quotes.</param>
internal sealed record TextPart(
    PartKind Kind, SyntaxNode Syntax, IReadOnlyList<IOperation> Operands, string Spelling = "")
{
    /// <summary>What a hole of an interpolated string cannot hold before C# 11, or would read badly with.</summary>
    private const string AwkwardInHole = "\"\n{/:";

    public IOperation Value => Operands[0];

    public bool IsString => Kind is not (PartKind.Value or PartKind.Object or PartKind.ObjectWithOperators);

    /// <summary>Whether the part needs a string of its own, which the builder did without.</summary>
    public bool Allocates => Kind is PartKind.Format or PartKind.Create or PartKind.Characters;

    /// <summary>Whether the compiler's null analysis, if it is on, would warn about a cast to <c>object</c>.</summary>
    public bool MayBeNull =>
        Value.SemanticModel!.GetTypeInfo(Syntax).Nullability.FlowState == NullableFlowState.MaybeNull;

    /// <summary>Whether the part is a sum that starts with a string, and so needs no parentheses.</summary>
    public bool IsConcatenation
    {
        get
        {
            var first = Value;
            while (first is IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } sum
                && sum.Type.IsString())
            {
                first = sum.LeftOperand;
            }

            return first != Value && first is not IConversionOperation && first.Type.IsString();
        }
    }

    public bool DependsOnCulture =>
        Kind == PartKind.Value
        && Value.Type?.SpecialType is not (SpecialType.System_Char or SpecialType.System_Boolean);

    /// <summary>Whether the part can go into an interpolated string at any language version and read well.</summary>
    public bool FitsInterpolation => Kind switch
    {
        PartKind.Literal or PartKind.NewLine => true,
        _ when Awaits => false,
        PartKind.String or PartKind.Value => !Syntax.ToString().Any(AwkwardInHole.Contains),
        PartKind.Interpolated => Syntax.GetFirstToken().IsKind(SyntaxKind.InterpolatedStringStartToken),
        _ => false,
    };

    /// <summary>With an <c>await</c> in it, an interpolated string formats its holes only after the last.</summary>
    private bool Awaits => Syntax.DescendantNodesAndSelf().Any(node => node is AwaitExpressionSyntax);
}
