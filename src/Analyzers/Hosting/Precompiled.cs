using System.Reflection;

namespace Headroom.Analyzers.Hosting;

/// <summary>
/// Hands a build's analysis to the package's ReadyToRun copy of this assembly, which saves compiling thousands of methods in
/// each new compiler process. The copy cannot be given to the compiler as the analyzer itself: on Linux the compiler server
/// loads analyzers from memory, and the runtime uses native code only from a file.
/// </summary>
internal static class Precompiled
{
    private static readonly Dictionary<string, Action<string, CompilationStartAnalysisContext, bool>?> Copies = [];

    /// <summary>The compiler has Roslyn in the default load context, where the copy finds it. An editor may not, and lives long enough to gain little.</summary>
    private static readonly bool IsInCompiler = Assembly.GetEntryAssembly()?.GetName().Name is "csc" or "VBCSCompiler";

    /// <summary>Runs <see cref="RuleAnalyzer.Start"/> on the copy of <paramref name="analyzer"/>. False if there is no usable copy.</summary>
    public static bool TryStart(RuleAnalyzer analyzer, CompilationStartAnalysisContext start, bool showsSuggestions)
    {
        if (!IsInCompiler || new Settings(start.Options.AnalyzerConfigOptionsProvider).PrecompiledCopy is not { } path)
        {
            return false;
        }

        Action<string, CompilationStartAnalysisContext, bool>? startCopy;
        lock (Copies)
        {
            startCopy = Copies.TryGetValue(path, out var known) ? known : Copies[path] = Load(path);
        }

        startCopy?.Invoke(analyzer.GetType().FullName!, start, showsSuggestions);
        return startCopy is not null;
    }

    /// <summary>Called in the copy. The two assemblies share no types, so the analyzer goes by its name.</summary>
    private static void Start(string analyzer, CompilationStartAnalysisContext start, bool showsSuggestions) =>
        ((RuleAnalyzer)Activator.CreateInstance(typeof(Precompiled).Assembly.GetType(analyzer))).Start(start, showsSuggestions);

    /// <summary>The copy's <see cref="Start"/>, or null if the file is missing, damaged or made from another build of this assembly.</summary>
    private static Action<string, CompilationStartAnalysisContext, bool>? Load(string path)
    {
        try
        {
            // netstandard2.0 does not declare this type.
            var loadContext = Type.GetType("System.Runtime.Loader.AssemblyLoadContext");
            return loadContext?.GetMethod("LoadFromAssemblyPath").Invoke(Activator.CreateInstance(loadContext, "Headroom", false), [path]) is Assembly copy
                && copy.ManifestModule.ModuleVersionId == typeof(Precompiled).Module.ModuleVersionId
                ? (Action<string, CompilationStartAnalysisContext, bool>)Delegate.CreateDelegate(
                    typeof(Action<string, CompilationStartAnalysisContext, bool>), copy.GetType(typeof(Precompiled).FullName), nameof(Start))
                : null;
        }
        catch (TargetInvocationException)
        {
            return null;
        }
    }
}
