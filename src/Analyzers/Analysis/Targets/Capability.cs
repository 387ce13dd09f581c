namespace Headroom.Analyzers.Analysis;

/// <summary>An API or a language feature that a rewrite needs. Instances are static, because answers are cached by identity.</summary>
internal sealed partial class Capability
{
    private readonly Func<Compilation, bool> _isIn;

    private Capability(Func<Compilation, bool> isIn, Func<Framework, bool> isOn, LanguageVersion language = LanguageVersion.CSharp1)
    {
        _isIn = isIn;
        IsOn = isOn;
        Language = language;
    }

    /// <summary>Whether a target has the API, judged by its name alone.</summary>
    public Func<Framework, bool> IsOn { get; }

    public LanguageVersion Language { get; }

    /// <summary>A public type or member, and the first versions of .NET (Core), .NET Standard and .NET Framework that have it.</summary>
    /// <param name="overload">Picks the overload that is meant, where others came earlier.</param>
    public static Capability Api(
        string type, string? member, double core, double standard = Never, double framework = Never, Func<IMethodSymbol, bool>? overload = null) =>
        new(
            compilation => TypesNamed(type, compilation).Any(found =>
                found.DeclaredAccessibility == Accessibility.Public && found.IsFramework()
                && (member is null || found.GetMembers(member).Any(m => overload is null || (m is IMethodSymbol method && overload(method))))),
            target => target.Version >= target.Family switch
            {
                FrameworkFamily.Core => core,
                FrameworkFamily.Standard => standard,
                FrameworkFamily.Framework => framework,
                _ => Never,
            });

    /// <summary>A language feature that needs nothing of the runtime.</summary>
    public static Capability Syntax(LanguageVersion version) => new(_ => true, _ => true, version);

    /// <summary>This and <paramref name="other"/> together.</summary>
    public Capability And(Capability other) =>
        new(c => IsIn(c) && other.IsIn(c), t => IsOn(t) && other.IsOn(t), Language > other.Language ? Language : other.Language);

    public bool IsIn(Compilation compilation) => _isIn(compilation);

    /// <summary>The top-level types of that metadata name. It goes through the namespaces, which spares a search of every reference.</summary>
    public static ImmutableArray<INamedTypeSymbol> TypesNamed(string name, Compilation compilation)
    {
        string[] path = name.Split('.');
        var home = compilation.GlobalNamespace;
        for (int i = 0; i < path.Length - 1; i++)
        {
            home = home?.GetMembers(path[i]).OfType<INamespaceSymbol>().FirstOrDefault();
        }

        string[] type = path[path.Length - 1].Split('`');
        return home?.GetTypeMembers(type[0], arity: type.Length > 1 ? type[1][0] - '0' : 0) ?? ImmutableArray<INamedTypeSymbol>.Empty;
    }

    private const double Never = double.MaxValue;
}
