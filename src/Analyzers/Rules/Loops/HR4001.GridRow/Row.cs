namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A row of a multidimensional array that a loop walks along, with each use that could index a span.</summary>
internal sealed class Row(Loop loop, List<Element> uses)
{
    /// <summary>Each use is compared with each row.</summary>
    private const int MostUses = 200;

    public Loop Loop => loop;

    public Element Sample => uses[0];

    public IOperation Grid => Sample.Buffer;

    public int Rank => Sample.Indices.Length;

    public IReadOnlyList<Element> Uses => uses;

    /// <summary>The array and every index but the last.</summary>
    public IEnumerable<IOperation> Address => AddressOf(Sample);

    public bool IsMadeByNew => GridOrigins.IsMadeByNew(Grid);

    public AffineExpression Width => AffineExpression.LengthOf(Grid, Rank - 1);

    /// <summary>The rows in order of first use. Nothing in the loop sets their address, though a call may.</summary>
    public static List<Row> In(Loop loop)
    {
        var uses = loop.Elements.Where(element => element.IsInGrid).ToList();
        if (uses.Count > MostUses)
        {
            return [];
        }

        var groups = new List<List<Element>>();
        foreach (var use in uses.Where(use => CanIndexSpan(use, loop)))
        {
            if (groups.Find(group => IsSameRow(group[0], use)) is { } group)
            {
                group.Add(use);
            }
            else
            {
                groups.Add([use]);
            }
        }

        return [.. groups.Select(group => new Row(loop, group)).Where(row => row.IsWalked() && row.HasSpan())];
    }

    /// <summary>Whether an expression would give before a loop what it gives anywhere in it.</summary>
    public static bool IsSameThroughout(IOperation expression, Loop outer) =>
        outer.IsLoopInvariant(expression) && !DependsOnHeader(expression, outer);

    public bool IsSameThroughout(Loop outer) => Address.All(part => IsSameThroughout(part, outer));

    /// <summary>Whether the use moves along the row as the loop runs.</summary>
    public bool IsWalking(Element use) => loop.PatternOf(use.LastIndex) is { } pattern
        ? pattern.Stride != 0
        : use.LastIndex.HasBelow(part => loop.InductionVariableOf(part) is { HasOneWriter: true });

    /// <summary>A call in the loop that may replace the array or change a row index.</summary>
    public IOperation? InvalidatingCall() => loop.Effects.Changing(Effects.Of(Address));

    /// <summary>Whether the address can be evaluated before a loop with nothing to tell.</summary>
    public bool IsSafeBefore(Loop home) => Address.All(part => Failures.IsSafeAt(part, home.Operation));

    /// <summary>Whether tests before a loop can tell if the row exists, without throwing.</summary>
    public bool CanBeTestedBefore(Loop home) =>
        IsMadeByNew && EntryValues.IsNotNull(Grid, home.Operation) && IsSafeBefore(home);

    private static IEnumerable<IOperation> AddressOf(Element use) => use.RowIndices.Prepend(use.Buffer);

    private static bool IsSameRow(Element first, Element second) =>
        AddressOf(first).Zip(AddressOf(second), Expressions.AreSame).All(isSame => isSame);

    private static bool DependsOnHeader(IOperation expression, Loop loop) =>
        LoopHeaders.UsesLocalOf(loop, expression) || Effects.Of(loop.Initializers).Changing(expression) is not null;

    private static bool CanIndexSpan(Element use, Loop loop) =>
        use.Operation.Syntax is ElementAccessExpressionSyntax
        && use.HasIntIndices
        && !use.Operation.IsQuoted()
        && MeansTheSameOutside(use, loop);

    /// <summary>
    /// A <c>checked</c>, <c>unchecked</c> or <c>unsafe</c> region in the loop does not reach the span.
    /// </summary>
    private static bool MeansTheSameOutside(Element use, Loop loop) =>
        AddressOf(use).All(part => part.IsSimplePlace() || part is ILiteralOperation)
        || !use.Operation.Syntax.Ancestors()
            .TakeWhile(outer => outer != loop.Syntax)
            .Any(outer => outer is CheckedStatementSyntax or CheckedExpressionSyntax or UnsafeStatementSyntax);

    private bool IsWalked()
    {
        var address = Effects.Of(Address);
        var knownSteps = loop.Effects.WithoutUnknownCode(_ => true);
        return loop.IsLoopInvariant(address, knownSteps)
            && !Address.Any(part => DependsOnHeader(part, loop))
            && uses.Exists(IsWalking);
    }

    private bool HasSpan()
    {
        // Each evaluation may give another array.
        if (Grid.Has(part => part is IArrayCreationOperation or IObjectCreationOperation or IInvocationOperation))
        {
            return false;
        }

        // Taking a reference to an element of a covariant array throws, where reading it would not.
        return !Sample.MayBeCovariant
            && Sample.Operation.Type is { TypeKind: not (TypeKind.Pointer or TypeKind.FunctionPointer) };
    }
}
