using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A call of a constructor or a method of <c>Regex</c>, with its arguments by role.</summary>
internal sealed record RegexCall(
    IOperation Operation, IMethodSymbol Method, ImmutableArray<IArgumentOperation> Arguments)
{
    public const string Namespace = "System.Text.RegularExpressions";
    public const string TypeName = Namespace + ".Regex";
    public const string GeneratedAttributeName = Namespace + ".GeneratedRegexAttribute";

    public IOperation? Input => Argument("input");

    public IOperation? Pattern => Argument("pattern");

    public IOperation? Options => Argument("options");

    public IOperation? Timeout => Argument("matchTimeout");

    public IOperation? Replacement => Argument("replacement");

    public IOperation? Instance => (Operation as IInvocationOperation)?.Instance;

    /// <summary>The arguments that define the expression: its pattern, options and timeout.</summary>
    public IEnumerable<IOperation> Definition => new[] { Pattern, Options, Timeout }.OfType<IOperation>();

    /// <summary>Null unless they are known at compile time.</summary>
    public RegexOptions? FixedOptions =>
        Options is null ? RegexOptions.None : (RegexOptions?)(FixedValues.Of(Options) as int?);

    public bool HasNonNullInput =>
        Input is { } text && (EntryValues.IsNotNull(text, text) || text.Callee().Is(TypeName, "Replace"));

    public bool IsCreation => Operation is IObjectCreationOperation;

    /// <summary>The method's name in the source. Null for a constructor.</summary>
    public SimpleNameSyntax? Name => (Operation.Syntax as InvocationExpressionSyntax)?.CalleeName();

    /// <summary>Whether the definition reads a local that has other uses, so that a fix would copy its value.</summary>
    public bool SharesLocal => Definition.SelectMany(FixedValues.Parts)
        .OfType<ILocalReferenceOperation>()
        .Any(use => !Body.Of(use).References(use.Local).All(FeedsDefinition));

    public static RegexCall? Of(IOperation? operation)
    {
        if (operation.Callee() is not IMethodSymbol method || !method.ContainingType.Is(TypeName))
        {
            return null;
        }

        return operation switch
        {
            IInvocationOperation { Syntax: InvocationExpressionSyntax } call => new(call, method, call.Arguments),
            IObjectCreationOperation { Initializer: null } creation => new(creation, method, creation.Arguments),
            _ => null,
        };
    }

    /// <summary>The argument as written, with its parentheses and any <c>!</c>.</summary>
    public static ArgumentSyntax SyntaxOf(IOperation argument) =>
        argument.Syntax.FirstAncestorOrSelf<ArgumentSyntax>()!;

    public IOperation? Argument(string parameter) =>
        Arguments.FirstOrDefault(argument => argument.Parameter?.Name == parameter)?.Value;

    private static bool FeedsDefinition(IOperation use) =>
        use.Nearest(outer => outer is not (IBinaryOperation or IInterpolationOperation or IInterpolatedStringOperation))
            is IVariableInitializerOperation
            or IArgumentOperation { Parameter.Name: "pattern" or "options" or "matchTimeout" };
}
