using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class SingleArchitectureRewriter()
    : PortRewriter(new SingleArchitectureAnalyzer(), "Port to Vector128");
