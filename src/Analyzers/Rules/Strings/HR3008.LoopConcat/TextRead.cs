namespace Headroom.Analyzers.Rules.Strings;

internal enum ReadForm
{
    /// <summary>The same code reads a builder.</summary>
    Unchanged,

    IsEmpty,

    IsNotEmpty,

    /// <summary>It needs the builder's <c>ToString()</c>.</summary>
    Copy,
}

/// <summary>Code that reads a string variable, and how it reads a builder to the same effect.</summary>
/// <param name="Whole">The expression that is written anew.</param>
internal sealed record TextRead(IOperation Reference, ReadForm Form, SyntaxNode Whole)
{
    public bool Copies => Form == ReadForm.Copy || Reference.Parent is IInvocationOperation;

    /// <summary>Null if the code needs the variable itself, or its name.</summary>
    public static TextRead? Of(IOperation reference)
    {
        bool isPassedByReference = reference.Parent is IArgumentOperation { Parameter.RefKind: not RefKind.None };
        if (isPassedByReference || Places.MayBeWritten(reference) || reference.ShowsItsName())
        {
            return null;
        }

        if (EmptyTestOf(reference) is var (test, isTrueIfEmpty) && !Directives.AreInside(test.Syntax))
        {
            return new(reference, isTrueIfEmpty ? ReadForm.IsEmpty : ReadForm.IsNotEmpty, test.Syntax);
        }

        bool suitsBuilder = reference.Parent.Callee().Is("System.String", "Length")
            || reference.Parent is IInvocationOperation { TargetMethod.Name: "ToString", Arguments.IsEmpty: true };
        return new(reference, suitsBuilder ? ReadForm.Unchanged : ReadForm.Copy, reference.Syntax);
    }

    private static (IOperation Test, bool IsTrueIfEmpty)? EmptyTestOf(IOperation reference)
    {
        switch (reference.Parent)
        {
            case IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test
                when Append.IsEmptyText(test.LeftOperand) || Append.IsEmptyText(test.RightOperand):
                return (test, test.OperatorKind == BinaryOperatorKind.Equals);
            case IArgumentOperation { Parent: { Parent: not IExpressionStatementOperation } call }
                when call.Callee().Is("System.String", "IsNullOrEmpty"):
                return call.Parent is IUnaryOperation not ? (not, false) : (call, true);
            default:
                return null;
        }
    }
}
