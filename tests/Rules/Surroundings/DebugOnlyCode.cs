using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Surroundings;

/// <summary>
/// Moves a constant, a type, a declaration or a statement under <c>#if DEBUG</c>. Release gets another.
/// </summary>
internal sealed class DebugOnlyCode(Subject subject, Random random) : Variation(subject, random)
{
    private static readonly Dictionary<string, string> OtherTypes = new()
    {
        ["byte"] = "sbyte",
        ["short"] = "int",
        ["ushort"] = "uint",
        ["int"] = "long",
        ["uint"] = "ulong",
        ["long"] = "int",
        ["ulong"] = "uint",
        ["char"] = "ushort",
        ["float"] = "double",
        ["double"] = "float",
        ["string"] = "object",
        ["Dictionary"] = "SortedList",
        ["HashSet"] = "SortedSet",
    };

    private SyntaxNode Root => Subject.Model.SyntaxTree.GetRoot();

    public override Task<Fixture?> ApplyAsync() => Task.FromResult(Random.Next(9) switch
    {
        0 or 1 => VaryConstants(Literals(Subject.Member).OrderBy(_ => Random.Next()).Take(1)),
        2 or 3 => VaryConstants(Literals(Root).Where(literal => IsDistant(literal) && Random.Next(3) == 0)),
        4 => VaryType(),
        5 => VaryDeclaration(),
        6 => SwapClassAndStruct() ?? VaryDeclaration(),
        7 => DropStatement(),
        _ => AddToRelease(),
    });

    private static string Either(string debug, string release) => $"\n#if DEBUG\n{debug}\n#else\n{release}\n#endif\n";

    private bool IsDistant(SyntaxNode node) => !Subject.Member.Contains(node);

    /// <summary>The finding's member, or the whole file, since a proof may read other members.</summary>
    private SyntaxNode PickScope() => Random.Next(2) == 0 ? Subject.Member : Root;

    private IEnumerable<LiteralExpressionSyntax> Literals(SyntaxNode scope) =>
        scope.DescendantNodes().OfType<LiteralExpressionSyntax>()
            .Where(literal => literal.Token.Value is not null && Subject.Model.GetTypeInfo(literal).Type.IsSimple());

    private string Other(LiteralExpressionSyntax literal) => literal.Token.Value switch
    {
        bool => $"!{literal}",
        char => $"(char)({literal} + 1)",
        string => $"{literal} + \"a\"",
        _ => $"({literal} {Pick(["+ 1", "- 1", "* 3 + 2"])})",
    };

    private Fixture? VaryConstants(IEnumerable<LiteralExpressionSyntax> picked)
    {
        var literals = picked.ToList();
        var uses = literals.Select((literal, i) => new TextChange(literal.Span, $"Varied{i}.Outer"));
        return literals.Count == 0 ? null : WithFile(Subject.With(uses), string.Concat(literals.Select(Holder)));

        string Holder(LiteralExpressionSyntax literal, int i)
        {
            string type = Spell(Subject.Model.GetTypeInfo(literal).Type!);
            string constant = Either($"const {type} Value = {literal};", $"const {type} Value = {Other(literal)};");
            return $"static class Varied{i}\n{{{constant}public const {type} Outer = Value;\n}}\n";
        }
    }

    private Fixture? VaryType()
    {
        var types = Root.DescendantNodes().OfType<TypeSyntax>()
            .Where(type => type is PredefinedTypeSyntax or GenericNameSyntax)
            .Where(type => OtherTypes.ContainsKey(type.GetFirstToken().Text));
        if (Pick(types.GroupBy(type => type.ToString())) is not { } uses
            || Subject.Model.GetSymbolInfo(uses.First()).Symbol is not ITypeSymbol symbol)
        {
            return null;
        }

        string name = uses.First().GetFirstToken().Text;
        string debug = Spell(symbol), release = debug.Replace(name, OtherTypes[name]);
        string alias = Either($"global using Varied = {debug};", $"global using Varied = {release};");
        var changed = Random.Next(2) == 0 ? uses.ToList() : [Pick(uses)!];
        return WithFile(Subject.With(changed.Select(use => new TextChange(use.Span, "Varied"))), alias);
    }

    /// <summary>A field, a property, a local or another method has another literal in Release.</summary>
    private Fixture? VaryDeclaration()
    {
        var declarations = Root.DescendantNodes()
            .Where(node => node is LocalDeclarationStatementSyntax or MemberDeclarationSyntax)
            .Where(node => !node.Span.Contains(Subject.Site) && !node.ContainsDirectives && Literals(node).Any());
        if (Pick(declarations) is not { } declaration)
        {
            return null;
        }

        var literal = Pick(Literals(declaration))!;
        var release = declaration.ReplaceNode(literal, SyntaxFactory.ParseExpression(Other(literal)));
        return Subject.With(new TextChange(declaration.Span, Either($"{declaration}", $"{release}")));
    }

    private Fixture? SwapClassAndStruct()
    {
        var types = Root.DescendantNodes().OfType<TypeDeclarationSyntax>()
            .Where(type => type is ClassDeclarationSyntax or StructDeclarationSyntax)
            .Where(type => !type.Span.Contains(Subject.Site) && !type.ContainsDirectives);
        if (Pick(types) is not { } type)
        {
            return null;
        }

        var modifiers = type.Modifiers.Where(modifier => modifier.Text is not ("sealed" or "readonly"));
        string keyword = type is ClassDeclarationSyntax ? "struct" : "class";
        string release = $"{string.Join(" ", modifiers)} {keyword}{Subject.Text[type.Keyword.Span.End..type.Span.End]}";
        return Subject.With(new TextChange(type.Span, Either($"{type}", release)));
    }

    private Fixture? DropStatement()
    {
        var statements = PickScope().DescendantNodes().OfType<StatementSyntax>()
            .Where(statement => statement.Parent is BlockSyntax && !statement.ContainsDirectives)
            .Where(statement => statement is not LocalDeclarationStatementSyntax
                && !statement.Span.Contains(Subject.Site));
        return Pick(statements) is { } dropped
            ? Subject.With(new TextChange(dropped.Span, Either($"{dropped}", "")))
            : null;
    }

    /// <summary>Only Release derives from a class, or sets a variable or a field, which Debug may shadow.</summary>
    private Fixture? AddToRelease()
    {
        if (Subject.Member is ClassDeclarationSyntax type)
        {
            return Subject.With(Insert(type.Span.End, Either("", $"class Derived : {type.Identifier} {{ }}")));
        }

        if (Subject.Member is FieldDeclarationSyntax { Declaration: { Variables: [var field, ..] } declaration })
        {
            string store = $"{field.Identifier} = default;";
            string body = Pick([Either("", store), Either($"{declaration.Type} {field.Identifier};", "") + store])!;
            return Subject.With(Insert(Subject.Member.Span.End, $"public static void Reset() {{ {body} }}"));
        }

        var variables = PickScope().DescendantNodes().OfType<IdentifierNameSyntax>()
            .Where(
                name => Subject.Model.GetSymbolInfo(name).Symbol is ILocalSymbol or IParameterSymbol or IFieldSymbol);
        var variable = Pick(variables);
        return variable?.FirstAncestorOrSelf<BaseMethodDeclarationSyntax>() is { Body: not null } method
            ? Subject.With(InsertBefore(Pick(Subject.StatementsIn(method)), Either("", $"{variable} = default;")))
            : null;
    }
}
