using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RepeatedLookupRewriter()
    : Rewriter<RepeatedLookup>(new RepeatedLookupAnalyzer(), "Cache the result")
{
    private const string XPathExpression = "System.Xml.XPath.XPathExpression";

    protected override void Rewrite(RepeatedLookup lookup, Edit edit)
    {
        var cache = new CacheWriter(edit, lookup.Call.Syntax);
        switch (lookup)
        {
            case CachedInLocal local:
                KeepInLocal(local, cache, edit);
                break;
            case CachedInField { Keys.Count: 0 } field:
                KeepInField(field, cache, edit);
                break;
            case CachedInField field:
                KeepByKey(field, cache, edit);
                break;
            case CachedFactory factory:
                WrapFactory(factory, cache, edit);
                break;
            case CachedXPath path:
                PassCompiled(path, cache, edit);
                break;
        }
    }

    /// <summary>The call stays where it is, so it runs, and may throw, no earlier than it did.</summary>
    private static void KeepInLocal(CachedInLocal local, CacheWriter cache, Edit edit)
    {
        var call = local.Call;
        string name = edit.LocalName(Scopes.Beside(local.Anchor), "cached" + ResultName(call));
        edit.InsertBefore(local.Anchor, $"{cache.NullableType(call.Type!)} {name} = null;");
        edit.ReplaceExpression(call.Syntax, cache.OnFirstUse(name, edit.Text(call.Syntax)));
    }

    private static void KeepInField(CachedInField field, CacheWriter cache, Edit edit)
    {
        var (call, home) = (field.Call, field.Place.Home);
        string name = edit.FieldName(home.Type, $"{home.Key()} {call.Syntax.SpanStart}", "Cached" + ResultName(call));
        string declaration = $"private static {cache.NullableType(call.Type!)} {name};";
        if (home.IsConditional)
        {
            edit.AddToHome(home, declaration);
        }
        else
        {
            edit.AddField(home, declaration);
        }

        edit.ReplaceExpression(call.Syntax, cache.OnFirstUse(name, edit.Text(call.Syntax)));
    }

    private static void KeepByKey(CachedInField field, CacheWriter cache, Edit edit)
    {
        var (call, keys) = (field.Call, field.Keys);
        string key = cache.KeyName();
        var parts = keys.Select((part, index) => (part.Syntax.Span, CacheWriter.PartOf(key, index, keys.Count)));
        string value = edit.Text(call.Syntax, field.HoldsItsKeys ? parts : []);

        // Only a factory that reads nothing but its key means the same at every site.
        string contents = field.HoldsItsKeys ? value : $"{call.Syntax.SpanStart}";
        string dictionary = cache.AddDictionary(
            field.Place,
            keys.Select(part => part.Type!),
            cache.ResultType(call.TargetMethod.ReturnType),
            contents,
            ResultName(call) + "Cache");
        string lookup = CacheWriter.GetOrAdd(dictionary, keys.Select(part => edit.Text(part.Written())), key, value);
        edit.Replace(call.Syntax, lookup);
    }

    /// <summary>The method keeps its header, and its body becomes that of a new private method.</summary>
    private static void WrapFactory(CachedFactory factory, CacheWriter cache, Edit edit)
    {
        var (method, declaration) = (factory.Method, factory.Declaration);
        var parameters = declaration.ParameterList.Parameters;
        string result = edit.Text(declaration.ReturnType), purpose = $"{factory.Place.Home.Key()} {declaration.Span}";
        string uncached = edit.MemberName(method.ContainingType, purpose, method.Name + "Uncached");
        var keys = method.Parameters.Select(parameter => parameter.Type);
        string dictionary = cache.AddDictionary(factory.Place, keys, result, purpose, method.Name + "Cache");

        string key = cache.KeyName();
        var parts = parameters.Select((_, index) => CacheWriter.PartOf(key, index, parameters.Count));
        string lookup = CacheWriter.GetOrAdd(
            dictionary,
            parameters.Select(parameter => parameter.Identifier.Text),
            key,
            $"{uncached}({string.Join(", ", parts)})");
        var header = parameters.Select(parameter => $"{edit.Text(parameter.Type!)} {parameter.Identifier.Text}");
        edit.Reserve(declaration.Span);
        edit.Insert(
            declaration.ParameterList.Span.End,
            $"{edit.Block("", $"return {lookup};")}\n\nprivate static {result} {uncached}({string.Join(", ", header)})",
            indent: edit.Layout.IndentAt(declaration.SpanStart));
    }

    private static void PassCompiled(CachedXPath path, CacheWriter cache, Edit edit)
    {
        var call = (InvocationExpressionSyntax)path.Call.Syntax;
        var argument = call.ArgumentList.Arguments[0].Expression;
        string type = edit.Type(XPathExpression, call);

        // The name is written again, since it now means the other overload.
        edit.Calls(path.Overload);
        edit.Replace(call.CalleeName()!, edit.Text(call.CalleeName()!));
        if (path.Text.ConstantValue.Value is string text)
        {
            bool staysInScope = argument is LiteralExpressionSyntax || path.Text is IFieldReferenceOperation;
            string source = staysInScope ? edit.Text(argument) : Literals.Of(text, argument);
            string words = string.Concat(Naming.Pascal(text)?.Take(CacheWriter.LongestName) ?? []);
            edit.Replace(argument, edit.AddCachedValue(path.Place, type, $"{type}.Compile({source})", words + "XPath"));
            return;
        }

        string key = cache.KeyName();
        string dictionary = cache.AddDictionary(path.Place, [path.Text.Type!], type, contents: "", "XPathCache");
        edit.Replace(argument, CacheWriter.GetOrAdd(dictionary, [edit.Text(argument)], key, $"{type}.Compile({key})"));
    }

    /// <summary><c>GetProperty</c> gives <c>Property</c>.</summary>
    private static string ResultName(IInvocationOperation call) => call.TargetMethod.Name switch
    {
        "Compile" => "Delegate",
        "IsDefined" => "Defined",
        var name => name.Replace("Get", "").Replace("Make", "").Replace("Runtime", "").Replace("Custom", ""),
    };
}
