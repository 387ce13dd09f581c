namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class HashCodeBytesAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR7004", "Add bytes to a HashCode at once")
    {
        Message = "Use HashCode.AddBytes, which mixes in four bytes at a time",
        Description = "HashCode.Add widens each byte to 32 bits and mixes it in by itself. "
            + "AddBytes takes four at a time, and so gives another hash.",
        Level = RuleLevel.Review,
    };

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.HashCodeAddBytes);

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Loop.Of(operation) is not { } loop || OnlyAdd(loop) is not { Instance: { } hash } add || !IsPlace(hash))
        {
            return null;
        }

        if (loop.IsShort || !context.Supports(Capability.HashCodeAddBytes, loop.Syntax))
        {
            return null;
        }

        var value = WithoutWidening(add.Arguments[0].Value);
        var found = loop.Item is null ? MatchIndexed(loop, add, value) : MatchEach(loop, hash, value);
        if (found is null || !HoldsBytes(found.Buffer.Type))
        {
            return null;
        }

        return found with
        {
            ReviewReason = "the hash differs from that of the same bytes added one by one",
            HasRewrite = found.HasRewrite && !Directives.AreInside(loop.Syntax),
        };
    }

    /// <summary>The call of <c>HashCode.Add</c> that is all of the loop's work, or null.</summary>
    private static IInvocationOperation? OnlyAdd(Loop loop)
    {
        var first = loop.Statements.FirstOrDefault() as IExpressionStatementOperation;
        if (first?.Operation is not IInvocationOperation { Arguments.Length: 1 } call
            || !call.TargetMethod.Is("System.HashCode", "Add"))
        {
            return null;
        }

        return loop.Work.Length == 1 && loop.Work[0] == first ? call : null;
    }

    private static bool IsPlace(IOperation hash) =>
        hash.Variable() is not null
        || hash.HasOnly(part => part is IFieldReferenceOperation or IInstanceReferenceOperation);

    /// <summary>A byte, its hash code and its value as an <c>int</c> all add the same.</summary>
    private static IOperation WithoutWidening(IOperation value)
    {
        if (value is IInvocationOperation { TargetMethod.Name: nameof(GetHashCode), Instance: { } hashed })
        {
            value = hashed;
        }

        return value is IConversionOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } cast
            ? cast.Operand
            : value;
    }

    private static HashCodeBytes? MatchEach(Loop loop, IOperation hash, IOperation value) =>
        loop is { Collection: { } buffer, Statements.Length: 1 } && loop.Item.IsSameAs(value.Variable())
            ? new(loop, hash, buffer, Range: null)
            : null;

    private static HashCodeBytes? MatchIndexed(Loop loop, IInvocationOperation add, IOperation value)
    {
        if (loop is not { Tests.Count: 1, InductionVariables.Count: 1, Test: { Stride: 1 } test }
            || Element.Of(value) is not { IsInGrid: false } element)
        {
            return null;
        }

        var counter = test.Index;
        if (AffineExpression.Of(element.LastIndex) is not { } index || AffineExpression.Of(test.Bound) is not { } bound)
        {
            return null;
        }

        // The loop writes only its counter and the hash, so any other pure operand is loop-invariant.
        var offsets = index.Terms.Select(term => term.SymbolicValue).Where(term => !term.IsSameAs(counter.Self));
        IOperation[] operands = [element.Buffer, test.Bound, .. offsets.Select(offset => offset.Operation)];
        if (index.FactorOf(counter.Self) != 1 || !operands.All(operand => IsPureWithout(counter, operand)))
        {
            return null;
        }

        var start = index.Replace(counter.Self, counter.First);
        var count = test.TripCount(counter.First, bound);
        if (count.Value <= Loop.ShortTripCount)
        {
            return null;
        }

        bool isWhole = start.Value == 0 && count.IsSameAs(AffineExpression.LengthOf(element.Buffer));
        return new(loop, add.Instance!, element.Buffer, isWhole ? null : (start, count))
        {
            // The variables of the header disappear with the loop.
            HasRewrite = counter is { IsDeclaredInHeader: true, Start: not null } && loop.Operation.Locals.Length == 1,
        };
    }

    private static bool IsPureWithout(InductionVariable counter, IOperation operand) =>
        Effects.Of(operand).IsPure && !operand.Has(counter.Is);

    private static bool HoldsBytes(ITypeSymbol? buffer) => buffer switch
    {
        IArrayTypeSymbol { Rank: 1 } array => array.ElementType.SpecialType == SpecialType.System_Byte,
        INamedTypeSymbol span when span.IsSpan() => span.TypeArguments[0].SpecialType == SpecialType.System_Byte,
        _ => false,
    };
}
