using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Style;

/// <summary>The three cases for which a project says whether it wants <c>var</c>.</summary>
internal enum VarCase
{
    BuiltInType,
    ApparentType,
    Elsewhere,
}

/// <summary>How a file wants code written: as its analyzer config says, or else as the file itself does.</summary>
/// <param name="warns">Whether the project has an analyzer that warns under an id.</param>
internal sealed class CodeStyle(SyntaxNode root, AnalyzerConfigOptions config, Predicate<string> warns)
{
    /// <summary>With no limit set, only a line that is long by any standard is wrapped.</summary>
    private const int LeastDefaultLineLength = 160;

    /// <summary>How many declarations, all written one way, show a habit.</summary>
    private const int LeastExamples = 5;

    private List<bool>? _localsUsingVar;
    private int? _maxLineLength;

    public Layout Layout => field ??= new(root.SyntaxTree, config);

    public bool WantsBraces => warns("SA1503") || (Setting("csharp_prefer_braces") is { } value
        ? value == "true"
        : warns("IDE0011"));

    public bool WantsCollectionExpressions => Setting("dotnet_style_prefer_collection_expression") is { } value
        ? value is not ("false" or "never")
        : warns("IDE0300") || root.DescendantNodes().OfType<CollectionExpressionSyntax>().Any();

    /// <summary>Whether it wants <c>a + (b * c)</c>.</summary>
    public bool ClarifiesArithmetic => warns("SA1407") || Clarifies("arithmetic");

    /// <summary>Whether it wants <c>a || (b &amp;&amp; c)</c>.</summary>
    public bool ClarifiesLogic => warns("SA1408") || Clarifies("other");

    public bool EndsLinesWithOperators => Setting("dotnet_style_operator_placement_when_wrapping") == "end_of_line";

    public int MaxLineLength => _maxLineLength ??= Setting("max_line_length") switch
    {
        "off" => int.MaxValue,
        var value when int.TryParse(value, out int length) && length > 0 => length,
        _ => Math.Max(LeastDefaultLineLength, Layout.Text.Lines.Max(line => line.Span.Length)),
    };

    public int TabWidth => int.TryParse(Setting("tab_width") ?? Setting("indent_size"), out int width) ? width : 4;

    /// <summary>Null if either will do.</summary>
    public bool? WantsVar(VarCase place)
    {
        string key = place switch
        {
            VarCase.BuiltInType => "csharp_style_var_for_built_in_types",
            VarCase.ApparentType => "csharp_style_var_when_type_is_apparent",
            _ => "csharp_style_var_elsewhere",
        };
        if (Setting(key) is { } value)
        {
            return value == "true";
        }

        // The option's default is an explicit type.
        if (warns("IDE0008"))
        {
            return false;
        }

        _localsUsingVar ??= [.. root.DescendantNodes().OfType<LocalDeclarationStatementSyntax>()
            .Where(local => !local.IsConst && local.Declaration.Variables[0].Initializer is not null)
            .Select(local => local.Declaration.Type.IsVar)];
        bool isHabit = _localsUsingVar.Count >= LeastExamples && _localsUsingVar.Distinct().Count() == 1;
        return isHabit ? _localsUsingVar[0] : null;
    }

    private bool Clarifies(string operators) =>
        Setting($"dotnet_style_parentheses_in_{operators}_binary_operators") is { } value
            ? value == "always_for_clarity"
            : warns("IDE0048");

    private string? Setting(string key) => config.StyleOption(key);
}
