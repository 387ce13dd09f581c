using System.Reflection;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Surroundings;

/// <summary>
/// Takes one of the pattern's values from a framework member that is annotated as nullable and gives null, or first
/// hands it to an extension member, which accepts null.
/// </summary>
internal sealed class NullableSources(Subject subject, Random random) : Variation(subject, random)
{
    private const string Extensions = """
        static class NullTolerant
        {
            extension(object value)
            {
                public bool IsMissing => value is null;
                public void Touch() { }
            }
        }
        """;

    /// <summary>Objects, with the code that makes them, and static classes, whose members are searched.</summary>
    private static readonly (string Code, object? Instance, Type Type)[] Receivers =
    [
        ("System.Text.Json.JsonDocument.Parse(\"null\").RootElement", JsonElement.Parse("null"), typeof(JsonElement)),
        ("new System.IO.StringReader(\"\")", new StringReader(""), typeof(StringReader)),
        ("new System.Exception()", new Exception(), typeof(Exception)),
        ("new System.Xml.XmlDocument()", new System.Xml.XmlDocument(), typeof(System.Xml.XmlDocument)),
        ("System.IO.Path", null, typeof(Path)),
        ("System.Net.WebUtility", null, typeof(System.Net.WebUtility)),
        ("System.Convert", null, typeof(Convert)),
    ];

    /// <summary>Expressions that give a null string, by the name of their member.</summary>
    private static readonly ILookup<string, string> NullStrings =
        (from receiver in Receivers
         from method in receiver.Type.GetMethods().OrderBy(method => method.ToString(), StringComparer.Ordinal)
         where method.IsStatic == receiver.Instance is null && GivesNullString(method, receiver.Instance)
         select (method.Name, Code: Spell(receiver.Code, method)))
        .ToLookup(source => source.Name, source => source.Code);

    public override Task<Fixture?> ApplyAsync()
    {
        if (Pick(Subject.Parameters().Where(parameter => parameter.Type.IsReferenceType)) is not { } value)
        {
            return Task.FromResult<Fixture?>(null);
        }

        return Task.FromResult<Fixture?>(Random.Next(4) switch
        {
            0 => WithFile(
                Subject.With(Prepend(Pick([$"_ = {value.Name}.IsMissing;", $"{value.Name}.Touch();"])!)), Extensions),
            1 => Subject.With(ReplaceUnguarded(value, Null(value.Type))),
            _ => Subject.With([.. Prepend($"var absent = {Null(value.Type)};"), .. ReplaceUnguarded(value, "absent")]),
        });
    }

    private static bool GivesNullString(MethodInfo method, object? instance)
    {
        var parameters = method.GetParameters();
        if (method.ReturnType != typeof(string)
            || parameters.Any(parameter => parameter.ParameterType != typeof(string)))
        {
            return false;
        }

        object? result = "";
        return new NullabilityInfoContext().Create(method.ReturnParameter).ReadState == NullabilityState.Nullable
            && Record.Exception(() => result = method.Invoke(instance, new object?[parameters.Length])) is null
            && result is null;
    }

    private static string Spell(string receiver, MethodInfo method) => method.IsSpecialName
        ? $"{receiver}.{method.Name["get_".Length..]}"
        : $"{receiver}.{method.Name}({string.Join(", ", method.GetParameters().Select(_ => "(string)null"))})";

    /// <summary>A test for null stays on the parameter, so that it no longer guards the other uses.</summary>
    private IEnumerable<TextChange> ReplaceUnguarded(ISymbol value, string code) =>
        Subject.UsesOf(value)
            .Where(use => use.Parent is not (IsPatternExpressionSyntax or BinaryExpressionSyntax)
                || !use.Parent.GetLastToken().IsKind(SyntaxKind.NullKeyword))
            .Select(use => new TextChange(use.Span, code));

    private string Null(ITypeSymbol type) => type switch
    {
        _ when type.IsString() => Pick(Pick(NullStrings)!)!,
        IArrayTypeSymbol { IsSZArray: true } array when Random.Next(2) == 0 =>
            $"default(System.ArraySegment<{Spell(array.ElementType)}>).Array",
        _ => Pick([
            $"System.Linq.Enumerable.FirstOrDefault(new System.Collections.Generic.List<{Spell(type)}>())",
            $"new System.Threading.AsyncLocal<{Spell(type)}>().Value",
            $"new System.Runtime.CompilerServices.StrongBox<{Spell(type)}>().Value"])!,
    };
}
