using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RuntimeRegexRewriter() : Rewriter<RuntimeRegex>(new RuntimeRegexAnalyzer(), "Generate the regular expression")
{
    private const string Namespace = "System.Text.RegularExpressions.";

    /// <summary>An editor may run generators only on save, and until then the partial method has no body.</summary>
    public override bool Tolerates(Diagnostic diagnostic) => diagnostic.Id == "CS8795";

    protected override void Rewrite(RuntimeRegex regex, Edit edit)
    {
        var call = regex.Call;
        string instance = $"{Declare(regex, edit)}()";
        if (call.Operation.Syntax is InvocationExpressionSyntax invocation)
        {
            var moved = regex.Moved.Select(RegexCall.SyntaxOf).ToList();
            if (invocation.Expression is MemberAccessExpressionSyntax access)
            {
                edit.Replace(access.Expression, instance);
            }
            else
            {
                edit.Insert(invocation.SpanStart, instance + ".");
            }

            edit.RemoveItems(invocation.ArgumentList.Arguments, moved.Contains);
        }
        else
        {
            edit.Replace(call.Operation.Syntax, instance);
        }

        edit.RemoveOrphans(FixedValues.Feeding(regex.Moved));
        if (regex.PatternField?.Modifiers is { } modifiers)
        {
            edit.Replace(TextSpan.FromBounds(modifiers[modifiers.IndexOf(SyntaxKind.StaticKeyword)].SpanStart, modifiers[modifiers.IndexOf(SyntaxKind.ReadOnlyKeyword)].Span.End), "const");
        }

        // The generated code is in another file, and has to compile too.
        edit.ChangesDeclarations();
    }

    /// <summary>Adds the partial method unless the type has one for the same expression, and returns its name.</summary>
    private static string Declare(RuntimeRegex regex, Edit edit)
    {
        var (home, site) = (regex.Home, regex.Call.Operation.Syntax);
        string attribute = edit.Type(Namespace + "GeneratedRegexAttribute", site);
        attribute = $"[{attribute.Substring(0, attribute.Length - nameof(Attribute).Length)}({string.Join(", ", Arguments(regex, edit))})]";
        var twin = home.Neighbours().OfType<MethodDeclarationSyntax>()
            .FirstOrDefault(method => method.AttributeLists.Count == 1 && method.Modifiers.Any(SyntaxKind.StaticKeyword) && edit.Text(method.AttributeLists[0]) == attribute);
        if (twin is not null && edit.Model.LookupSymbols(site.SpanStart, name: twin.Identifier.ValueText) is { Length: 1 } visible
            && visible[0] is IMethodSymbol { MethodKind: MethodKind.Ordinary })
        {
            return twin.Identifier.Text;
        }

        string name = edit.MemberName(home.Type, $"{home.Key()} {attribute}", RegexNames.For(regex));
        edit.AddToHome(home, $"{attribute}\nprivate static partial {edit.Type(RegexCall.TypeName, site)} {name}();");
        foreach (var type in home.Nest.Where(type => !type.Modifiers.Any(SyntaxKind.PartialKeyword)))
        {
            edit.Insert(type.Keyword.SpanStart, "partial ", once: true);
        }

        return name;
    }

    private static IEnumerable<string> Arguments(RuntimeRegex regex, Edit edit)
    {
        var call = regex.Call;
        var pattern = regex.PatternField is null ? FixedValues.Portable(call.Pattern!) : call.Pattern!.Syntax;
        yield return pattern is null ? TextLiterals.Pattern(regex.Pattern) : edit.Text(pattern);
        var flags = regex.DropsCompiled ? regex.Options & ~RegexOptions.Compiled : regex.Options;
        if (call.Options is not null && (flags != RegexOptions.None || !regex.DropsCompiled || regex.Milliseconds is not null))
        {
            yield return !regex.DropsCompiled && FixedValues.Portable(call.Options) is { } options ? edit.Text(options) : Flags(flags, edit.Type(Namespace + nameof(RegexOptions), call.Operation.Syntax));
        }

        if (regex.Milliseconds is { } timeout)
        {
            yield return FormattableString.Invariant($"matchTimeoutMilliseconds: {timeout}");
        }
    }

    private static string Flags(RegexOptions options, string type) => string.Join(" | ", options.ToString().Split(',').Select(flag => $"{type}.{flag.Trim()}"));
}
