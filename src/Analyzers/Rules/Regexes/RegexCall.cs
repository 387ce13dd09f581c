using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A call of a constructor or a method of <c>Regex</c>, with its arguments by role, wherever the source puts them.</summary>
internal sealed record RegexCall(IOperation Operation, IMethodSymbol Method, ImmutableArray<IArgumentOperation> Arguments)
{
    public const string TypeName = "System.Text.RegularExpressions.Regex";

    /// <summary>The methods that run a pattern.</summary>
    public static readonly string[] Searches = ["IsMatch", "Match", "Matches", "Count", "Replace", "Split", "EnumerateMatches", "EnumerateSplits"];

    public IOperation? Input => Named("input");

    public IOperation? Pattern => Named("pattern");

    public IOperation? Options => Named("options");

    public IOperation? Timeout => Named("matchTimeout");

    public IOperation? Instance => (Operation as IInvocationOperation)?.Instance;

    /// <summary>Null unless they are known at compile time.</summary>
    public RegexOptions? FixedOptions => Options is null ? RegexOptions.None : (RegexOptions?)(FixedValues.Of(Options) as int?);

    /// <summary>The method's name in the source. Null for a constructor.</summary>
    public SimpleNameSyntax? Name => (Operation.Syntax as InvocationExpressionSyntax)?.Expression switch
    {
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        var callee => callee as SimpleNameSyntax,
    };

    public static RegexCall? Of(IOperation? operation) => operation switch
    {
        IInvocationOperation { TargetMethod: { ContainingType.Name: "Regex", MethodKind: MethodKind.Ordinary } method, Syntax: InvocationExpressionSyntax } call
            when method.ContainingType.Is(TypeName) => new(call, method, call.Arguments),
        IObjectCreationOperation { Type.Name: "Regex", Constructor: { } constructor, Initializer: null } creation
            when constructor.ContainingType.Is(TypeName) => new(creation, constructor, creation.Arguments),
        _ => null,
    };

    public IOperation? Named(string parameter) => Arguments.FirstOrDefault(argument => argument.Parameter?.Name == parameter)?.Value;

    /// <summary>The argument as written, with its parentheses and any <c>!</c>.</summary>
    public static ArgumentSyntax SyntaxOf(IOperation argument) => argument.Syntax.FirstAncestorOrSelf<ArgumentSyntax>()!;

    /// <summary>Whether this step only makes, fetches or asks a regular expression, and so changes nothing.</summary>
    public static bool ChangesNothing(IOperation step) =>
        Of(step) is { } call ? call.Named("evaluator") is null
        : ((step as IInvocationOperation)?.TargetMethod ?? (ISymbol?)(step as IPropertyReferenceOperation)?.Property)?.HasAttribute("System.Text.RegularExpressions.GeneratedRegexAttribute") == true;
}
