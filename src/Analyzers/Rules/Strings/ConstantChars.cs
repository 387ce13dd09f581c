namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ConstantCharsAnalyzer() : OperationAnalyzer(Catalog.ConstantChars, OperationKind.Invocation, OperationKind.FieldInitializer)
{
    protected override string[] Methods { get; } =
        ["IndexOfAny", "LastIndexOfAny", "IndexOfAnyExcept", "LastIndexOfAnyExcept", "ContainsAny", "ContainsAnyExcept", "Trim", "TrimStart", "TrimEnd", "Split"];

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        operation is IInvocationOperation call ? ConstantChars.Match(call, context) : ConstantChars.Match((IFieldInitializerOperation)operation, context);
}

internal enum CharsForm
{
    /// <summary>The characters become arguments of their own.</summary>
    Arguments,

    ArrayField,

    SearchValuesField,
}

/// <summary>Constant characters that are put in a new array for each call, or that each search has to prepare anew.</summary>
/// <param name="List">The code that gives the characters: an argument, several <c>params</c> arguments, or a field's initialiser.</param>
/// <param name="Texts">The strings that are then searched as spans.</param>
internal sealed record ConstantChars(SyntaxNode Site, TextSpan List, CharList Chars, CharsForm Form, List<SearchedText> Texts)
    : Finding(Location.Create(Site.SyntaxTree, List), Form switch
    {
        CharsForm.Arguments => "Pass the characters themselves, which needs no array",
        CharsForm.ArrayField => "Keep these characters in a static field, so that each call need not make an array",
        _ => "Keep these characters in a SearchValues<char>, which prepares the search once",
    })
{
    /// <summary>The span searches take up to three characters as arguments.</summary>
    private const int MostArguments = 3;

    /// <summary>A search of a span allocates nothing, and has a fast path of its own for fewer characters than this.</summary>
    private const int FewestForSpan = 6;

    public string Method { get; init; } = "";

    /// <summary>The method's name, if <c>Any</c> is to be dropped from it.</summary>
    public SimpleNameSyntax? Renamed { get; init; }

    /// <summary>The type that gains a field.</summary>
    public TypeDeclarationSyntax? Host { get; init; }

    /// <summary>The type of a field that is there already.</summary>
    public TypeSyntax? FieldType { get; init; }

    public static ConstantChars? Match(IInvocationOperation call, RuleContext context)
    {
        var method = call.TargetMethod;
        bool isOnSpan = IsSpanSearch(method);
        if (!(isOnSpan || (method.Name is "IndexOfAny" or "LastIndexOfAny" or "Trim" or "TrimStart" or "TrimEnd" or "Split" && method.ContainingType.IsString()))
            || call.Syntax is not InvocationExpressionSyntax { ArgumentList.Arguments: { Count: > 0 } written } syntax
            || call.Arguments.FirstOrDefault(argument => argument.Parameter?.Ordinal == (isOnSpan ? 1 : 0)) is not { Parameter.Type: var type } argument
            || !(isOnSpan || type is IArrayTypeSymbol { ElementType.SpecialType: SpecialType.System_Char })
            || CharList.Of(argument.Value) is not { } chars || Directives.AreInside(syntax) || SpanPlaces.RunsOnce(call))
        {
            return null;
        }

        // Newer targets have overloads that take these without an array: a span for Split, and one character for Trim.
        bool isParams = argument.ArgumentKind == ArgumentKind.ParamArray;
        var list = isParams ? written.Span : written.FirstOrDefault(item => item.Span.Contains(argument.Value.Syntax.Span))?.Expression.Span;
        bool mayBeSpan = method.Name == "Split" && (isParams || (argument.Value.Syntax is CollectionExpressionSyntax && context.Settings.TargetFrameworks is { Length: > 1 }));
        if (list is null || mayBeSpan || (isParams && chars.Value.Length == 1))
        {
            return null;
        }

        var found = new ConstantChars(syntax, list.Value, chars, CharsForm.Arguments, []) { Method = method.Name };
        bool isPositional = written.All(item => item.NameColon is null);
        return !isOnSpan ? MatchOnString(found, call, isPositional, context)
            : chars.Value.Length >= FewestForSpan && isPositional && HostOf(syntax) is { } host && context.Supports(Capability.CharSearchValues, host)
                ? InField(found, CharsForm.SearchValuesField, call)
            : null;
    }

    /// <summary>A private array that is only ever searched for.</summary>
    public static ConstantChars? Match(IFieldInitializerOperation initializer, RuleContext context)
    {
        if (initializer.InitializedFields[0] is not { IsStatic: true, IsReadOnly: true, DeclaredAccessibility: Accessibility.Private, Type: IArrayTypeSymbol { ElementType.SpecialType: SpecialType.System_Char } } field
            || CharList.Of(initializer.Value) is not { Value.Length: > MostArguments } chars || field.ContainingType.DeclaringSyntaxReferences.Length > 1 || field.GetAttributes().Any()
            || initializer.Syntax is not EqualsValueClauseSyntax { Parent.Parent: VariableDeclarationSyntax { Variables.Count: 1 } declaration } clause
            || Directives.AreInside(declaration) || Fields.IsInDisabledCode(field) || !context.Supports(Capability.CharSearchValues, declaration))
        {
            return null;
        }

        var texts = new List<SearchedText>();
        bool gains = false;
        foreach (var name in Fields.Mentions(field))
        {
            var use = Fields.Place(name);
            if (use.Parent is not ArgumentSyntax { NameColon: null, Parent.Parent: { } syntax } || initializer.SemanticModel!.GetOperation(syntax, context.Cancellation) is not IInvocationOperation call
                || !Names.Meaning(name, initializer.SemanticModel, out _)!.OriginalDefinition.IsSameAs(field) || call.IsInExpressionTree())
            {
                return null;
            }

            if (SearchedText.Of(call, context) is { } text)
            {
                texts.Add(text);
            }
            else if (!IsSpanSearch(call.TargetMethod) || !call.Arguments[1].Syntax.Span.Contains(use.Span))
            {
                return null;
            }

            gains |= texts.Count > 0 || chars.Value.Length >= FewestForSpan;
        }

        bool isNested = texts.Exists(outer => texts.Exists(inner => inner != outer && outer.Text.Span.Contains(inner.Text.Span)));
        return gains && !isNested ? new(clause, clause.Value.Span, chars, CharsForm.SearchValuesField, texts) { FieldType = declaration.Type } : null;
    }

    private static ConstantChars? MatchOnString(ConstantChars found, IInvocationOperation call, bool isPositional, RuleContext context)
    {
        int count = found.Chars.Value.Length;
        var callee = ((InvocationExpressionSyntax)found.Site).Expression;
        bool isSearch = found.Method.EndsWith("Any", StringComparison.Ordinal);

        // After a single character, a count that is itself a character would be taken as a second separator.
        if (count == 1 && isPositional && (isSearch || context.Supports(Capability.CharOverloads, found.Site))
            && call.Arguments.Skip(1).All(other => other.Value is not IConversionOperation { IsImplicit: true }))
        {
            return found with { Renamed = isSearch ? (callee as MemberAccessExpressionSyntax)?.Name ?? ((MemberBindingExpressionSyntax)callee).Name : null };
        }

        return SearchedText.Of(call, context) switch
        {
            { } text when count <= MostArguments => found with { Texts = [text] },
            { } text when HostOf(found.Site) is { } host && context.Supports(Capability.CharSearchValues, host) => InField(found with { Texts = [text] }, CharsForm.SearchValuesField, call),
            _ => InField(found, CharsForm.ArrayField, call),
        };
    }

    /// <summary>The field goes first in its type, so that it is ready for the other initialisers. Those of another part may run sooner.</summary>
    private static ConstantChars? InField(ConstantChars found, CharsForm form, IOperation call)
    {
        if (!found.Chars.IsPortable || HostOf(found.Site) is not { } host || call.SemanticModel!.GetDeclaredSymbol(host) is not { } type)
        {
            return null;
        }

        bool mayRunSooner = type.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).Where(part => part != host).OfType<TypeDeclarationSyntax>()
            .SelectMany(part => part.Members).Any(RunsCodeAtStart);
        return new(found.Site, found.List, found.Chars, form, found.Texts)
        {
            Method = found.Method,
            Host = host,
            Doubt = mayRunSooner ? $"a static initialiser in another part of '{type.Name}' may run before the new field is set" : null,
        };
    }

    private static bool RunsCodeAtStart(MemberDeclarationSyntax member) => member.Modifiers.Any(SyntaxKind.StaticKeyword) && member switch
    {
        BaseFieldDeclarationSyntax field => field.Declaration.Variables.Any(variable => variable.Initializer is { Value: not LiteralExpressionSyntax }),
        _ => member is PropertyDeclarationSyntax { Initializer.Value: not LiteralExpressionSyntax },
    };

    private static TypeDeclarationSyntax? HostOf(SyntaxNode site) =>
        site.Ancestors().OfType<TypeDeclarationSyntax>().FirstOrDefault(type => type.Identifier.Span.Length > 0) is { OpenBraceToken.Span.Length: > 0 } host ? host : null;

    private static bool IsSpanSearch(IMethodSymbol method) =>
        method.Name is "IndexOfAny" or "LastIndexOfAny" or "IndexOfAnyExcept" or "LastIndexOfAnyExcept" or "ContainsAny" or "ContainsAnyExcept"
        && method.ContainingType.Is("System.MemoryExtensions") && method.Parameters.Length == 2
        && method.Parameters[1].Type is INamedTypeSymbol { Name: "ReadOnlySpan" } values && values.TypeArguments[0].SpecialType == SpecialType.System_Char;
}
