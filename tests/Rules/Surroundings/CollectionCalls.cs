using System.Reflection;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Surroundings;

/// <summary>
/// Calls a public member of a collection, found by reflection, between the steps of the pattern. The collection is one
/// that the pattern uses, a local copy of that, or a new local from which one of the pattern's values comes.
/// </summary>
internal sealed class CollectionCalls(Subject subject, Random random) : Variation(subject, random)
{
    private static readonly Type[] Collections =
    [
        typeof(List<>), typeof(Dictionary<,>), typeof(HashSet<>), typeof(Queue<>), typeof(Stack<>), typeof(SortedSet<>),
        typeof(SortedDictionary<,>), typeof(SortedList<,>), typeof(OrderedDictionary<,>), typeof(StringBuilder),
        typeof(System.Collections.Concurrent.ConcurrentDictionary<,>), typeof(System.Collections.Hashtable),
        typeof(IDictionary<,>), typeof(ISet<>), typeof(IList<>), typeof(ICollection<>),
    ];

    private static readonly string[] ChangeVerbs = ["Add", "Append", "Insert", "Remove", "Pop", "Dequeue", "Ensure"];

    private IEnumerable<IParameterSymbol> CollectionParameters =>
        Subject.Parameters().Where(parameter => RuntimeType(parameter.Type) is not null);

    public override Task<Fixture?> ApplyAsync()
    {
        if (Subject.Body is null || Subject.IsFragile)
        {
            return Task.FromResult<Fixture?>(null);
        }

        return Task.FromResult(Random.Next(4) switch
        {
            0 => OnOwnCollection(),
            1 => OnLocalCopy() ?? OnOwnCollection(),
            _ => OnSourceOfValue() ?? OnLocalCopy(),
        });
    }

    private static Type? RuntimeType(ITypeSymbol type) =>
        type is IArrayTypeSymbol ? typeof(Array) : Collections.FirstOrDefault(known => type.Is(known.FullName!));

    private static bool LooksLikeChange(MethodInfo method) =>
        method.ReturnType == typeof(void) || ChangeVerbs.Any(method.Name.Contains);

    private static bool RepeatsAround(StatementSyntax statement, SyntaxNode use) =>
        statement.Ancestors().Any(outer =>
            outer is ForStatementSyntax or WhileStatementSyntax or DoStatementSyntax or CommonForEachStatementSyntax
            && outer.Contains(use));

    private static string NameOfCopy(IParameterSymbol original) => original.Name + "Copy";

    private static string Copy(IParameterSymbol original)
    {
        var (name, copy) = (original.Name, NameOfCopy(original));
        return original.Type is IArrayTypeSymbol array
            ? $"var {copy} = new {Spell(array.ElementType)}[{name}.Length]; {name}.CopyTo({copy}, 0);"
            : $"var {copy} = new {Spell(original.Type)}({name});";
    }

    private Fixture? OnOwnCollection()
    {
        var variables = Subject.Member.DescendantNodes().OfType<IdentifierNameSyntax>()
            .Where(name => Subject.Model.GetSymbolInfo(name).Symbol is ILocalSymbol or IParameterSymbol or IFieldSymbol)
            .Select(name => (Name: name.WithQualifier().ToString(), Subject.Model.GetTypeInfo(name).Type))
            .Where(variable => variable.Type is not null && RuntimeType(variable.Type) is not null);
        return Pick(variables) is ({ } name, { } type) ? Subject.With(Call(name, type, NearFinding())) : null;
    }

    private Fixture? OnLocalCopy()
    {
        if (Pick(CollectionParameters) is not { } original)
        {
            return null;
        }

        var call = Call(NameOfCopy(original), original.Type, Pick(BetweenUsesOf(original)) ?? NearFinding());
        return Subject.With([.. Prepend(Copy(original)), .. call, .. UseCopy(original)]);
    }

    private IEnumerable<TextChange> UseCopy(IParameterSymbol original) => ReplaceUses(original, NameOfCopy(original));

