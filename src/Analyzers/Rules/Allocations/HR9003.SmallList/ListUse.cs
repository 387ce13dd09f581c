namespace Headroom.Analyzers.Rules.Allocations;

internal enum ListStep
{
    Add,
    Clear,
    Count,
    Index,
    Return,

    /// <summary>A <c>foreach</c>, or a method that a span has too.</summary>
    Whole,
}

/// <summary>A use of a list that a span can serve, without the span escaping.</summary>
/// <param name="List">The variable or call that gives the list.</param>
internal sealed record ListUse(ListStep Step, IOperation List, IOperation User)
{
    public bool Changes => Step is ListStep.Add or ListStep.Clear || ExtensionCall == "Sort" || IsStore;

    public string? ExtensionCall =>
        Step == ListStep.Whole && User.Callee()?.Name is { } name and not "ToArray" ? name : null;

    /// <summary>Whether an index is valid. For a bad one, a span's indexer throws another type than a list's.</summary>
    public bool IsInRange { get; init; }

    /// <summary>Whether <c>items[count++] = value</c> would show the new count before the item is there.</summary>
    public bool CountsAfterwards { get; init; }

    private bool IsStore => Step == ListStep.Index && Places.IsStoredTo(User);

    /// <summary>Null unless a span can serve all the references to one list.</summary>
    public static List<ListUse>? OfAll(IReadOnlyList<IOperation> references)
    {
        List<ListUse> uses = [.. references.Select(Of).TakeWhile(use => use is not null).OfType<ListUse>()];
        if (uses.Count < references.Count || uses.Count > ValueFlow.MaxUses)
        {
            return null;
        }

        // A list's enumerator throws after a change, and a span's does not.
        var loops = uses.Select(use => use.User).OfType<IForEachLoopOperation>().ToList();
        if (uses.Exists(use => use.Changes && loops.Exists(use.User.IsWithin)))
        {
            return null;
        }

        var known = uses.ConvertAll(use => use.Step switch
        {
            ListStep.Add => use with { CountsAfterwards = MayShowCount(use, references) },
            ListStep.Index => use with { IsInRange = HasValidIndex(use, uses) },
            _ => use,
        });

        // A list checks the index of a store after the value is computed, and a span before.
        return known.Exists(use => use is { IsStore: true, IsInRange: false }) ? null : known;
    }

    /// <summary>The list's <c>Count</c> as an unknown, or null if nothing reads it.</summary>
    public static AffineExpression? CountIn(List<ListUse> uses) =>
        AffineExpression.Of(uses.Find(use => use.Step == ListStep.Count)?.User);

    private static ListUse? Of(IOperation list)
    {
        var user = CodeMotion.Outermost(list).Parent!;
        var step = (list.Syntax.Parent, user) switch
        {
            (CommonForEachStatementSyntax, IForEachLoopOperation { IsAsynchronous: false }) => ListStep.Whole,

            // A finally could still add to the list that is being returned.
            (ReturnStatementSyntax, IReturnOperation) when user.Nearest(OperationKind.Try) is null => ListStep.Return,
            (ElementAccessExpressionSyntax, IPropertyReferenceOperation element) => OfElement(element),
            (MemberAccessExpressionSyntax, IPropertyReferenceOperation { Property.Name: "Count" }) => ListStep.Count,
            (MemberAccessExpressionSyntax, IInvocationOperation call) => OfCall(call),
            _ => (ListStep?)null,
        };
        bool isPlain = user.Callee()?.IsFramework() != false && user.Parent is not INameOfOperation;
        return step is { } known && isPlain && !list.IsQuoted() ? new(known, list, user) : null;
    }

    /// <summary>A list gives a copy of a struct, and a span the item itself.</summary>
    private static ListStep? OfElement(IPropertyReferenceOperation element) =>
        element.Syntax is ElementAccessExpressionSyntax { ArgumentList: var index }
        && PlainCall.IsPositional(index)
        && !Directives.AreInside(element.Syntax)
        && (Places.IsStoredTo(element) || CollectionUse.OfElement(element) == UseKind.Read)
            ? ListStep.Index
            : null;

    private static ListStep? OfCall(IInvocationOperation call)
    {
        if (PlainCall.Of(call) is null || call.TargetMethod.ContainingType is not { Arity: 1 } type)
        {
            return null;
        }

        // A span searches only for items that are IEquatable.
        var item = type.TypeArguments[0];
        bool isStatement = call.Syntax.Parent is ExpressionStatementSyntax;
        return (call.TargetMethod.Name, call.Arguments.Length) switch
        {
            ("Add", 1) when isStatement => ListStep.Add,
            ("Clear", 0) when isStatement => ListStep.Clear,
            ("ToArray", 0) => ListStep.Whole,
            ("Sort", 0) when item.IsSimple() => ListStep.Whole,
            ("Contains" or "IndexOf", 1) when item.IsSimple() && item.TypeKind != TypeKind.Enum => ListStep.Whole,
            _ => null,
        };
    }

    /// <summary>The item may read the list, or throw to a handler after which the list is still in use.</summary>
    private static bool MayShowCount(ListUse add, IReadOnlyList<IOperation> references)
    {
        var declaration = add.List.Variable()?.Locations[0].SourceSpan ?? default;
        return references.Any(other => other != add.List && add.User.Syntax.Span.Contains(other.Syntax.Span))
            || add.User.Nearest(OperationKind.Try)?.Syntax.Span.Contains(declaration) == false;
    }

    private static bool HasValidIndex(ListUse element, List<ListUse> uses)
    {
        if (uses.Exists(use => use.Step == ListStep.Clear)
            || CountIn(uses) is not { } count
            || AffineExpression.Of(((IPropertyReferenceOperation)element.User).Arguments[0].Value) is not { } index)
        {
            return false;
        }

        var ranges = Ranges.At(element.User).Assuming(0, count);
        return ranges.IsAtMost(0, index) && ranges.IsBelow(index, count);
    }
}
