namespace Headroom.Analyzers.Rules.Strings;

internal enum UseForm
{
    /// <summary>The same code reads a span.</summary>
    Unchanged,

    /// <summary>The use was <c>AsSpan()</c>.</summary>
    Itself,

    /// <summary><c>span is "constant"</c>.</summary>
    Pattern,

    IsEmpty,

    /// <summary><c>span.Method(arguments)</c>.</summary>
    Call,

    /// <summary><c>span.Method(arguments, StringComparison.Ordinal)</c>.</summary>
    OrdinalCall,

    /// <summary><c>int.Parse(span)</c> and its kin, for <c>Convert.ToInt32</c>.</summary>
    Parse,
}

/// <summary>Code that reads a temporary string, and how it reads a span to the same effect.</summary>
/// <param name="Subject">The temporary string, or the local that holds it.</param>
/// <param name="Whole">The expression that is written anew.</param>
/// <param name="Method">The span's method that is called.</param>
internal sealed record TextUse(UseForm Form, SyntaxNode Subject, SyntaxNode Whole, string? Method = null)
{
    public IReadOnlyList<SyntaxNode> Arguments { get; init; } = [];

    public bool IsNegated { get; init; }

    public ITypeSymbol? Parsed { get; init; }

    public string? Doubt { get; init; }

    /// <param name="cut">The last step that made the string.</param>
    public static TextUse? Of(IOperation subject, Cut cut, RuleContext context)
    {
        var unchanged = new TextUse(UseForm.Unchanged, subject.Syntax, subject.Syntax);
        bool MayMatch() => context.Supports(Capability.CSharp11, subject.Syntax) && !subject.IsInStateMachine();
        var use = subject.Parent switch
        {
            _ when subject.Syntax.Parent is PostfixUnaryExpressionSyntax => null,
            IPropertyReferenceOperation { Property: { Name: "Length" } or { IsIndexer: true } } => unchanged,
            IImplicitIndexerReferenceOperation { Type.SpecialType: SpecialType.System_Char } => unchanged,
            IConversionOperation { IsImplicit: true, Parent: IForEachLoopOperation } or IForEachLoopOperation => subject.IsInStateMachine() ? null : unchanged,
            IConversionOperation => SpanPlaces.IsTakenAsReadOnlySpan(subject) ? unchanged : null,
            IIsPatternOperation test => IsConstant(test.Pattern) && MayMatch() ? unchanged : null,
            ISwitchExpressionOperation choice =>
                choice.Arms.All(arm => IsConstant(arm.Pattern)) && choice.Arms.Any(arm => arm is { Pattern: IDiscardPatternOperation, Guard: null }) && MayMatch() ? unchanged : null,
            ISwitchOperation choice => choice.Cases.SelectMany(section => section.Clauses).All(IsConstant) && !Body.Of(choice).HasGoto && MayMatch() ? unchanged : null,
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test =>
                Equality(subject, cut, test, test.LeftOperand, test.RightOperand, null, context),
            IInvocationOperation call when SpanPlaces.PlainCall(call) is not null => OfMethod(subject, cut, call, context),
            IArgumentOperation { Parent: IInvocationOperation call } when SpanPlaces.PlainCall(call) is not null => OfArgument(subject, cut, call, context),
            _ => null,
        };

        // What replaces a call may not be valid as a statement.
        return use is null || Directives.AreInside(use.Whole) || subject.SemanticModel!.GetOperation(use.Whole)?.Parent is IExpressionStatementOperation ? null : use;
    }

    private static bool IsConstant(ICaseClauseOperation clause) => clause switch
    {
        ISingleValueCaseClauseOperation single => single.Value.ConstantValue.Value is string,
        IPatternCaseClauseOperation pattern => IsConstant(pattern.Pattern),
        _ => clause is IDefaultCaseClauseOperation,
    };

    private static bool IsConstant(IPatternOperation pattern) => pattern.DescendantsAndSelf().OfType<IPatternOperation>()
        .All(part => part is IConstantPatternOperation { Value.ConstantValue.Value: string } or IDiscardPatternOperation or INegatedPatternOperation or IBinaryPatternOperation);

