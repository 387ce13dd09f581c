using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

[Flags]
internal enum SymbolModifiers
{
    None = 0,
    Static = 1,
    ReadOnly = 2,
    Const = 4,
    Abstract = 8,
    Async = 16,
}

/// <summary>What a naming rule knows of a symbol, in the words of <c>dotnet_naming_symbols</c>.</summary>
internal sealed record NamedKind(string Kind, string Accessibility, SymbolModifiers Modifiers = SymbolModifiers.None)
{
    public static readonly NamedKind Local = new("local", "local");
    public static readonly NamedKind Method = new("method", "private", SymbolModifiers.Static);
    public static readonly NamedKind Field = new("field", "private", SymbolModifiers.Static | SymbolModifiers.ReadOnly);
}

/// <summary>The <c>dotnet_naming_rule</c> settings that apply to a file.</summary>
internal sealed class NamingRules(List<NamingRules.Rule> rules, bool warns)
{
    private const string DiagnosticId = "IDE1006";

    public static NamingRules For(SyntaxTree file, RuleContext context)
    {
        var known = context.Project.Shared(_ => new ConcurrentDictionary<AnalyzerConfigOptions, List<Rule>>());
        return new(known.GetOrAdd(context.Settings.Of(file), Read), context.WarnsOf(DiagnosticId, file));
    }

    /// <summary>Null if no rule applies.</summary>
    public NamingStyle? StyleOf(NamedKind kind) => RuleFor(kind)?.Style;

    /// <summary>Whether a field would get a new warning about its name if it had more modifiers.</summary>
    public bool Objects(IFieldSymbol field, SymbolModifiers added)
    {
        var modifiers = (field.IsStatic ? SymbolModifiers.Static : SymbolModifiers.None)
            | (field.IsReadOnly ? SymbolModifiers.ReadOnly : SymbolModifiers.None);
        var kind = new NamedKind("field", WordFor(field.DeclaredAccessibility), modifiers);
        return Rejects(kind with { Modifiers = modifiers | added }) && !Rejects(kind);

        bool Rejects(NamedKind candidate) =>
            RuleFor(candidate) is { } rule && (warns || rule.Warns) && !rule.Style.Accepts(field.Name);
    }

    private static string WordFor(Accessibility accessibility) => accessibility switch
    {
        Accessibility.ProtectedOrInternal => "protected_internal",
        Accessibility.ProtectedAndInternal => "private_protected",
        _ => SyntaxFacts.GetText(accessibility),
    };

    /// <summary>In the order in which Roslyn tries them: by priority, and then the more specific first.</summary>
    private static List<Rule> Read(AnalyzerConfigOptions options) =>
    [
        .. options.Keys.Select(key => key.Split('.'))
            .Where(parts => parts.Length == 3 && parts[0] == "dotnet_naming_rule" && parts[2] == "style")
            .Select(parts => ReadRule(parts[1], options))
            .OfType<Rule>()
            .OrderBy(rule => rule.Priority)
            .ThenByDescending(rule => rule.Modifiers.Length)
            .ThenBy(rule => rule.Accessibilities?.Length ?? int.MaxValue)
            .ThenBy(rule => rule.Kinds?.Length ?? int.MaxValue)
            .ThenBy(rule => rule.Name, StringComparer.Ordinal),
    ];

    private static Rule? ReadRule(string name, AnalyzerConfigOptions options)
    {
        string rule = $"dotnet_naming_rule.{name}";
        string symbols = $"dotnet_naming_symbols.{Value(rule, "symbols")}";
        string style = $"dotnet_naming_style.{Value(rule, "style")}";
        if (Value(style, "capitalization") is not { Length: > 0 } capitalization)
        {
            return null;
        }

        var (prefix, suffix) = (Value(style, "required_prefix"), Value(style, "required_suffix"));
        return new(name, new(capitalization, prefix, suffix, Value(style, "word_separator")))
        {
            Priority = int.TryParse(Value(rule, "priority"), out int priority) ? priority : 0,
            Warns = Value(rule, "severity") is "warning" or "error",
            Kinds = List("applicable_kinds"),
            Accessibilities = List("applicable_accessibilities"),
            Modifiers = List("required_modifiers") ?? [],
        };

        string Value(string section, string key) =>
            options.TryGetValue($"{section}.{key}".ToLowerInvariant(), out string? value) ? value.Trim() : "";

        string[]? List(string key) =>
            Value(symbols, key) is "" or "*" ? null : [.. Value(symbols, key).Split(',').Select(item => item.Trim())];
    }

    private Rule? RuleFor(NamedKind kind) => rules.Find(rule => rule.AppliesTo(kind));

    internal sealed record Rule(string Name, NamingStyle Style)
    {
        public int Priority { get; init; }

        public bool Warns { get; init; }

        /// <summary>Null for all.</summary>
        public string[]? Kinds { get; init; }

        /// <inheritdoc cref="Kinds"/>
        public string[]? Accessibilities { get; init; }

        public string[] Modifiers { get; init; } = [];

        public bool AppliesTo(NamedKind kind) =>
            Kinds?.Contains(kind.Kind) != false
            && Accessibilities?.Contains(kind.Accessibility) != false
            && Modifiers.All(word => Has(kind.Modifiers, word));

        private static bool Has(SymbolModifiers modifiers, string word) =>
            Enum.TryParse(word, ignoreCase: true, out SymbolModifiers wanted) && modifiers.HasFlag(wanted);
    }
}
