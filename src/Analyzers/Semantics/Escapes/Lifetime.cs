namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Where an array, a framework collection, a builder or a query goes, and what is done with it. It is followed through
/// variables, views, lazy queries and the methods of its own file.
/// </summary>
/// <param name="Holders">Every expression that may give the object or a view of it, the first one included.</param>
/// <param name="Uses">What is done with those holders that are not simply passed on.</param>
internal sealed record Lifetime(IReadOnlyCollection<IOperation> Holders, IReadOnlyList<CollectionUse> Uses)
{
    /// <summary>Whether code that the analysis cannot see may get the object.</summary>
    public bool Escapes => Uses.Any(use => use.Kind == UseKind.Escape);

    /// <summary>Whether nothing changes the object or can tell it from an equal one. Its items may change.</summary>
    public bool IsOnlyRead => Uses.All(use => use.Kind == UseKind.Read);

    /// <param name="throughFields">
    /// Whether to follow it through private fields, so that it <see cref="Escapes"/> only if it leaves its type.
    /// </param>
    public static Lifetime Of(IOperation value, RuleContext context, bool throughFields = false)
    {
        var uses = new List<CollectionUse>();
        var holders = new HashSet<IOperation> { value };
        var home = value.Root();
        for (var pending = new Queue<IOperation>([value]); pending.Count > 0;)
        {
            var holder = pending.Dequeue();
            if (holders.Count > ValueFlow.MaxUses || IsUncertain(holder, home, context))
            {
                uses.Add(new(holder, UseKind.Escape));
                break;
            }

            foreach (var next in Follow(holder, throughFields, uses).Where(holders.Add))
            {
                pending.Enqueue(next);
            }
        }

        return new(holders, uses);
    }

    /// <summary>
    /// Whether nothing can reach the object once one run of a scope ends: a loop's body, or a function's.
    /// </summary>
    /// <param name="scope">It holds the expression that the object was followed from.</param>
    public bool StaysWithin(IOperation scope) =>
        !Escapes && scope.Owner() is { } owner && !Holders.Any(holder => MayOutlive(holder, scope, owner));

    private static IEnumerable<IOperation> Follow(IOperation holder, bool throughFields, List<CollectionUse> uses)
    {
        if (ValueFlow.Next(holder, throughFields) is { } next)
        {
            return next;
        }

        var use = CollectionUse.Of(holder);
        uses.Add(use);
        return use.View is null ? [] : [use.View];
    }

    /// <summary>Whoever gets an expression tree can take the object out of it.</summary>
    private static bool IsUncertain(IOperation holder, IOperation home, RuleContext context) =>
        holder.IsInExpressionTree() || (holder.Root() != home && Configurations.IsUncertain(holder, context));

    private static bool MayOutlive(IOperation holder, IOperation scope, ISymbol owner)
    {
        bool isInOwner = owner.IsSameAs(holder.Owner());
        if (isInOwner && holder.Parent is IReturnOperation)
        {
            return true;
        }

        // An iterator or an async method goes on after its call has returned.
        if (!isInOwner && holder.IsInStateMachine())
        {
            return true;
        }

        if (holder.Variable() is not { } variable)
        {
            return IsField(holder);
        }

        bool isDeclaredOutside = IsOwnerOrAround(variable.ContainingSymbol, owner) && !IsDeclaredIn(variable, scope);
        return isDeclaredOutside || IsUsedLater(holder, variable);
    }

    private static bool IsField(IOperation holder) =>
        holder is IFieldReferenceOperation or IPropertyReferenceOperation && !holder.Callee()!.IsFramework();

    private static bool IsOwnerOrAround(ISymbol function, ISymbol? owner)
    {
        while (owner is not null && !owner.IsSameAs(function))
        {
            owner = owner.ContainingSymbol;
        }

        return owner is not null;
    }

    private static bool IsDeclaredIn(ISymbol variable, IOperation scope) =>
        variable is ILocalSymbol && scope.Syntax.Span.Contains(variable.Locations[0].SourceSpan);

    /// <summary>Whether a function captures the variable, and may be kept for later.</summary>
    private static bool IsUsedLater(IOperation reference, ISymbol variable) => reference.Ancestors()
        .Where(Operations.IsFunction)
        .TakeWhile(function => !function.Syntax.Span.Contains(variable.Locations[0].SourceSpan))
        .Any(function => !CollectionMembers.IsCalledAtOnce(function));
}