    /// <summary>A method of the temporary string. Without a comparison, those that search for a string follow the culture, and a span's do not.</summary>
    private static TextUse? OfMethod(IOperation subject, Cut cut, IInvocationOperation call, RuleContext context)
    {
        var (name, arguments) = (call.TargetMethod.Name, call.Arguments);
        var comparison = arguments.Length == 2 ? arguments[1].Value : null;
        if (arguments.Length is not (1 or 2) || (comparison is not null && !IsOrdinal(comparison)))
        {
            return null;
        }

        var (value, unchanged) = (arguments[0].Value, new TextUse(UseForm.Unchanged, subject.Syntax, subject.Syntax, name));
        var search = (name, value.Type?.SpecialType, comparison) switch
        {
            _ when value is IConversionOperation { IsImplicit: true } => null,
            ("Equals", SpecialType.System_String, _) => Equality(subject, cut, call, subject, value, comparison, context),
            ("IndexOf" or "LastIndexOf", SpecialType.System_Char, null) => unchanged,
            ("Contains", SpecialType.System_Char, null) when context.Supports(Capability.LaterTextSpans, call.Syntax) => unchanged,
            ("StartsWith" or "EndsWith" or "IndexOf" or "Contains", SpecialType.System_String, not null) => unchanged,
            ("Contains", SpecialType.System_String, null) => new(UseForm.OrdinalCall, subject.Syntax, call.Syntax, name) { Arguments = [Written(value)] },
            _ => null,
        };
        return search is null || name == "Equals" || TextNullness.IsNotNull(value) ? search : search with { Doubt = MayBeNull(value) };
    }

    private static TextUse? OfArgument(IOperation subject, Cut cut, IInvocationOperation call, RuleContext context)
    {
        var (method, arguments) = (call.TargetMethod, call.Arguments);
        var unchanged = new TextUse(UseForm.Unchanged, subject.Syntax, subject.Syntax);
        return !method.IsFramework() ? null : (method.ContainingType.Name, method.Name, arguments.Length) switch
        {
            ("String", "Equals", 1 or 2) when call.Instance is { } text && (arguments.Length == 1 || IsOrdinal(arguments[1].Value)) =>
                Equality(subject, cut, call, text, subject, arguments.ElementAtOrDefault(1)?.Value, context) is { } use
                    ? use with { Doubt = TextNullness.IsNotNull(text) ? null : MayBeNull(text) }
                    : null,
            ("String", "Equals", 2 or 3) when arguments.Length == 2 || IsOrdinal(arguments[2].Value) =>
                Equality(subject, cut, call, arguments[0].Value, arguments[1].Value, arguments.ElementAtOrDefault(2)?.Value, context),
            _ when arguments[0].Value != subject => null,
            ("String", "IsNullOrEmpty", 1) => new(UseForm.IsEmpty, subject.Syntax, call.Syntax),
            ("String", "IsNullOrWhiteSpace", 1) => new(UseForm.Call, subject.Syntax, call.Syntax, "IsWhiteSpace"),
            ("MemoryExtensions", "AsSpan", 1) => new(UseForm.Itself, subject.Syntax, call.Syntax),
            ("Convert", "ToInt16" or "ToInt32" or "ToInt64" or "ToByte" or "ToDouble" or "ToSingle" or "ToDecimal", 1) => new(UseForm.Parse, subject.Syntax, call.Syntax) { Parsed = call.Type },
            ("StringBuilder", "Append", 1) when !MayBeShortBuilder(call) => unchanged,
            (_, "Parse" or "TryParse", _) when ParsesSpans(method, call.Syntax, context) => unchanged,
            _ => null,
        };
    }

    /// <summary>A span would keep a short builder from becoming a concatenation, which saves more.</summary>
    private static bool MayBeShortBuilder(IInvocationOperation append) =>
        !append.IsInLoop() && append.Instance!.First(part => part is not IInvocationOperation { Instance: not null }) is ILocalReferenceOperation or IObjectCreationOperation;

