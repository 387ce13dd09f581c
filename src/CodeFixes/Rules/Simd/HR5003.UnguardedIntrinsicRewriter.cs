using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnguardedIntrinsicRewriter()
    : PortRewriter(new UnguardedIntrinsicAnalyzer(), "Use the cross-platform form");