    private Fixture? OnSourceOfValue()
    {
        var values = Subject.Parameters().Where(parameter => parameter.Type.IsSimple());
        if (Pick(values.Where(parameter => BetweenUsesOf(parameter).Any())) is not { } value)
        {
            return null;
        }

        var list = Subject.Model.Compilation.GetTypeByMetadataName(typeof(List<>).FullName!)!.Construct(value.Type);
        string items = $"{value.Name}, {Sample(value.Type)}, {Sample(value.Type)}";
        string source = $"var source = new {Spell(list)} {{ {items} }};";
        bool isCount = value.Type.SpecialType == SpecialType.System_Int32 && Random.Next(3) == 0;
        var reads = ReplaceUses(value, isCount ? "source.Count" : "source[0]");

        // Any unknown call may change a parameter's collection, which would hide what it does to the source.
        var copied = Random.Next(4) > 0 ? CollectionParameters.ToList() : [];
        var start = Prepend(string.Concat(copied.Select(Copy)) + source);
        var call = Call("source", list, Pick(BetweenUsesOf(value)));
        return Subject.With([.. start, .. call, .. reads, .. copied.SelectMany(UseCopy)]);
    }

    /// <summary>The statements that start after one use of the variable, and before another or within a loop.</summary>
    private IEnumerable<StatementSyntax> BetweenUsesOf(ISymbol variable)
    {
        var uses = Subject.UsesOf(variable).ToList();
        return Subject.StatementsIn(Subject.Member).Where(statement =>
            uses.Exists(use => use.SpanStart < statement.SpanStart)
            && uses.Exists(use => use.SpanStart >= statement.SpanStart || RepeatsAround(statement, use)));
    }

    /// <summary>Any statement, but most often one just after the finding's first step.</summary>
    private StatementSyntax? NearFinding()
    {
        var places = Subject.StatementsIn(Subject.Member);
        var next = places.Where(statement => statement.SpanStart > Subject.Site.Start).Take(2).ToList();
        return Pick(next.Count > 0 && Random.Next(3) > 0 ? next : places);
    }

    /// <summary>Inserts one call before the statement, most often of a member that looks like a change.</summary>
    private IEnumerable<TextChange> Call(string receiver, ITypeSymbol type, StatementSyntax? place)
    {
        bool onlyChanges = Random.Next(3) > 0;
        var members = RuntimeType(type)!.GetMethods(BindingFlags.Public | BindingFlags.Instance)
            .Where(method => method.DeclaringType != typeof(object) && !method.IsGenericMethod)
            .Where(method => !onlyChanges || LooksLikeChange(method));
        var typeArguments = (type as INamedTypeSymbol)?.TypeArguments ?? [((IArrayTypeSymbol)type).ElementType];
        var member = Pick(Pick(members.GroupBy(method => method.Name))!)!;
        var arguments = member.GetParameters().Select(parameter => Argument(parameter, [.. typeArguments])).ToList();
        string call = member.Name.Split('_') switch
        {
            ["get", var name] => arguments.Count == 0 ? $"_ = {receiver}.{name}" : $"_ = {receiver}[{arguments[0]}]",
            ["set", var name] when arguments.Count == 1 => $"{receiver}.{name} = {arguments[0]}",
            ["set", _] => $"{receiver}[{arguments[0]}] = {arguments[1]}",
            _ => $"{receiver}.{member.Name}({string.Join(", ", arguments)})",
        };
        return InsertBefore(place, call + "; ");
    }

    private string Argument(ParameterInfo parameter, ITypeSymbol[] typeArguments)
    {
        var type = parameter.ParameterType;
        string item = typeArguments.Length > 0 ? Sample(typeArguments[0]) : "'a'";
        return type switch
        {
            _ when parameter.IsOut => "out _",
            { IsGenericParameter: true } => Sample(typeArguments[type.GenericParameterPosition]),
            { Name: "Int32" or "Int64" } => Pick(["0", "0", "1", "2", "100"])!,
            { Name: "Object" } => item,
            { Name: "Char" } => "'a'",
            { Name: "String" } => "\"a\"",
            { Name: "Predicate`1" } => $"each => object.Equals(each, {item}) == {Pick(["true", "false"])}",
            { Name: "Comparison`1" } => "(left, right) => -System.Collections.Comparer.Default.Compare(left, right)",
            { Name: "Action`1" } => "each => { }",
            { IsArray: true } or { Name: "IEnumerable`1" or "Array" } => $"new[] {{ {item}, {item} }}",
            _ => $"default({type.FullName})",
        };
    }

    /// <summary>A value that the generated inputs often hold too.</summary>
    private string Sample(ITypeSymbol type) => type switch
    {
        _ when type.IsString() => Pick(["\"\"", "\"a\"", "\"b\""])!,
        _ when type.IsInteger() || type.IsFloatingPoint() => $"(({Spell(type)}){Random.Next(3)})",
        _ => $"default({Spell(type)})",
    };
}
