namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Writes out what a test stands for, through its wrappers, with each test for one architecture widened.
/// </summary>
/// <param name="place">The test, where the text will stand.</param>
/// <param name="newTest">What a test for one architecture becomes.</param>
internal sealed class WidenedCondition(IOperation place, string newTest, IsaAnalysis isa)
{
    /// <summary>Null if some part of it cannot be written at the place.</summary>
    public string? Text() => TextOf(place, isCached: false);

    private static string Negation(string operand) => operand.Contains(' ') ? $"!({operand})" : "!" + operand;

    private static string Join(string left, string right, bool isConjunction)
    {
        string[] operands = left == right ? [left] : [left, right];
        return isConjunction
            ? string.Join(" && ", operands.Select(operand => operand.Contains("||") ? $"({operand})" : operand))
            : string.Join(" || ", operands);
    }

    private static bool CannotChange(IOperation part) =>
        part.Variable() is { } variable
            ? Body.Of(part).IsNeverReassigned(variable)
            : part is { ConstantValue.HasValue: true } or IBinaryOperation or IConversionOperation || IsLength(part);

    private static bool IsLength(IOperation part) =>
        part is IPropertyReferenceOperation { Property.Name: "Length", Instance.Type: var buffer }
        && (buffer is IArrayTypeSymbol or { SpecialType: SpecialType.System_String } || buffer.IsSpan());

    /// <param name="isCached">
    /// Whether a variable took the value earlier, so that it must not have changed since.
    /// </param>
    private string? TextOf(IOperation test, bool isCached)
    {
        Operations.GuardStack();
        if (Conditions.Unwrap(test) is { } negation)
        {
            string? operand = TextOf(negation.Operand, isCached);
            return operand is not null && negation.Negates ? Negation(operand) : operand;
        }

        if (BooleanChains.AsChain(test) is { } chain)
        {
            return TextOf(chain.LeftOperand, isCached) is { } left && TextOf(chain.RightOperand, isCached) is { } right
                ? Join(left, right, BooleanChains.IsConjunction(chain))
                : null;
        }

        if (!isa.Tests.IsForOneArchitecture(test))
        {
            return StaticSwitch(test, isCached) ?? RepeatedTest(test);
        }

        return isa.Tests.FrameworkTest(test) is not null ? newTest : InlinedWrapper(test, isCached);
    }

    private string? InlinedWrapper(IOperation test, bool isCached)
    {
        if (isa.Wrappers.OnlyValue(test) is not { } value || isa.Wrappers.MayHaveEffect(test))
        {
            return null;
        }

        bool isComputedOnEachRead = test.Variable() is null && value.Root() is IBlockOperation or IMethodBodyOperation;
        return TextOf(value, isCached || !isComputedOnEachRead);
    }

    /// <summary>A static flag, such as one that turns the vector code off.</summary>
    private string? StaticSwitch(IOperation test, bool isCached)
    {
        var (model, position) = (place.SemanticModel!, place.Syntax.SpanStart);
        if (test is not IMemberReferenceOperation { Member: { IsStatic: true } member }
            || !model.IsAccessible(position, member))
        {
            return null;
        }

        if (isCached && member is not (IFieldSymbol { IsReadOnly: true } or IFieldSymbol { IsConst: true }))
        {
            return null;
        }

        return model.LookupSymbols(position, name: member.Name).Any(member.IsSameAs)
            ? member.Name
            : $"{member.ContainingType.ToMinimalDisplayString(model, position)}.{member.Name}";
    }

    /// <summary>The rest of a local flag, such as a test of a length, which gives the same result again.</summary>
    private string? RepeatedTest(IOperation test)
    {
        string text = test.Syntax.ToString();
        if (test is not (IBinaryOperation or IPropertyReferenceOperation) || test.Root() != place.Root())
        {
            return null;
        }

        bool givesSameResult =
            test.ChildOperations.Any() && Operands.IsPure(test) && test.Descendants().All(CannotChange);
        return givesSameResult && !text.Contains('\n') ? text : null;
    }
}
