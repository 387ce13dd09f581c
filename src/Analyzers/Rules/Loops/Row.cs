namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A row of a multidimensional array that a loop walks along, with all of the loop's uses of it that could index a span.</summary>
internal sealed class Row(Loop loop, List<Element> uses)
{
    private const int MostUses = 200;

    public Element Sample => uses[0];

    public IOperation Grid => Sample.Buffer;

    public IReadOnlyList<Element> Uses => uses;

    /// <summary>The array and every index but the last.</summary>
    public IEnumerable<IOperation> Address => Sample.Indices.Take(Sample.Indices.Length - 1).Prepend(Grid);

    public bool IsMadeByNew => GridOrigins.IsMadeByNew(Grid);

    public Linear Width => Linear.LengthOf(Grid, Sample.Indices.Length - 1);

    /// <summary>The rows in order of first use. Nothing in the loop sets their address, though a call may.</summary>
    public static List<Row> In(Loop loop)
    {
        var uses = loop.Elements.Where(element => element.IsInGrid).Take(MostUses + 1).ToList();
        var groups = new List<List<Element>>();
        foreach (var use in uses.Count > MostUses ? [] : uses.Where(CanIndexSpan))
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

        return [.. groups.Select(group => new Row(loop, group)).Where(row => row.StaysPut() && row.Uses.Any(row.IsWalking) && row.HasExactElementType())];
    }

    /// <summary>Whether the use moves along the row as the loop runs.</summary>
    public bool IsWalking(Element use) => loop.WalkOf(use.LastIndex) is { } walk
        ? walk.Stride != 0
        : use.LastIndex.HasBelow(part => loop.Inductions.Any(induction => induction.Variable.IsSameAs(part.Variable())));

    /// <summary>A call in the loop that may replace the array or change a row index.</summary>
    public IOperation? Disturber() => loop.Effects.Changing(Effects.Of(Address));

    private static bool IsSameRow(Element first, Element second) =>
        Expressions.AreSame(first.Buffer, second.Buffer)
        && Enumerable.Range(0, first.Indices.Length - 1).All(dimension => Expressions.AreSame(first.Indices[dimension], second.Indices[dimension]));

    private static bool CanIndexSpan(Element use) =>
        use.Operation.Syntax is ElementAccessExpressionSyntax && use.Indices.All(index => index.Type?.SpecialType == SpecialType.System_Int32)
        && use.Operation.Nearest(outer => outer is IBlockOperation || QuotesItsArguments(outer)) is null or IBlockOperation;

    private static bool QuotesItsArguments(IOperation call) =>
        ((call as IInvocationOperation)?.TargetMethod ?? (call as IObjectCreationOperation)?.Constructor)?.Parameters
            .Any(parameter => parameter.IsOptional && parameter.HasAttribute("System.Runtime.CompilerServices.CallerArgumentExpressionAttribute")) == true;

    private bool StaysPut()
    {
        var address = Effects.Of(Address);
        var header = (loop.Operation as IForLoopOperation)?.Before ?? ImmutableArray<IOperation>.Empty;
        return address.IsPure
            && !address.Reads.Any(read => loop.DeclaresInRound(read.Symbol) || loop.Effects.WriteTo(read) is not null)
            && Effects.Of(header).Changing(address) is null;
    }

    /// <summary>Taking a reference to an element of a covariant array throws, where reading it would not.</summary>
    private bool HasExactElementType() =>
        Grid.Type is IArrayTypeSymbol { ElementType: var type } && type.TypeKind is not (TypeKind.Pointer or TypeKind.FunctionPointer)
        && (type.IsValueType || type is { IsSealed: true, TypeKind: TypeKind.Class } || IsMadeByNew);
}
