using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Semantics;

/// <summary>What all rules share about one compilation: its settings, its targets and its indexes.</summary>
internal sealed class ProjectContext
{
    private static readonly ConditionalWeakTable<Compilation, StrongBox<ProjectContext?>> Known = new();

    private readonly ConcurrentDictionary<Type, object> _shared = new();
    private readonly AnalyzerOptions _options;
    private readonly Lazy<ReflectedMembers> _reflection;

    private ProjectContext(Compilation compilation, AnalyzerOptions options)
    {
        _options = options;
        _reflection = new(() => new ReflectedMembers(this));
        Compilation = compilation;
        Settings = new Settings(options.AnalyzerConfigOptionsProvider);
        OtherBuilds = new OtherBuilds(options, Settings);
        Targets = new Targets(compilation, OtherBuilds);
        PartlyHiddenCode = new PartlyHiddenCode(compilation, OtherBuilds);
    }

    public Compilation Compilation { get; }

    public Settings Settings { get; }

    public OtherBuilds OtherBuilds { get; }

    public Targets Targets { get; }

    public PartlyHiddenCode PartlyHiddenCode { get; }

    public HiddenCode HiddenCode =>
        Shared(project => new HiddenCode(project.Compilation, project.OtherBuilds.LeftOutFiles(project.Compilation)));

    public ReflectedMembers Reflection => _reflection.Value;

    public Profile Profile => field ??= new(Compilation, _options);

    /// <summary>A sentence for each setting and each profile that is ignored.</summary>
    public IEnumerable<string> Problems =>
        Settings.Mode == Mode.Off ? [] : Settings.Problems(Compilation.SyntaxTrees).Concat(Profile.Problems);

    /// <inheritdoc cref="Syntax.Friends.Of"/>
    public string[] Friends => field ??= [.. Syntax.Friends.Of(Compilation.Assembly).Union(OtherBuilds.Friends)];

    public static ProjectContext For(Compilation compilation, AnalyzerOptions options)
    {
        var slot = Known.GetOrCreateValue(compilation);
        lock (slot)
        {
            return slot.Value is { } known && known._options == options
                ? known
                : slot.Value = new ProjectContext(compilation, options);
        }
    }

    /// <summary>The context that the rules run in, for an analysis that is given only code or a symbol.</summary>
    public static ProjectContext Of(Compilation compilation) =>
        Known.GetOrCreateValue(compilation).Value
        ?? For(compilation, new AnalyzerOptions(ImmutableArray<AdditionalText>.Empty));

    /// <summary>The compilation's one instance of an index or a cache, which must be safe for concurrent use.</summary>
    public T Shared<T>(Func<ProjectContext, T> create)
        where T : class =>
        (T)(_shared.TryGetValue(typeof(T), out var known) ? known : _shared.GetOrAdd(typeof(T), create(this)));
}
