using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Answers whether a capability exists in this compilation and in the project's other targets.</summary>
/// <remarks>
/// In a multi-targeted project every target is judged by its name, the current one too. All targets then give the same
/// answer for a shared line, even when a package such as System.Memory adds an API to only one of them.
/// </remarks>
internal sealed class Targets(Compilation compilation, Settings settings)
{
    private readonly ConcurrentDictionary<Capability, StrongBox<bool>> _inCompilation = new();
    private readonly Framework[] _frameworks = settings.TargetFrameworks is { Length: > 1 } names ? [.. names.Select(Framework.Parse)] : [];

    /// <summary>Whether this compilation has the capability, whatever the other targets have.</summary>
    public bool Has(Capability capability) =>
        (_inCompilation.TryGetValue(capability, out var known)
            ? known
            : _inCompilation[capability] = new(((CSharpCompilation)compilation).LanguageVersion >= capability.Language && capability.IsIn(compilation))).Value;

    public bool Support(Capability capability, SyntaxNode site) =>
        Has(capability) && (_frameworks.Length == 0 || _frameworks.All(framework => IsOn(capability, framework) || !Directives.MayBeActive(site, framework)));

    private bool IsOn(Capability capability, Framework framework) =>
        capability.IsOn(framework) && (settings.PinsLanguageVersion || framework.DefaultLanguage >= capability.Language);
}
