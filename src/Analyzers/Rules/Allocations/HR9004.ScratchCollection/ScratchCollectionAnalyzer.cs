namespace Headroom.Analyzers.Rules.Allocations;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ScratchCollectionAnalyzer() : OperationAnalyzer(Metadata, OperationKind.VariableInitializer)
{
    public static readonly RuleMetadata Metadata = new("HR9004", "Reuse a scratch collection across iterations")
    {
        Message = "Make '{0}' once before the loop and clear it, since it never outlives an iteration",
        Description = "A collection, builder or array that is made in each iteration is allocated, and grows, each "
            + "time. One that is cleared keeps its memory.",
    };

    /// <summary>Room for so many items costs little more than an empty collection, should the loop not run.</summary>
    private const int FewItems = 64;

    /// <summary>Clearing an array of this length saves little over making it.</summary>
    private const int CheapArray = 4;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var value = ((IVariableInitializerOperation)operation).Value;
        var collection = NewCollection.Of(value);
        if ((collection is null ? LengthOf(value) : CapacityOf(collection)) is not { } size
            || Repetition.LoopsAround(value).ToList() is not { Count: > 0 } loops)
        {
            return null;
        }

        if (CodeMotion.LocalOf(value) is not { } local
            || local.DeclarationStatement() is not { } declaration
            || !MayBeCleared(local.Symbol.Type))
        {
            return null;
        }

        var (statement, outermost) = (local.Parent!.Parent!, loops[loops.Count - 1]);
        if ((collection is null ? FirstContents.None : FirstContents.Of(collection)) is not { } contents
            || !Repetition.MayMoveBefore(value, outermost))
        {
            return null;
        }

        // The calls that fill it need the collection's own type.
        bool isPlainNew = local.Symbol.Type.IsSameAs(collection?.Type)
            && declaration.Declaration.Variables[0].Initializer!.Value is BaseObjectCreationExpressionSyntax;
        if (contents.Values.Count > 0 && !isPlainNew)
        {
            return null;
        }

        var references = Body.Of(value).References(local.Symbol);
        if (references.Count == 0 || EndsTheLoops(statement, loops.Count))
        {
            return null;
        }

        if (!Lifetime.Of(value, context).StaysWithin(loops[0].Body))
        {
            return null;
        }

        string? breakEven = BreakEven(collection, size, IsInBranch(statement, outermost));
        var payoff = collection is null && size <= CheapArray ? Payoff.AddsCode : Payoff.Clear;
        return new ScratchCollection(declaration, local.Symbol, references, contents, outermost.Syntax)
        {
            Payoff = breakEven is null ? payoff : Payoff.CanLose,
            BreakEven = breakEven,
        };
    }

    private static long CapacityOf(NewCollection collection) =>
        collection.Arguments.Max(argument => argument.Value.IntegerConstant()) ?? 0;

    /// <summary>Null unless it is an array of zeros whose length is a constant that is in reach everywhere.</summary>
    private static long? LengthOf(IOperation value) =>
        value is IArrayCreationOperation { Initializer: null, DimensionSizes.Length: 1 } array
        && array.DimensionSizes[0].IntegerConstant() is > 0 and <= 1 << 20 and var length
        && !array.Has(part => part.Variable() is not null)
            ? length
            : null;

    private static bool MayBeCleared(ITypeSymbol type) =>
        type is IArrayTypeSymbol
        || !type.GetMembers("Clear").IsEmpty
        || type.AllInterfaces.Any(other => other.Is("System.Collections.Generic.ICollection`1"));

    /// <summary>Whether the statement's block ends in a jump after which it does not run again.</summary>
    private static bool EndsTheLoops(IOperation statement, int loops) =>
        (statement.Parent as IBlockOperation)?.Operations.Last() switch
        {
            IBranchOperation jump => jump.BranchKind == BranchKind.Break && loops == 1,
            var last => last?.Kind is OperationKind.Return or OperationKind.YieldBreak or OperationKind.Throw,
        };

    private static bool IsInBranch(IOperation statement, IOperation loop) => statement.Ancestors()
        .TakeWhile(outer => outer != loop)
        .Any(outer => outer is IConditionalOperation or ISwitchOperation or ICatchClauseOperation);

    /// <summary>Clearing a hash table takes as long as its largest iteration made it.</summary>
    private static string? BreakEven(NewCollection? collection, long size, bool isInBranch)
    {
        if (collection is { IsHashed: true })
        {
            return "2 iterations, if they are of like size";
        }

        return isInBranch || size > FewItems ? "2 iterations that reach it" : null;
    }
}
