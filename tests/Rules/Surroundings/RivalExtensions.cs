using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Headroom.Tests.Surroundings;

/// <summary>
/// Puts an extension in scope with the name and parameters of a method that the fix calls. It throws.
/// </summary>
internal sealed class RivalExtensions(Subject subject, Random random) : Variation(subject, random)
{
    public override async Task<Fixture?> ApplyAsync()
    {
        var after = await Product.FixAllAsync(Workspaces.Load(Subject.Fixture), Subject.Id);
        var model = (await after.Projects.Single().Documents.First().GetSemanticModelAsync())!;
        var known = Calls(Subject.Model).Select(method => method.ToDisplayString()).ToHashSet();
        var written = Calls(model).Where(method => method.IsFramework() && !known.Contains(method.ToDisplayString()));
        if (Pick(written.GroupBy(method => method.Name)) is not { } overloads || Pick(overloads) is not { } method)
        {
            return null;
        }

        var receiver = method.ReceiverType!;
        string parameters = string.Join(", ", method.Parameters.Select(Declare));
        string member = $"{(method.ReturnsVoid ? "void" : Spell(method.ReturnType))} {method.Name}";
        const string Body = "=> throw new System.NotImplementedException();";
        string rival = Random.Next(4) switch
        {
            0 => $"extension({Spell(receiver)} self) {{ public {member}({parameters}) {Body} }}",
            1 => $"public static {member}<TSelf>({Join("this TSelf self", parameters)}) {Body}",
            _ => $"public static {member}({Join($"this {Spell(receiver)} self", parameters)}) {Body}",
        };

        // Other configurations have their own extensions.
        rival = Random.Next(4) == 0 ? $"\n#if !DEBUG\n{rival}\n#endif\n" : rival;
        return WithFile(Subject.Fixture, $"static class Rivals {{ {rival} }}");
    }

    private static IEnumerable<IMethodSymbol> Calls(SemanticModel model) =>
        model.SyntaxTree.GetRoot().DescendantNodes().OfType<InvocationExpressionSyntax>()
            .Select(call => model.GetSymbolInfo(call).Symbol)
            .OfType<IMethodSymbol>()
            .Where(method => !method.IsStatic);

    private static string Declare(IParameterSymbol parameter) =>
        $"{(parameter.RefKind == RefKind.Out ? "out " : "")}{Spell(parameter.Type)} p{parameter.Ordinal}";

    private static string Join(string first, string rest) => rest.Length == 0 ? first : $"{first}, {rest}";
}
