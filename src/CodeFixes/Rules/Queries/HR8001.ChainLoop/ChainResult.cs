using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

/// <summary>Writes how a chain's loop collects its result, or returns it.</summary>
internal sealed class ChainResult(ChainLoop chain, Edit edit)
{
    private readonly SyntaxNode _site = chain.Last.Syntax;

    public SyntaxNode Scope => chain.Place.Arrow?.Parent ?? Scopes.Beside(chain.Place.Syntax);

    /// <summary>Whether the result is collected in the local that the statement declares for it.</summary>
    public bool IsDeclared => Declared is not null;

    /// <summary>The statement after a search that returns from inside its loop. Null for any other chain.</summary>
    public string? Ending => !ReturnsAtOnce ? null : chain.Outcome switch
    {
        Outcome.First => $"{Throw};",
        _ => $"return {Empty};",
    };

    private bool ReturnsAtOnce => chain.IsSearch && chain.Place.Returns(chain.Last);

    private bool IsExtreme => chain.Outcome is Outcome.Min or Outcome.Max;

    private VariableDeclaratorSyntax? Declared =>
        IsExtreme ? null : chain.Place.Declares(chain.Last)?.Syntax as VariableDeclaratorSyntax;

    private string Name => field ??= Declared?.Identifier.Text ?? edit.LocalName(Scope, Wish, "result");

    private string Declaration =>
        $"{(Declared?.Parent is VariableDeclarationSyntax list ? edit.Text(list.Type) : "var")} {Name}";

    private string Index => field ??= edit.LocalName(Scope, "index", "next");

    private string Type => edit.Type(chain.ResultType, _site);

    private string Throw =>
        $"throw new {edit.Type("System.InvalidOperationException", _site)}(\"Sequence contains no {Missing}\")";

    /// <summary>As LINQ words it.</summary>
    private string Missing => IsExtreme || chain.Query.Steps.Last().IsBare ? "elements" : "matching element";

    private string Wish => chain.Outcome switch
    {
        Outcome.Any => "found",
        Outcome.All => "allMatch",
        Outcome.FirstOrDefault => "first",
        Outcome.ToList or Outcome.ToArray or Outcome.ToHashSet => "result",
        _ => Naming.Camel(chain.Outcome.ToString())!,
    };

    /// <summary>The result of a search that finds nothing.</summary>
    private string Empty => chain.Outcome switch
    {
        Outcome.Any => "false",
        Outcome.All => "true",
        _ => chain.ResultType.IsReferenceType ? "null" : $"default({Type})",
    };

    public string ValueAt(SyntaxNode place) =>
        IsExtreme ? Code.Operand($"{Name} ?? {Throw}", Code.RequiredAt(place)) : Name;

    /// <summary>What comes before the loop.</summary>
    /// <param name="size">The number of items, if it is known.</param>
    public string? Start(string? size) => chain.Outcome switch
    {
        _ when ReturnsAtOnce => null,
        Outcome.FirstOrDefault when chain.ResultType.IsReferenceType => $"{NullableType()} {Name} = null;",
        _ when chain.IsSearch => $"{Declaration} = {Empty};",
        Outcome.Count or Outcome.Sum => $"{Type} {Name} = 0;",
        Outcome.Min or Outcome.Max => $"{Type}? {Name} = null;",
        Outcome.ToArray => $"{Declaration} = {NewArray(size!)};\nint {Index} = 0;",
        _ => $"{Declaration} = new {Type}({size});",
    };

    /// <summary>Whether the last selector can stand where its value is taken.</summary>
    public bool CanInline(Stage selector) => chain.Outcome switch
    {
        Outcome.Min or Outcome.Max => false,

        // Only the addition is checked.
        Outcome.Sum when chain.ResultType.IsInteger() => !selector.Value.Has(DependsOnChecking),
        _ => true,
    };

    /// <summary>What is done with an item that has passed all the stages.</summary>
    public string Take(string item) => chain.Outcome switch
    {
        Outcome.Any => Found("true"),
        Outcome.All => Found("false"),
        Outcome.First or Outcome.FirstOrDefault => Found(item),

        // One collection has no more items than an int can count.
        Outcome.Count => chain.Flattens ? $"{Name} = checked({Name} + 1);" : $"{Name}++;",
        Outcome.Sum when chain.ResultType.IsInteger() =>
            $"{Name} = checked({Name} + {Code.Operand(item, Precedence.Multiplicative)});",
        Outcome.Sum => $"{Name} += {item};",
        Outcome.Min or Outcome.Max => edit.Block(
            $"if ({Name} == null || {item} {(chain.Outcome == Outcome.Min ? "<" : ">")} {Name})", $"{Name} = {item};"),
        Outcome.ToArray => $"{Name}[{Index}++] = {item};",
        _ => $"{Name}.Add({item});",
    };

    private static bool DependsOnChecking(IOperation part) => part is IBinaryOperation or IUnaryOperation
        or IConversionOperation or ICompoundAssignmentOperation or IIncrementOrDecrementOperation;

    private string Found(string value) => ReturnsAtOnce ? $"return {value};" : $"{Name} = {value};\nbreak;";

    private string NullableType()
    {
        bool isAnnotated = edit.Model.GetNullableContext(_site.SpanStart).AnnotationsEnabled();
        var annotation = isAnnotated ? NullableAnnotation.Annotated : NullableAnnotation.NotAnnotated;
        return edit.Type(chain.ResultType.WithNullableAnnotation(annotation), _site);
    }

    /// <summary>The size goes into the first brackets, also in <c>new int[size][]</c>.</summary>
    private string NewArray(string size)
    {
        var type = (ArrayTypeSyntax)SyntaxFactory.ParseTypeName(
            edit.Type(chain.ResultType.WithNullableAnnotation(NullableAnnotation.NotAnnotated), _site));
        return $"new {type.ElementType}[{size}]{string.Concat(type.RankSpecifiers.Skip(1))}";
    }
}
