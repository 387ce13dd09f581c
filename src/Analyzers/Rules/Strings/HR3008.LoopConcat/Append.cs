namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A statement that adds to a string variable or starts it again, as calls of a builder would do it.</summary>
/// <param name="Parts">The values, each of which gets an <c>Append</c> of its own.</param>
/// <param name="Clears">Whether the old text is dropped.</param>
internal sealed record Append(IAssignmentOperation Assignment, List<IOperation> Parts, bool Clears)
{
    /// <summary>The second <c>text</c> of <c>text = text + part</c>.</summary>
    public IOperation? OldValue { get; private init; }

    /// <summary>Whether this is <c>text += …</c> or <c>text = text + …</c>.</summary>
    public static bool Adds(IAssignmentOperation assignment) => assignment switch
    {
        ICompoundAssignmentOperation compound => compound.OperatorMethod is null,
        ISimpleAssignmentOperation => Operands(assignment.Value) is { Count: > 1 } operands
            && Expressions.AreSame(operands[0], assignment.Target),
        _ => false,
    };

    /// <summary>Null if a builder cannot do the same.</summary>
    /// <param name="mayBeCaught">Whether code may see the text after an exception in this statement.</param>
    public static Append? Of(IAssignmentOperation assignment, bool mayBeCaught)
    {
        if (assignment is not { Parent: IExpressionStatementOperation, Syntax: AssignmentExpressionSyntax code }
            || code.Left is not IdentifierNameSyntax
            || Directives.AreInside(code))
        {
            return null;
        }

        bool adds = Adds(assignment);
        if (!adds && assignment is not ISimpleAssignmentOperation)
        {
            return null;
        }

        var operands = Operands(assignment.Value);
        bool isSpelledOut = adds && assignment is ISimpleAssignmentOperation;
        var append = new Append(assignment, isSpelledOut ? [.. operands.Skip(1)] : operands, Clears: !adds)
        {
            OldValue = isSpelledOut ? operands[0] : null,
        };

        bool showsHalfDone = mayBeCaught || append.Parts.Exists(append.ReadsTheText);
        return !showsHalfDone && append.Parts.TrueForAll(IsAppendedAlike) ? append.Simplified() : append.InOneStep();
    }

    public static bool IsEmptyText(IOperation text) =>
        text.ConstantValue.Value is "" || text.Callee().Is("System.String", "Empty");

    public static bool Interpolates(IOperation part) => part.Has(inner => inner is IInterpolatedStringOperation);

    /// <summary>The operands of <c>a + b + c</c>, as far as each <c>+</c> joins strings.</summary>
    private static List<IOperation> Operands(IOperation value)
    {
        var operands = new List<IOperation>();
        while (value is IBinaryOperation { OperatorMethod: null, ConstantValue.HasValue: false } sum
            && sum.Type.IsString()
            && sum.Written() == sum.Syntax)
        {
            operands.Add(sum.RightOperand.WithoutImplicitConversions());
            value = sum.LeftOperand;
        }

        operands.Add(value.WithoutImplicitConversions());
        operands.Reverse();
        return operands;
    }

    /// <summary><c>Append</c> has overloads for arrays, and for what a conversion or a missing type gives.</summary>
    private static bool IsAppendedAlike(IOperation part) =>
        part is not IConversionOperation { IsImplicit: true }
        && part.SemanticModel!.GetTypeInfo(part.Syntax).Type
            is { TypeKind: not (TypeKind.Array or TypeKind.Dynamic) } type
        && TextParts.KindOf(type) != PartKind.ObjectWithOperators;

    /// <summary>A builder formats a number itself, with no string in between.</summary>
    private static IOperation WithoutToString(IOperation part) =>
        part is IInvocationOperation { TargetMethod.Name: "ToString", Arguments.IsEmpty: true, Instance: { } value }
        && value.Type?.SpecialType is >= SpecialType.System_Boolean and <= SpecialType.System_Double
        && part.Written() == part.Syntax
            ? value
            : part;

    private bool ReadsTheText(IOperation part) =>
        part.Has(inner => inner.Variable().IsSameAs(Assignment.Target.Variable()));

    private Append Simplified() =>
        this with { Parts = Clears && Parts.TrueForAll(IsEmptyText) ? [] : Parts.ConvertAll(WithoutToString) };

    /// <summary>The statement with its value whole, so that the builder changes only once that is known.</summary>
    private Append? InOneStep()
    {
        var value = OldValue is null ? Assignment.Value.WithoutImplicitConversions() : Parts[0];
        if ((OldValue is not null && Parts.Count > 1) || !IsAppendedAlike(value))
        {
            return null;
        }

        // A builder takes an interpolated string hole by hole, and is cleared before the value is evaluated.
        bool changesEarly = Interpolates(value) || (Clears && (ReadsTheText(value) || !Effects.Of(value).IsHarmless));
        return changesEarly ? null : (this with { Parts = [value] }).Simplified();
    }
}
