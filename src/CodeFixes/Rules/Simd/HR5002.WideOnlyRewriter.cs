using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class WideOnlyRewriter()
    : PortRewriter(new WideOnlyAnalyzer(), "Add a Vector128 path");
