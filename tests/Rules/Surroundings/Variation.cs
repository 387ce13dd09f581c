using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Surroundings;

/// <summary>One way to change what surrounds a finding. The result need not compile: such ones are dropped.</summary>
internal abstract class Variation(Subject subject, Random random)
{
    protected Subject Subject => subject;

    protected Random Random => random;

    /// <returns>Null if the subject has nothing that this variation can change.</returns>
    public abstract Task<Fixture?> ApplyAsync();

    protected static string Spell(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);

    protected static TextChange Insert(int position, string code) => new(new TextSpan(position, 0), code);

    /// <summary>Puts code before a statement, in braces if that is the bare body of an <c>if</c> or a loop.</summary>
    protected static TextChange[] InsertBefore(StatementSyntax? statement, string code) => statement?.Parent switch
    {
        null => [],
        BlockSyntax or SwitchSectionSyntax => [Insert(statement.SpanStart, code)],
        _ => [Insert(statement.SpanStart, "{ " + code), Insert(statement.Span.End, " }")],
    };

    protected static Fixture WithFile(Fixture fixture, string file) =>
        fixture with { OtherFiles = [.. fixture.OtherFiles, file] };

    protected T? Pick<T>(IEnumerable<T> choices) =>
        choices.ToList() is { Count: > 0 } all ? all[random.Next(all.Count)] : default;

    /// <summary>Puts statements first in the method, whose body may be an expression.</summary>
    protected IEnumerable<TextChange> Prepend(string statements)
    {
        var method = (MethodDeclarationSyntax)subject.Member;
        if (method.ExpressionBody is not { } arrow)
        {
            return [new(method.Body!.OpenBraceToken.Span, $"{{ {statements}")];
        }

        string verb = method.ReturnType.ToString() == "void" ? "" : "return";
        return [new(arrow.ArrowToken.Span, $"{{ {statements} {verb}"), new(method.SemicolonToken.Span, "; }")];
    }

    protected IEnumerable<TextChange> ReplaceUses(ISymbol variable, string code) =>
        subject.UsesOf(variable).Select(use => new TextChange(use.Span, code));
}