    private static bool ParsesSpans(IMethodSymbol parse, SyntaxNode site, RuleContext context)
    {
        var type = parse.ContainingType;
        bool isNumber = type.SpecialType is >= SpecialType.System_SByte and <= SpecialType.System_Double;
        bool cameLater = type.Name == "Enum" || (parse.Parameters.Any(parameter => parameter.Type.Name == "IFormatProvider") && !parse.Parameters.Any(parameter => parameter.Type.Name.EndsWith("Styles", StringComparison.Ordinal)));
        return (isNumber || type.Name is "Boolean" or "DateTime" or "DateTimeOffset" or "TimeSpan" or "Guid" or "Version" or "Enum") && parse.Parameters[0].Type.IsString()
            && (!cameLater || context.Supports(Capability.LaterTextSpans, site))
            && type.GetMembers(parse.Name).OfType<IMethodSymbol>().Any(twin => twin.Arity == parse.Arity && twin.Parameters.Length >= parse.Parameters.Length
                && twin.Parameters[0].Type is INamedTypeSymbol { Name: "ReadOnlySpan" } span && span.TypeArguments[0].SpecialType == SpecialType.System_Char
                && twin.Parameters.Skip(1).All(parameter => parameter.Ordinal < parse.Parameters.Length
                    ? parameter.Type.Name == parse.OriginalDefinition.Parameters[parameter.Ordinal].Type.Name
                    : parameter.IsOptional));
    }

    private static TextUse? Equality(IOperation subject, Cut cut, IOperation test, IOperation left, IOperation right, IOperation? comparison, RuleContext context)
    {
        var other = left == subject ? right : left;
        if (!other.Type.IsString() || other is IConversionOperation { IsImplicit: true } || other.IsNullConstant() || (other == left && !MaySwap(left, right)))
        {
            return null;
        }

        bool isExact = comparison is null || comparison.ConstantValue.Value is (int)StringComparison.Ordinal;
        var form = !isExact ? UseForm.Call
            : other.ConstantValue.Value is "" || (other as IFieldReferenceOperation)?.Field.Is("System.String", "Empty") == true ? UseForm.IsEmpty
            : other.Syntax is LiteralExpressionSyntax && context.Supports(Capability.CSharp11, test.Syntax) && !test.IsInStateMachine() ? UseForm.Pattern
            : UseForm.Call;

        // As a span, null is empty. That makes no difference beside a piece that cannot be empty, or whose length was read from it.
        bool isSafe = cut.Length.IntegerConstant() > 0 || TextNullness.IsNotNull(other)
            || (subject.Variable() is null && cut.Dereferences(other) && Effects.Of([left, right]).IsPure);
        return new(form, subject.Syntax, test.Syntax, form != UseForm.Call ? null : isExact ? "SequenceEqual" : "Equals")
        {
            Arguments = isExact ? [Written(other)] : [Written(other), Written(comparison!)],
            IsNegated = test is IBinaryOperation { OperatorKind: BinaryOperatorKind.NotEquals },
            Doubt = isSafe ? null : MayBeNull(other),
        };
    }

    private static bool MaySwap(IOperation left, IOperation right) => Effects.Of(left) is { IsHarmless: true } first && Effects.Of(right).Changing(first) is null;

    private static bool IsOrdinal(IOperation comparison) =>
        comparison.Type?.Name == nameof(StringComparison) && comparison.ConstantValue.Value is (int)StringComparison.Ordinal or (int)StringComparison.OrdinalIgnoreCase;

    /// <summary>The code of a value, with the <c>!</c> that the operation tree leaves out.</summary>
    private static SyntaxNode Written(IOperation value) => value.Syntax.Parent.IsKind(SyntaxKind.SuppressNullableWarningExpression) ? value.Syntax.Parent : value.Syntax;

    private static string MayBeNull(IOperation value) => $"{value.Quote()} may be null, which a span would take as empty";
}
