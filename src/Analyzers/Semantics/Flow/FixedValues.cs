namespace Headroom.Analyzers.Semantics;

/// <summary>Values known at compile time, though they may pass through locals that are not <c>const</c>.</summary>
internal static class FixedValues
{
    /// <summary>Locals that each double the one before would otherwise take exponential time.</summary>
    private const int MaxSteps = 200;

    /// <summary>The expression that a chain of unchanged locals leads back to.</summary>
    public static IOperation Source(IOperation value)
    {
        for (int steps = 0; steps < MaxSteps && InitializerOf(value) is { } initializer; steps++)
        {
            value = initializer;
        }

        return value;
    }

    /// <summary>The string, or the number of an integer or an enum. Null if it is not fixed.</summary>
    public static object? Of(IOperation? value)
    {
        int steps = 0;
        return value is null ? null : Evaluate(value, ref steps);
    }

    /// <summary>The operations in an expression and in the initialisers of the unchanged locals it reads.</summary>
    public static IEnumerable<IOperation> Parts(IOperation value)
    {
        var seen = new HashSet<IOperation>();
        for (var pending = new Queue<IOperation>([value]); pending.Count > 0;)
        {
            foreach (var part in pending.Dequeue().DescendantsAndSelf())
            {
                yield return part;
                if (InitializerOf(part) is { } initializer && seen.Add(initializer))
                {
                    pending.Enqueue(initializer);
                }
            }
        }
    }

    /// <summary>Whether writing out the value would lose the link to one of the user's declarations.</summary>
    public static bool NamesConstant(IOperation value) => Parts(value).Any(part =>
        part is INameOfOperation || (part is IFieldReferenceOperation reference && !reference.Field.IsFramework()));

    /// <summary>The initialiser of the local that this reads, if that local never changes.</summary>
    public static IOperation? InitializerOf(IOperation value) =>
        value is ILocalReferenceOperation use ? Body.Of(use).OnlyValue(use.Local) : null;

    /// <summary>The statement that declares a local, or null if it is a header or has a directive in it.</summary>
    public static LocalDeclarationStatementSyntax? DeclarationStatement(this IVariableDeclaratorOperation local) =>
        local.Syntax.Parent?.Parent is LocalDeclarationStatementSyntax statement && !Directives.AreInside(statement)
            ? statement
            : null;

    private static object? Evaluate(IOperation value, ref int steps)
    {
        if (++steps > MaxSteps)
        {
            return null;
        }

        var source = Source(value);
        if (source.ConstantValue.Value is { } constant)
        {
            return Parts(source).Any(MayDifferUnderIf) ? null : constant;
        }

        if (source is not IBinaryOperation { OperatorMethod: null } binary)
        {
            return null;
        }

        object? left = Evaluate(binary.LeftOperand, ref steps);
        return (binary.OperatorKind, left, Evaluate(binary.RightOperand, ref steps)) switch
        {
            (BinaryOperatorKind.Add, string start, string end) => start + end,
            (BinaryOperatorKind.Or, int flags, int moreFlags) => flags | moreFlags,
            _ => null,
        };
    }

    private static bool MayDifferUnderIf(IOperation part) => part switch
    {
        ILocalReferenceOperation => InitializerOf(part) is null,
        IFieldReferenceOperation { Field: var field } => field.DeclaringSyntaxReferences.Any(declaration =>
            Directives.DisabledTextMentions(declaration.SyntaxTree.GetRoot(), field.Name)),
        _ => false,
    };
}
