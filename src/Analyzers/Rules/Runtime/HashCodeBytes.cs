namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class HashCodeBytesAnalyzer() : OperationAnalyzer(Catalog.HashCodeBytes, OperationKind.Loop)
{
    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.HashCodeAddBytes);

    protected override Finding? Match(IOperation operation, RuleContext context) => HashCodeBytes.Match((ILoopOperation)operation, context);
}

/// <summary>A loop that does nothing but add the bytes of a buffer to a <c>HashCode</c>.</summary>
/// <param name="Range">The first index and the number of bytes, unless the loop covers the whole buffer.</param>
internal sealed record HashCodeBytes(Loop Loop, IOperation Hash, IOperation Buffer, (Linear Start, Linear Count)? Range)
    : Finding(Loop.Location, "Use HashCode.AddBytes, which mixes in four bytes at a time")
{
    /// <summary>Whether the loop would have thrown for a null array, which as a span is merely empty.</summary>
    public bool ChecksNull => Buffer.Type is IArrayTypeSymbol && Range is null && !Nullness.IsNotNull(Buffer, Loop.Operation);

    public static HashCodeBytes? Match(ILoopOperation operation, RuleContext context)
    {
        if (operation.Body.Statements().FirstOrDefault() is not IExpressionStatementOperation { Operation: IInvocationOperation { Arguments.Length: 1, Instance: { } hash } call } statement
            || !call.TargetMethod.Is("System.HashCode", "Add") || Loop.Of(operation) is not { } loop
            || loop.Work.Length != 1 || loop.Work[0] != statement || hash is not (ILocalReferenceOperation or IParameterReferenceOperation or IFieldReferenceOperation)
            || hash.HasBelow(part => part is not (IInstanceReferenceOperation or IFieldReferenceOperation)) || loop.IsShort || !context.Supports(Capability.HashCodeAddBytes, loop.Syntax))
        {
            return null;
        }

        var value = call.Arguments[0].Value;
        value = value is IInvocationOperation { TargetMethod.Name: "GetHashCode", Instance: { } hashed } ? hashed : value;
        value = value is IConversionOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } widening ? widening.Operand : value;
        var found = loop.Collection is { } source && loop is { Item: not null, Statements.Length: 1 } && loop.Item.IsSameAs(value.Variable()) ? new HashCodeBytes(loop, hash, source, null) : MatchIndexed(loop, hash, value);
        return found is not null && HoldsBytes(found.Buffer.Type)
            ? found with { Doubt = "the hash differs from that of the same bytes added one by one", HasRewrite = found.HasRewrite && !Directives.AreInside(loop.Syntax) }
            : null;
    }

    private static HashCodeBytes? MatchIndexed(Loop loop, IOperation hash, IOperation value)
    {
        if (Element.Of(value) is not { IsInGrid: false } element || loop.Test is not { Rest.IsEmpty: true } test || loop.Inductions.Length != 1 || test.Index.Step != 1)
        {
            return null;
        }

        // The loop model cannot tell that Add leaves fields alone, so the operands are checked here: they read nothing that the loop writes.
        bool IsSteady(IOperation part) => Effects.Of(part).IsPure && !part.Has(inner => test.Index.Variable.IsSameAs(inner.Variable()));
        if (!IsSteady(element.Buffer) || !IsSteady(test.Bound) || Linear.Of(element.LastIndex) is not { } index || index.FactorOf(test.Index.Variable) != 1 || Linear.Of(test.Bound) is not { } bound
            || !index.Terms.All(term => test.Index.Variable.IsSameAs(term.Quantity.Variable) || IsSteady(term.Quantity.Operation)))
        {
            return null;
        }

        var start = index.Replace(new Quantity(test.Index.Reference), test.Index.First);
        var count = bound - test.Index.First + (test.Kind == LoopTestKind.Inclusive ? 1 : 0);
        bool isWhole = start.Value == 0 && count.IsSameAs(Linear.LengthOf(element.Buffer));
        return count.Value <= Loop.ShortTripCount
            ? null
            : new(loop, hash, element.Buffer, isWhole ? null : (start, count))
            {
                HasRewrite = test.Index is { IsDeclaredInHeader: true, Start: not null } && loop.Operation.Locals.Length == 1,
            };
    }

    private static bool HoldsBytes(ITypeSymbol? buffer) =>
        (buffer is IArrayTypeSymbol { Rank: 1 } array ? array.ElementType : buffer.IsSpan() ? ((INamedTypeSymbol)buffer).TypeArguments[0] : null)?.SpecialType == SpecialType.System_Byte;
}
