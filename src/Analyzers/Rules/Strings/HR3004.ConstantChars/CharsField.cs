namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Matches a private array of characters that is only ever searched for.</summary>
internal static class CharsField
{
    public static ConstantChars? Match(IFieldInitializerOperation initializer, RuleContext context)
    {
        var field = initializer.InitializedFields[0];
        if (field is not { IsStatic: true, IsReadOnly: true, DeclaredAccessibility: Accessibility.Private }
            || field.Type is not IArrayTypeSymbol
            || CharList.Of(initializer.Value) is not { Value.Length: > ConstantChars.MostArguments } chars)
        {
            return null;
        }

        // Other variables of the declaration would change their type with it.
        var clause = (EqualsValueClauseSyntax)initializer.Syntax;
        if (clause.Parent?.Parent is not VariableDeclarationSyntax { Variables.Count: 1 } declaration
            || Directives.AreInside(declaration)
            || !context.Supports(Capability.CharSearchValues, declaration))
        {
            return null;
        }

        // All uses must be in sight, and none may find the field still null: the overloads differ in what they throw.
        if (field.ContainingType.DeclaringSyntaxReferences.Length > 1 || Fields.OnlyValue(field) is null)
        {
            return null;
        }

        if (SearchesFor(field, initializer.SemanticModel!, context) is not { Count: > 0 } searches
            || SearchedTexts(searches, context) is not { } texts)
        {
            return null;
        }

        // A few characters gain only in a search of a string, and too little to earn a null check.
        bool needsNullCheck = texts.Exists(text => text.MayBeNull);
        if (chars.Value.Length < ConstantChars.FewestForTable && (texts.Count == 0 || needsNullCheck))
        {
            return null;
        }

        return new(clause, clause.Value.Span, chars, CharsForm.SearchValuesField, texts)
        {
            FieldType = declaration.Type,
            Payoff = needsNullCheck ? Payoff.AddsCode : Payoff.Clear,
        };
    }

    /// <summary>The calls that take the field as their last argument, or null if it has any other use.</summary>
    private static List<IInvocationOperation>? SearchesFor(IFieldSymbol field, SemanticModel model, RuleContext context)
    {
        var searches = new List<IInvocationOperation>();
        foreach (var name in Fields.Mentions(field))
        {
            if (Fields.Bind(field, name, model, context.Cancellation) is not { } use
                || use.Syntax.Parent is not ArgumentSyntax { NameColon: null, Parent.Parent: { } syntax }
                || model.GetOperation(syntax, context.Cancellation) is not IInvocationOperation call)
            {
                return null;
            }

            if (!use.IsWithin(call.Arguments.Last()) || !MayBeRewritten(call, context))
            {
                return null;
            }

            searches.Add(call);
        }

        return searches;
    }

    /// <summary>The checks that every finding gets at its own site, here for another member.</summary>
    private static bool MayBeRewritten(IOperation call, RuleContext context) =>
        !call.IsInExpressionTree() && !call.IsQuoted() && !Configurations.Varies(call, context);

    /// <summary>The strings that must become spans, or null unless every call has an overload for the table.</summary>
    private static List<SearchedText>? SearchedTexts(List<IInvocationOperation> searches, RuleContext context)
    {
        var texts = new List<SearchedText>();
        foreach (var call in searches)
        {
            if (SearchedText.Of(call, context) is { } text)
            {
                texts.Add(text);
            }
            else if (!CharsArgument.IsSpanSearch(call.TargetMethod)
                || Extensions.ReviewReason(call.TargetMethod.Name, call, context) is not null)
            {
                return null;
            }
        }

        return texts;
    }
}
