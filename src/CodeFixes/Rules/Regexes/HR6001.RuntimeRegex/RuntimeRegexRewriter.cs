using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Rules.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RuntimeRegexRewriter()
    : Rewriter<RuntimeRegex>(new RuntimeRegexAnalyzer(), "Generate the regular expression")
{
    /// <summary>An editor may run generators only on save, and until then the partial method has no body.</summary>
    public override bool Tolerates(Diagnostic diagnostic) => diagnostic.Id == "CS8795";

    protected override void Rewrite(RuntimeRegex found, Edit edit)
    {
        string attribute = RegexAttribute.Write(found, edit);
        string method = ExistingMethod(found, attribute, edit) ?? AddMethod(found, attribute, edit);
        UseInstance(found.Call, $"{method}()", edit);
        edit.RemoveOrphans(FeedingLocals.Of(found.Call.Definition));
        if (found.Field is { } field)
        {
            edit.Replace(field.Modifiers, "const");
        }

        // The generated code is in another file, and has to compile too.
        edit.ChangesDeclarations();
    }

    private static void UseInstance(RegexCall call, string instance, Edit edit)
    {
        if (call.Operation.Syntax is not InvocationExpressionSyntax invocation)
        {
            edit.Replace(call.Operation.Syntax, instance);
            return;
        }

        if (invocation.Expression is MemberAccessExpressionSyntax access)
        {
            edit.Replace(access.Expression, instance);
        }
        else
        {
            edit.Insert(invocation.SpanStart, instance + ".");
        }

        edit.RemoveItems(invocation.ArgumentList.Arguments, call.Definition.Select(RegexCall.SyntaxOf).Contains);
    }

    /// <summary>The name of the type's method for the same expression, unless something hides it at the site.</summary>
    private static string? ExistingMethod(RuntimeRegex found, string attribute, Edit edit)
    {
        var method = found.Home.Neighbours().OfType<MethodDeclarationSyntax>().FirstOrDefault(candidate =>
            candidate.Modifiers.Any(SyntaxKind.StaticKeyword)
            && candidate.AttributeLists.Count == 1
            && edit.Text(candidate.AttributeLists[0]) == attribute);
        if (method is null)
        {
            return null;
        }

        int site = found.Call.Operation.Syntax.SpanStart;
        var visible = edit.Model.LookupSymbols(site, name: method.Identifier.ValueText);
        return visible.Length == 1 && visible[0] is IMethodSymbol { MethodKind: MethodKind.Ordinary }
            ? method.Identifier.Text
            : null;
    }

    private static string AddMethod(RuntimeRegex found, string attribute, Edit edit)
    {
        var home = found.Home;
        string name = edit.MemberName(home.Type, $"{home.Key()} {attribute}", RegexNames.For(found));
        string type = edit.Type(RegexCall.TypeName, found.Call.Operation.Syntax);
        edit.AddStaticMethod(home, $"{attribute}\nprivate static partial {type} {name}();");
        foreach (var outer in home.Nest.Where(outer => !outer.Modifiers.Any(SyntaxKind.PartialKeyword)))
        {
            edit.Insert(outer.Keyword.SpanStart, "partial ", once: true);
        }

        return name;
    }
}
