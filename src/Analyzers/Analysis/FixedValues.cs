namespace Headroom.Analyzers.Analysis;

/// <summary>The locals that some code reads, when that code is about to be deleted or moved out of its method.</summary>
/// <param name="Read">All of them, and whether this code holds the last read. That site waits for the others, so that it can remove the local.</param>
/// <param name="Orphans">Those that nothing else reads, which the compiler would warn about.</param>
internal sealed record FeedingLocals(List<(VariableDeclaratorSyntax Declarator, bool IsLast)> Read, List<VariableDeclaratorSyntax> Orphans);

/// <summary>Values that are known at compile time, though they may pass through locals that are not declared <c>const</c>.</summary>
internal static class FixedValues
{
    /// <summary>Locals that each double the one before would otherwise take exponential time.</summary>
    private const int MostParts = 200;

    /// <summary>The expression that a chain of unchanged locals leads back to.</summary>
    public static IOperation Source(IOperation value)
    {
        for (int steps = 0; steps < MostParts && value is ILocalReferenceOperation local && Body.Of(local).OnlyValue(local.Local) is { } first; steps++)
        {
            value = first;
        }

        return value;
    }

    /// <summary>The string, or the number of an integer or an enum. Null if it is not fixed.</summary>
    public static object? Of(IOperation? value)
    {
        int parts = 0;
        return value is null ? null : Evaluate(value);

        // A constant may have another value under another #if.
        bool IsSteady(IOperation part) => part switch
        {
            ILocalReferenceOperation local => Body.Of(local).OnlyValue(local.Local) is { } first && Evaluate(first) is not null,
            IFieldReferenceOperation { Field: var field } => !field.DeclaringSyntaxReferences.Any(declaration => Directives.DisabledTextMentions(declaration.SyntaxTree.GetRoot(), field.Name)),
            _ => true,
        };

        object? Evaluate(IOperation part) => ++parts > MostParts ? null : Source(part) switch
        {
            { ConstantValue.Value: { } constant } source => source.HasOnly(IsSteady) ? constant : null,
            IBinaryOperation { OperatorMethod: null } binary => (binary.OperatorKind, Evaluate(binary.LeftOperand), Evaluate(binary.RightOperand)) switch
            {
                (BinaryOperatorKind.Add, string left, string right) => left + right,
                (BinaryOperatorKind.Or, int left, int right) => left | right,
                _ => null,
            },
            _ => null,
        };
    }

    /// <summary>The expression as the user wrote it, if it means the same anywhere in its type.</summary>
    public static SyntaxNode? Portable(IOperation value) =>
        Source(value) is { ConstantValue.HasValue: true } source && !source.Has(part => part.Variable() is not null || part is INameOfOperation)
        && !Directives.AreInside(source.Syntax)
            ? source.Syntax
            : null;

    public static FeedingLocals Feeding(IEnumerable<IOperation?> dropped)
    {
        var gone = new HashSet<IOperation>(dropped.OfType<IOperation>().SelectMany(value => value.DescendantsAndSelf()).OfType<ILocalReferenceOperation>());
        var locals = new FeedingLocals([], []);
        for (var pending = new Queue<IOperation>(gone); pending.Count > 0;)
        {
            var use = (ILocalReferenceOperation)pending.Dequeue();
            var body = Body.Of(use);
            if (body.OnlyValue(use.Local) is not { Parent.Parent.Syntax: VariableDeclaratorSyntax { Parent.Parent: LocalDeclarationStatementSyntax } declarator } value)
            {
                continue;
            }

            locals.Read.Add((declarator, gone.Contains(body.References(use.Local).Last())));
            if (!locals.Orphans.Contains(declarator) && body.References(use.Local).All(gone.Contains) && !Directives.AreInside(declarator.Parent!))
            {
                locals.Orphans.Add(declarator);
                foreach (var inner in value.DescendantsAndSelf().OfType<ILocalReferenceOperation>().Where(gone.Add))
                {
                    pending.Enqueue(inner);
                }
            }
        }

        return locals;
    }
}
