namespace Headroom.Analyzers.Core;

/// <summary>An API or a language feature that a rewrite needs. Answers are cached by the instance.</summary>
internal sealed partial class Capability
{
    private const double Never = double.MaxValue;

    private readonly Func<Compilation, bool> _isIn;

    private Capability(
        Func<Compilation, bool> isIn, Func<Framework, bool> isOn, LanguageVersion language = LanguageVersion.CSharp1)
    {
        _isIn = isIn;
        IsOn = isOn;
        Language = language;
    }

    /// <summary>Whether a target has the API, judged by its name alone.</summary>
    public Func<Framework, bool> IsOn { get; }

    public LanguageVersion Language { get; }

    /// <summary>
    /// A public type or member, and the first versions of .NET (Core), .NET Standard and .NET Framework that have it.
    /// </summary>
    /// <param name="overload">Picks the overload that is meant, where others came earlier.</param>
    public static Capability Api(
        string type,
        string? member,
        double core,
        double standard = Never,
        double framework = Never,
        Func<IMethodSymbol, bool>? overload = null) =>
        new(
            compilation => compilation.GetTypesByMetadataName(type).Any(found => Offers(found, member, overload)),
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
        new(
            compilation => IsIn(compilation) && other.IsIn(compilation),
            target => IsOn(target) && other.IsOn(target),
            Language > other.Language ? Language : other.Language);

    public bool IsIn(Compilation compilation) => _isIn(compilation);

    private static bool Offers(INamedTypeSymbol type, string? member, Func<IMethodSymbol, bool>? overload)
    {
        if (type.DeclaredAccessibility != Accessibility.Public || !type.IsFramework())
        {
            return false;
        }

        if (member is null)
        {
            return true;
        }

        var members = type.GetMembers(member);
        return overload is null ? members.Any() : members.OfType<IMethodSymbol>().Any(overload);
    }
}
