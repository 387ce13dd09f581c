namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Works out how one use of a temporary string can read a span instead.</summary>
/// <param name="subject">The temporary string, or a reference to the local that holds it.</param>
/// <param name="cut">The last step that made the string, or null for a piece of a <c>Split</c>.</param>
internal sealed class TextUseReader(IOperation subject, Cut? cut, RuleContext context)
{
    private TextUse Unchanged => new(UseForm.Unchanged, subject.Syntax, subject.Syntax);

    /// <summary>A pattern keeps its input in a hidden local, which an async method or an iterator cannot.</summary>
    private bool AllowsPatterns => context.Supports(Capability.CSharp11, subject.Syntax) && !subject.IsInStateMachine();

    /// <summary>Null if a use needs the string, or two share their code, as in <c>key == key</c>.</summary>
    public static List<TextUse>? ReadAll(IEnumerable<IOperation> subjects, Cut? last, RuleContext context)
    {
        var uses = new List<TextUse>();
        foreach (var subject in subjects)
        {
            if (new TextUseReader(subject, last, context).Read() is not { } use || uses.Exists(use.Overlaps))
            {
                return null;
            }

            uses.Add(use);
        }

        return uses;
    }

    /// <summary>Null if the use needs a string.</summary>
    private TextUse? Read()
    {
        // `text!` hides from the checks below what the text is written in.
        if (subject.Syntax.Parent is PostfixUnaryExpressionSyntax || ReadUser() is not { } use)
        {
            return null;
        }

        // A callee that gets the text of its argument would see the new code.
        if (use.Form != UseForm.Unchanged && subject.IsQuoted())
        {
            return null;
        }

        // What replaces a call may not be valid as a statement.
        bool isStatement = subject.SemanticModel!.GetOperation(use.Whole)?.Parent is IExpressionStatementOperation;
        return isStatement || Directives.AreInside(use.Whole) ? null : use;
    }

    private static bool IsOrdinal(IOperation comparison) =>
        comparison.Type.Is("System.StringComparison")
        && comparison.ConstantValue.Value is (int)StringComparison.Ordinal or (int)StringComparison.OrdinalIgnoreCase;

    private static bool IsEmptyString(IOperation text) =>
        text.ConstantValue.Value is "" || text.Callee().Is("System.String", "Empty");

    private static bool MaySwap(IOperation left, IOperation right) =>
        Effects.Of(left).IsHarmless && Effects.Of(right).Changing(left) is null;

    /// <summary>A span would keep a short builder from becoming a concatenation, which saves more.</summary>
    private static bool MayBeShortBuilder(IInvocationOperation append)
    {
        var builder = append.Instance;
        while (builder is IInvocationOperation { Instance: { } earlier })
        {
            builder = earlier;
        }

        return builder is ILocalReferenceOperation or IObjectCreationOperation && !append.IsInLoop();
    }

    private TextUse? ReadUser() => subject.Parent switch
    {
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test =>
            Equality(test, test.LeftOperand, test.RightOperand, comparison: null),
        IInvocationOperation call => PlainCall.Of(call) is null ? null : AsReceiver(call),
        IArgumentOperation { Parent: IInvocationOperation call } =>
            PlainCall.Of(call) is null ? null : AsArgument(call),
        _ => ServesAsWritten() ? Unchanged : null,
    };

    private bool ServesAsWritten() => subject.Parent switch
    {
        _ when SpanPlaces.IsIterated(subject) => !subject.IsInStateMachine(),
        IPropertyReferenceOperation { Property: var property } => property.ContainingType.IsString(),
        IImplicitIndexerReferenceOperation element => element.Type?.SpecialType == SpecialType.System_Char,
        IConversionOperation => SpanPlaces.IsTakenAsReadOnlySpan(subject),
        var user => ConstantPatterns.AreOnlyTests(user) && AllowsPatterns,
    };

