namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Turns tests for one architecture into <c>Vector128.IsHardwareAccelerated</c>, and keeps whatever else a
/// condition asks.
/// </summary>
internal sealed class GuardWidening(PortPlan plan, IsaAnalysis isa, bool needsLittleEndian)
{
    public const string Accelerated = "Vector128.IsHardwareAccelerated";

    private readonly string _newTest =
        needsLittleEndian ? $"{Accelerated} && BitConverter.IsLittleEndian" : Accelerated;

    /// <summary>Adds the changes to one of the plan's lists.</summary>
    public void Widen(IEnumerable<IOperation> tests, List<Replacement> replacements)
    {
        Operations.GuardStack();
        var written = new HashSet<(IOperation Chain, string Operand)>();
        foreach (var test in tests)
        {
            string? text = new WidenedCondition(test, _newTest, isa).Text();
            if (replacements == plan.InPlace && ValueToWiden(test, canInline: text is not null) is { } value)
            {
                Widen(BooleanChains.Leaves(value).Where(isa.Tests.IsForOneArchitecture), replacements);
            }
            else if (text is null || IsShownToCallee(test))
            {
                plan.Refuse($"{test.Quote()} is more than a test of the processor");
            }
            else
            {
                replacements.Add(RemovalOfRepeat(test, text, written) ?? new ExpressionReplacement(test.Syntax, text));
            }
        }
    }

    /// <summary>An assertion that only repeats the guard never fails, so its text is never seen.</summary>
    private static bool IsShownToCallee(IOperation test) =>
        test.IsQuoted()
            && test.Parent is not IArgumentOperation { Parent: IInvocationOperation { TargetMethod.Name: "Assert" } };

    /// <summary>In <c>Sse2.IsSupported &amp;&amp; Ssse3.IsSupported</c> the second test goes.</summary>
    private static Replacement? RemovalOfRepeat(IOperation test, string text, HashSet<(IOperation, string)> written)
    {
        var operand = test.Parent is IUnaryOperation not ? not : test;
        if (BooleanChains.AsChain(operand.Parent) is not { } link)
        {
            return null;
        }

        var chain = operand.Ancestors()
            .TakeWhile(outer => BooleanChains.AsChain(outer)?.OperatorKind == link.OperatorKind);
        if (written.Add((chain.Last(), operand == test ? text : "!" + text)))
        {
            return null;
        }

        return operand.Syntax.Parent is BinaryExpressionSyntax pair
            && pair.Right == operand.Syntax
            && !Directives.AreInside(pair)
                ? TextReplacement.Removing(pair.SyntaxTree, pair.Left.Span.End, pair.Span.End)
                : null;
    }

    /// <summary>A wrapper that only this test reads is widened itself, unless its name would then be wrong.</summary>
    private IOperation? ValueToWiden(IOperation test, bool canInline)
    {
        if (Wrappers.ReadBy(test) is not { } wrapper || !IsOnlyUse(test, wrapper))
        {
            return null;
        }

        return canInline && isa.Model.SetNameIn(wrapper.Name) is not null ? null : isa.Wrappers.OnlyValue(test);
    }

    private bool IsOnlyUse(IOperation test, ISymbol wrapper)
    {
        if (wrapper is ILocalSymbol local)
        {
            return Body.Of(test).References(local).Count == 1 && !Body.Of(test).IsInDisabledCode(local);
        }

        bool isPrivateToFile = wrapper.DeclaredAccessibility == Accessibility.Private
            && wrapper.Locations.All(declaration => declaration.SourceTree == test.Syntax.SyntaxTree);
        return isPrivateToFile
            && isa.Source.UsesOf(wrapper, test).Count == 1
            && !isa.Source.IsNamedIndirectly(wrapper);
    }
}
