namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Adds to <see cref="Nullness"/> the usual sources of text to parse: the pieces of a <c>Split</c> and the lines of a file.</summary>
internal static class TextNullness
{
    /// <summary>An array with more uses than this is not searched for writes.</summary>
    private const int MostUses = 64;

    public static bool IsNotNull(IOperation text) => Nullness.IsNotNull(text) || IsPiece(text) || IsTestedLine(text);

    private static bool IsPiece(IOperation text) => text switch
    {
        IArrayElementReferenceOperation element => HoldsNoNull(element.ArrayReference),
        ILocalReferenceOperation { Local: { IsForEach: true } local } => text.Ancestors().OfType<IForEachLoopOperation>()
            .Any(loop => loop.LoopControlVariable is IVariableDeclaratorOperation item && item.Symbol.IsSameAs(local) && HoldsNoNull(loop.Collection.WithoutImplicitConversions())),
        ILocalReferenceOperation local => Body.Of(local).OnlyValue(local.Local) is IArrayElementReferenceOperation element && HoldsNoNull(element.ArrayReference),
        _ => false,
    };

    private static bool HoldsNoNull(IOperation items) => items is ILocalReferenceOperation { Local: var local }
        ? Body.Of(items) is var body && MakesPieces(body.OnlyValue(local)) && body.References(local) is { Count: <= MostUses } uses && uses.All(TemporaryString.IsOnlyRead)
        : MakesPieces(items);

    private static bool MakesPieces(IOperation? items) =>
        items is IInvocationOperation { TargetMethod: var method }
        && (method.Is("System.String", "Split") || method.Is("System.IO.File", "ReadLines") || method.Is("System.IO.File", "ReadAllLines"));

    /// <summary>The variable of <c>while ((line = reader.ReadLine()) != null)</c>, inside the loop.</summary>
    private static bool IsTestedLine(IOperation text) => text is ILocalReferenceOperation && Conditions.At(text).Any(fact =>
        fact is { Holds: true, Test: IBinaryOperation { OperatorKind: BinaryOperatorKind.NotEquals, LeftOperand: ISimpleAssignmentOperation read } test }
        && test.RightOperand.IsNullConstant() && Expressions.AreSame(read.Target, text) && Paths.IsUnchanged(text, test, text));
}
