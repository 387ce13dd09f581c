namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A method or local function of which the added path gets its own version.</summary>
/// <param name="After">The declaration that the copy follows: the original, unless a generator owns that one.</param>
internal sealed record HelperCopy(IMethodSymbol Method, SyntaxNode Declaration, SyntaxNode After, string Name)
{
    /// <summary>The namespaces whose attributes only speak to compilers and analyzers.</summary>
    private static readonly string[] HintNamespaces =
        ["System", "CompilerServices", "Diagnostics", "CodeAnalysis", "Contracts", "Versioning"];

    public SyntaxToken Identifier =>
        (Declaration as MethodDeclarationSyntax)?.Identifier ?? ((LocalFunctionStatementSyntax)Declaration).Identifier;

    /// <summary>Null if the part cannot be copied.</summary>
    public static HelperCopy? Of(KernelPart part, Guard guard, PortWidth width, RuleContext context)
    {
        var declaration = part.Function.Syntax;
        if (declaration is not (MethodDeclarationSyntax or LocalFunctionStatementSyntax))
        {
            return null;
        }

        if (part.Symbol is not IMethodSymbol { PartialDefinitionPart: null } method
            || method.IsVirtual
            || method.IsOverride)
        {
            return null;
        }

        if (!Directives.AreWholeIn(declaration, declaration.Span) || !method.GetAttributes().All(IsSafeToCopy))
        {
            return null;
        }

        var after = GeneratedCode.Holds(part.Function, context) ? MemberOfSameType(method, guard) : declaration;
        return after is null
            ? null
            : new(method, declaration, after, PortableName(method.Name, width, guard.Isa.Model));
    }

    /// <summary>Other attributes may make a host call the copy, or export it under the original's name.</summary>
    private static bool IsSafeToCopy(AttributeData attribute) =>
        attribute.AttributeClass is { Name: not "ModuleInitializerAttribute" } type
        && type.IsFramework()
        && HintNamespaces.Contains(type.ContainingNamespace.Name);

    private static SyntaxNode? MemberOfSameType(IMethodSymbol method, Guard guard) =>
        method.ContainingType.IsSameAs(Functions.SymbolOf(guard.Function)?.ContainingType)
            ? guard.Decision.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>()
            : null;

    /// <summary>
    /// <c>MixSse41</c> becomes <c>MixVector128</c>, and <c>mix_avx2</c> becomes <c>mix_vector128</c>.
    /// </summary>
    private static string PortableName(string name, PortWidth width, CpuModel model)
    {
        string?[] sets = [model.SetNameIn(name), "Vector256", "Vector512", "Avx512", "Neon"];
        string[] widths = width == PortWidth.Narrowed ? ["256", "512"] : [];
        foreach (string word in sets.OfType<string>().Concat(widths))
        {
            int start = name.IndexOf(word, StringComparison.OrdinalIgnoreCase);
            if (start >= 0 && StartsWord(name, start))
            {
                string rest = new([.. name.Skip(start + word.Length).SkipWhile(char.IsDigit)]);
                return name.Substring(0, start) + InCaseOf(name[start]) + rest;
            }
        }

        return name + "Vector128";
    }

    private static bool StartsWord(string name, int index) =>
        index == 0 || !char.IsLower(name[index]) || !char.IsLetter(name[index - 1]);

    private static string InCaseOf(char first) => first switch
    {
        _ when char.IsDigit(first) => "128",
        _ when char.IsLower(first) => "vector128",
        _ => "Vector128",
    };
}
