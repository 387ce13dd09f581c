namespace Headroom.Analyzers.Rules.Strings;

internal enum SplitAnswer
{
    FirstPiece,

    LastPiece,

    /// <summary>A piece at a constant index, for which <c>Split</c> is told where to stop.</summary>
    EarlyPiece,

    PieceCount,

    /// <summary>The number of pieces less one.</summary>
    SeparatorCount,
}

/// <summary>A <c>Split</c> of which one piece is read, or the number of pieces.</summary>
/// <param name="Whole">The expression that gives the answer.</param>
internal sealed record SplitQuery(SplitCall Split, SplitAnswer Answer, SyntaxNode Whole)
    : NeedlessSplit(Split, AdviceFor(Answer))
{
    private const int LatestEarlyPiece = 8;

    /// <summary>The index of an <see cref="SplitAnswer.EarlyPiece"/>.</summary>
    public long Index { get; private init; }

    /// <summary>The statement that declares a local for the pieces, if that goes.</summary>
    public SyntaxNode? Declaration { get; private init; }

    public bool UsesRanges { get; private init; }

    /// <summary>Whether the search needs <c>StringComparison.Ordinal</c>.</summary>
    public bool SaysOrdinal { get; private init; }

    public override IEnumerable<string> ExtensionCalls =>
        Answer is SplitAnswer.PieceCount or SplitAnswer.SeparatorCount ? ["AsSpan", "Count"] : [];

    public static SplitQuery? Match(SplitCall split, RuleContext context)
    {
        if (RetypableLocal.InitializedBy(split.Operation) is not { } local)
        {
            return Read(split, split.Operation, context);
        }

        // The second use of `pieces[pieces.Length - 1]` goes with the first.
        var uses = local.References;
        if (uses.Count > 2 || Read(split, uses[0], context) is not { } query)
        {
            return null;
        }

        if (query.Answer == SplitAnswer.EarlyPiece)
        {
            return uses.Count == 1 ? query : null;
        }

        return uses.All(use => query.Whole.Span.Contains(use.Syntax.Span)) && CanMove(split, uses[0])
            ? query with { Declaration = local.Declaration.Parent }
            : null;
    }

    /// <summary>Whether the string may be searched where its pieces are read, and not where it was split.</summary>
    private static bool CanMove(SplitCall split, IOperation use)
    {
        if (use.IsQuoted() || (use.Nearest(OperationKind.Loop) is { } loop && !split.Operation.IsWithin(loop)))
        {
            return false;
        }

        return CodeMotion.IsImmediate(split.Operation, use)
            || (split.Text.Variable() is { } text
                && Body.Of(use).IsNeverReassigned(text)
                && Nullness.IsNotNull(split.Text));
    }

    private static SplitQuery? Read(SplitCall split, IOperation pieces, RuleContext context)
    {
        if (UserOf(pieces) is not { } user || user.Syntax is not ExpressionSyntax code)
        {
            return null;
        }

        if (user.Parent is IExpressionStatementOperation || Directives.AreInside(code) || NeedsVariable(user))
        {
            return null;
        }

        // A member of a tuple or an anonymous type may be named Length after it.
        if (user is IPropertyReferenceOperation && user.ShowsItsName())
        {
            return null;
        }

        string? name = user.Callee()?.Name;
        var index = (user as IArrayElementReferenceOperation)?.Indices[0];
        if (name is "Length" or "Count")
        {
            return OfCount(split, user, context);
        }

        if (name is "Last" or "LastOrDefault" || IsLastIndex(index, pieces))
        {
            return OfLast(split, code, context);
        }

        long? position = name is "First" or "FirstOrDefault" ? 0 : index.IntegerConstant();
        return position is >= 0 and <= LatestEarlyPiece
            ? (position == 0 ? OfFirst(split, code, context) : null) ?? OfEarly(split, position.Value, code, context)
            : null;
    }

    private static string AdviceFor(SplitAnswer answer) => answer switch
    {
        SplitAnswer.FirstPiece => "Cut the string at IndexOf",
        SplitAnswer.LastPiece => "Cut the string at LastIndexOf",
        SplitAnswer.EarlyPiece => "Tell Split where to stop",
        _ => "Count the separators",
    };

    /// <summary>The element, the length or the operator with no arguments that is taken of the pieces.</summary>
    private static IOperation? UserOf(IOperation pieces) => CodeMotion.Outermost(pieces).Parent switch
    {
        IArrayElementReferenceOperation element => element,
        IPropertyReferenceOperation length when length.Property.Is("System.Array", "Length") => length,
        IArgumentOperation { Parent: IInvocationOperation { Arguments.Length: 1, TargetMethod: var method } call }
            when method.ContainingType.Is("System.Linq.Enumerable")
                && method.TypeArguments.All(Symbols.IsString) => call,
        _ => null,
    };

    private static bool NeedsVariable(IOperation piece) =>
        Places.MayBeWritten(piece) || piece.Parent is IArgumentOperation { Parameter.RefKind: not RefKind.None };

    private static bool IsLastIndex(IOperation? index, IOperation pieces) => index switch
    {
        IUnaryOperation { OperatorKind: UnaryOperatorKind.Hat } fromEnd => fromEnd.Operand.IntegerConstant() == 1,
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract, RightOperand.ConstantValue.Value: 1 } before =>
            pieces is ILocalReferenceOperation
            && SymbolicValue.LengthReadBy(before.LeftOperand)?.Operation.Variable().IsSameAs(pieces.Variable()) == true,
        _ => false,
    };

    /// <summary>Whether each piece runs from one occurrence of a known separator to the next.</summary>
    private static bool IsPlain(SplitCall split) => split is { Options: StringSplitOptions.None, Separator: not null };

    private static SplitQuery? OfFirst(SplitCall split, SyntaxNode whole, RuleContext context)
    {
        if (!IsPlain(split) || !SpanPlaces.IsRepeatable(split.Text) || !context.Supports(Capability.CSharp9, whole))
        {
            return null;
        }

        return new(split, SplitAnswer.FirstPiece, whole)
        {
            Payoff = Payoff.AddsCode,
            UsesRanges = context.Supports(Capability.TextRanges, whole),
            SaysOrdinal = split.Separator!.Type.IsString()
                || (context.WarnsOf("CA1307", whole.SyntaxTree) && context.Supports(Capability.CharOverloads, whole)),
        };
    }

    /// <summary>A search from the end may find a longer separator where <c>Split</c> has used up a part.</summary>
    private static SplitQuery? OfLast(SplitCall split, SyntaxNode whole, RuleContext context) =>
        IsPlain(split) && !split.Separator!.Type.IsString() && SpanPlaces.IsRepeatable(split.Text)
            ? new(split, SplitAnswer.LastPiece, whole) { UsesRanges = context.Supports(Capability.TextRanges, whole) }
            : null;

    private static SplitQuery? OfEarly(SplitCall split, long index, SyntaxNode whole, RuleContext context)
    {
        // Older targets gather a single character into an array, after which no count can follow.
        var first = split.Operation.Arguments[0];
        bool takesCount = !first.IsExpanded()
            && !first.Value.IsNullConstant()
            && first.Parameter!.Type is not { IsRefLikeType: true }
            && (first.Parameter.Type is IArrayTypeSymbol || context.Supports(Capability.CharOverloads, whole));
        return takesCount
            ? new(split, SplitAnswer.EarlyPiece, whole)
            {
                Index = index,
                Payoff = Payoff.CanLose,
                BreakEven = $"{index + 3} pieces",
            }
            : null;
    }

    private static SplitQuery? OfCount(SplitCall split, IOperation count, RuleContext context)
    {
        if (split.Separator is null || split.Options.HasFlag(StringSplitOptions.RemoveEmptyEntries))
        {
            return null;
        }

        if (!context.Supports(Capability.TextCount, count.Syntax))
        {
            return null;
        }

        var query = count.Parent is IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract } difference
            && difference.RightOperand is ILiteralOperation { ConstantValue.Value: 1 }
            && !Directives.AreInside(difference.Syntax)
            ? new SplitQuery(split, SplitAnswer.SeparatorCount, difference.Syntax)
            : new SplitQuery(split, SplitAnswer.PieceCount, count.Syntax);
        if (Nullness.IsNotNull(split.Text))
        {
            return query;
        }

        return SpanPlaces.IsRepeatable(split.Text)
            ? query with { GuardsNull = true, Payoff = Payoff.AddsCode }
            : query with { ReviewReason = TextUse.MayBeNull(split.Text) };
    }
}