    /// <summary>Without a comparison, a search for a string follows the culture, and that of a span does not.</summary>
    private TextUse? AsReceiver(IInvocationOperation call)
    {
        var (method, arguments) = (call.TargetMethod, call.Arguments);
        if (!method.ContainingType.IsString() || arguments.Length is not (1 or 2))
        {
            return null;
        }

        var (value, comparison) = (arguments[0].Value, arguments.For(1));
        if (value is IConversionOperation { IsImplicit: true } || (comparison is not null && !IsOrdinal(comparison)))
        {
            return null;
        }

        if (method.Name == nameof(Equals))
        {
            return Equality(call, subject, value, comparison);
        }

        var same = Unchanged with { Method = method.Name };
        var search = (method.Name, value.Type?.SpecialType, comparison) switch
        {
            ("IndexOf" or "LastIndexOf", SpecialType.System_Char, null) => same,
            ("Contains", SpecialType.System_Char, null) when context.Supports(Capability.LaterTextSpans, call.Syntax) =>
                same,
            ("StartsWith" or "EndsWith" or "IndexOf" or "Contains", SpecialType.System_String, not null) => same,
            ("Contains", SpecialType.System_String, null) =>
                same with { Form = UseForm.OrdinalCall, Whole = call.Syntax, Arguments = [TextUse.Written(value)] },
            _ => null,
        };
        return search?.NeedingNotNull(value);
    }

    private TextUse? AsArgument(IInvocationOperation call)
    {
        var (method, arguments) = (call.TargetMethod, call.Arguments);
        if (method.Is("System.String", nameof(Equals)))
        {
            return AsArgumentOfEquals(call);
        }

        if (arguments[0].Value != subject)
        {
            return null;
        }

        if (SpanParsing.HasOverload(method, call.Syntax, context))
        {
            return Unchanged;
        }

        return arguments.Length == 1 ? AsOnlyArgument(call) : null;
    }

    private TextUse? AsOnlyArgument(IInvocationOperation call) => call.TargetMethod switch
    {
        var method when method.Is("System.String", "IsNullOrEmpty") =>
            new(UseForm.IsEmpty, subject.Syntax, call.Syntax),
        var method when method.Is("System.String", "IsNullOrWhiteSpace") =>
            new(UseForm.Call, subject.Syntax, call.Syntax, "IsWhiteSpace"),
        var method when method.Is("System.MemoryExtensions", "AsSpan") =>
            new(UseForm.Itself, subject.Syntax, call.Syntax),
        var method when method.Is(BuilderUse.BuilderType, "Append") => MayBeShortBuilder(call) ? null : Unchanged,
        var method when SpanParsing.IsParseInDisguise(method) =>
            new(UseForm.Parse, subject.Syntax, call.Syntax) { Parsed = call.Type },
        _ => null,
    };

    /// <summary><c>text.Equals(subject)</c> or <c>string.Equals(a, b)</c>, with or without a comparison.</summary>
    private TextUse? AsArgumentOfEquals(IInvocationOperation call)
    {
        var values = call.Arguments.Select(argument => argument.Value).ToList();
        if (call.Instance is { } receiver)
        {
            values.Insert(0, receiver);
        }

        var comparison = values.ElementAtOrDefault(2);
        if (comparison is not null && !IsOrdinal(comparison))
        {
            return null;
        }

        // A null receiver threw.
        var use = Equality(call, values[0], values[1], comparison);
        return call.Instance is null ? use : use?.NeedingNotNull(call.Instance);
    }

    private TextUse? Equality(IOperation test, IOperation left, IOperation right, IOperation? comparison)
    {
        var other = left == subject ? right : left;
        if (!other.Type.IsString() || other is IConversionOperation { IsImplicit: true } || other.IsNullConstant())
        {
            return null;
        }

        // The span becomes the receiver, and so is evaluated first.
        if (other == left && !MaySwap(left, right))
        {
            return null;
        }

        var use = ComparedWith(other, comparison) with
        {
            Whole = test.Syntax,
            IsNegated = test is IBinaryOperation { OperatorKind: BinaryOperatorKind.NotEquals },
        };

        // As a span, null is empty. That matters only if the piece can be empty too, and the cut has not thrown.
        bool cutThrowsForNull =
            subject.Variable() is null && cut?.Dereferences(other) == true && Effects.Of([left, right]).IsPure;
        return cut is { IsNeverEmpty: true } || cutThrowsForNull ? use : use.NeedingNotNull(other);
    }

    private TextUse ComparedWith(IOperation other, IOperation? comparison)
    {
        var call = Unchanged with { Form = UseForm.Call, Arguments = [TextUse.Written(other)] };
        if (comparison is { ConstantValue.Value: not (int)StringComparison.Ordinal })
        {
            return call with { Method = nameof(Equals), Arguments = [.. call.Arguments, comparison.Syntax] };
        }

        if (IsEmptyString(other))
        {
            return call with { Form = UseForm.IsEmpty };
        }

        return other.Syntax is LiteralExpressionSyntax && AllowsPatterns
            ? call with { Form = UseForm.Pattern }
            : call with { Method = "SequenceEqual" };
    }
}
