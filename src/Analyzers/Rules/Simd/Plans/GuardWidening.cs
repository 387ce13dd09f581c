namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Turns tests for one architecture into <c>Vector128.IsHardwareAccelerated</c>, and keeps whatever else a condition asks.</summary>
internal sealed class GuardWidening(PortPlan plan, Guards guards)
{
    public const string Accelerated = "Vector128.IsHardwareAccelerated";

    public void Widen(IEnumerable<IOperation> tests, List<Swap> swaps)
    {
        foreach (var condition in tests.GroupBy(GuardSite.WholeCondition))
        {
            var written = new HashSet<Term>();
            foreach (var test in condition)
            {
                Widen(test, swaps, written);
            }
        }
    }

    private void Widen(IOperation test, List<Swap> swaps, HashSet<Term> written)
    {
        Operations.GuardStack();
        string? text = TextOf(test, test);

        // A wrapper that only this guard reads is widened itself, unless its name would then be wrong.
        if (swaps == plan.InPlace && IsOnlyUse(test) && guards.Tests.OnlyValue(test) is { } value && (text is null || guards.Model.SetNameIn(MachineTests.Wrapper(test)!.Name) is null))
        {
            Widen(MachineTests.Leaves(value).Where(IsForOneArchitecture), swaps);
            return;
        }

        if (text is null)
        {
            plan.Refuse($"{test.Quote()} is more than a test of the processor");
            return;
        }

        // In 'Sse2.IsSupported && Ssse3.IsSupported' the second test goes.
        var term = test.Parent is IUnaryOperation not ? not : test;
        var chain = term.Ancestors().TakeWhile(outer => MachineTests.AsChain(outer)?.OperatorKind == MachineTests.AsChain(term.Parent)?.OperatorKind && outer is IBinaryOperation).LastOrDefault();
        bool isRepeat = chain is not null && !written.Add(new(chain, term == test ? text : "!" + text));
        swaps.Add(isRepeat && term.Syntax.Parent is BinaryExpressionSyntax binary && binary.Right == term.Syntax && !Directives.AreInside(binary)
            ? new TextSwap(binary.SyntaxTree, TextSpan.FromBounds(binary.Left.Span.End, binary.Span.End), "")
            : TextSwap.Of(test.Syntax, text));
    }

    private bool IsForOneArchitecture(IOperation test) => guards.Tests.Evaluate(test) != guards.Tests.Evaluate(test, widened: true);

    private bool IsOnlyUse(IOperation test) => MachineTests.Wrapper(test) switch
    {
        ILocalSymbol local => Body.Of(test).References(local).Count == 1 && !Body.Of(test).IsInDisabledCode(local),
        { DeclaredAccessibility: Accessibility.Private } member => guards.Source.UsesOf(member, test).Count == 1
            && member.ContainingType.DeclaringSyntaxReferences.All(part => !Directives.DisabledTextMentions(part.GetSyntax(), member.Name))
            && member.DeclaringSyntaxReferences.All(declaration => declaration.SyntaxTree == test.Syntax.SyntaxTree),
        _ => false,
    };

    /// <summary>The widened condition as it can be written at <paramref name="place"/>, or null if it cannot.</summary>
    /// <param name="isCached">Whether the condition's value was stored earlier, so that its operands must not have changed since.</param>
    private string? TextOf(IOperation test, IOperation place, bool isCached = false)
    {
        Operations.GuardStack();
        if (Conditions.Unwrap(test) is var (operand, negates))
        {
            return TextOf(operand, place, isCached) is not { } inner ? null : !negates ? inner : inner.Contains(' ') ? $"!({inner})" : "!" + inner;
        }

        if (MachineTests.AsChain(test) is { } chain)
        {
            string joint = MachineTests.IsConjunction(chain) ? " && " : " || ";
            string?[] sides = [TextOf(chain.LeftOperand, place, isCached), TextOf(chain.RightOperand, place, isCached)];
            return sides.Contains(null) ? null : string.Join(joint, sides.Distinct().Select(side => joint == " && " && side!.Contains("||") ? $"({side})" : side));
        }

        if (IsForOneArchitecture(test))
        {
            return guards.Tests.Direct(test) is not null ? Accelerated
                : guards.Tests.OnlyValue(test) is { } value ? TextOf(value, place, isCached || value.Root() is not (IBlockOperation or IMethodBodyOperation) || test is ILocalReferenceOperation)
                : null;
        }

        if (test is IMemberReferenceOperation { Member: { IsStatic: true } member } && place.SemanticModel!.IsAccessible(place.Syntax.SpanStart, member)
            && (!isCached || member is IFieldSymbol { IsReadOnly: true } or IFieldSymbol { IsConst: true }))
        {
            return NameOf(member, test.Syntax, place);
        }

        // The rest of a local flag, such as a test of the length, can be repeated if it cannot have changed.
        return test.Root() == place.Root() && test is IBinaryOperation or IPropertyReferenceOperation && Porter.IsPure(test) && !test.Syntax.ToString().Contains('\n')
            && test.Descendants().All(part => part.Variable() is { } variable
                ? Body.Of(part).IsNeverReassigned(variable)
                : part.ConstantValue.HasValue || part is IBinaryOperation or IConversionOperation or IPropertyReferenceOperation { Property.Name: "Length" })
            ? test.Syntax.ToString()
            : null;
    }

    /// <summary>A static member as it is spelled if that means it at <paramref name="place"/> too, which is far quicker to tell than its shortest name.</summary>
    private static string NameOf(ISymbol member, SyntaxNode spelled, IOperation place)
    {
        var (model, position, text) = (place.SemanticModel!, place.Syntax.SpanStart, spelled.ToString());
        return text.All(character => character == '.' || SyntaxFacts.IsIdentifierPartCharacter(character))
            && member.IsSameAs(model.GetSpeculativeSymbolInfo(position, spelled, SpeculativeBindingOption.BindAsExpression).Symbol) ? text
            : model.LookupSymbols(position, name: member.Name).Contains(member, SymbolEqualityComparer.Default) ? member.Name
            : $"{member.ContainingType.ToMinimalDisplayString(model, position)}.{member.Name}";
    }

    /// <summary>The new text of one operand of a chain.</summary>
    private sealed record Term(IOperation Chain, string Text);
}
