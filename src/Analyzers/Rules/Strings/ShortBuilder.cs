namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ShortBuilderAnalyzer() : OperationAnalyzer(Catalog.ShortBuilder, OperationKind.ObjectCreation)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => ShortBuilder.Match((IObjectCreationOperation)operation, context);
}

/// <summary>One expression, and the code that it replaces.</summary>
/// <param name="Place">A statement that declares or extends the text, or a call of <c>ToString()</c>.</param>
/// <param name="Absorbed">The earlier statements whose parts have moved here.</param>
internal sealed record TextStep(SyntaxNode Place, List<SyntaxNode> Absorbed, Func<Joining> Join);

/// <summary>
/// A <c>StringBuilder</c> that takes a few parts outside any loop. It becomes one expression where the order of evaluation
/// allows, and otherwise a string variable that grows in the same places as the builder did.
/// </summary>
/// <param name="Local">The builder's variable, if a string variable takes its place.</param>
/// <param name="Lengths">The uses of that variable to read its length.</param>
internal sealed record ShortBuilder(SyntaxNode Creation, List<TextStep> Steps, ILocalSymbol? Local, List<SyntaxNode> Lengths)
    : Finding(Creation.GetLocation(), "Join these few parts directly, which saves the builder and its buffer")
{
    /// <summary>On the longest path through the code.</summary>
    public const int MostAppends = 10;

    /// <summary>Each step copies the text so far, so a longer path is better off with the builder.</summary>
    private const int MostSteps = 5;

    /// <summary>A builder that is given a capacity seldom has to grow, and wins sooner.</summary>
    private const int MostStepsWithCapacity = 3;

    private const int MostAllocatingParts = 2;
    private const int MostUses = 32;

    public static ShortBuilder? Match(IObjectCreationOperation creation, RuleContext context)
    {
        if (!creation.Type.Is("System.Text.StringBuilder") || creation.Initializer is not null
            || creation.Arguments.Any(argument => argument.Parameter?.Name is not ("value" or "capacity")))
        {
            return null;
        }

        var text = creation.Arguments.FirstOrDefault(argument => argument.Parameter!.Name == "value");
        var capacity = creation.Arguments.FirstOrDefault(argument => argument != text)?.Value;
        var seed = text?.Syntax.FirstAncestorOrSelf<ArgumentSyntax>() is { } syntax ? TextPart.Of(text, syntax.Expression) : null;
        if ((seed is null && text is not null) || BuilderUse.Follow(creation, seed) is not { } first
            || (capacity is not null && (capacity.IntegerConstant() < 0 || !Effects.Of(capacity).IsPure)))
        {
            return null;
        }

        int mostSteps = capacity is null ? MostSteps : MostStepsWithCapacity;
        var found = first.Declared is { } local ? MatchVariable(creation, first, local, mostSteps, context)
            : first is { Kind: UseKind.Result, Parts.Count: > 0 } && IsShort([first], first.End, mostSteps) && !Directives.AreInside(first.End.Syntax)
                ? new(creation.Syntax, [new(first.End.Syntax, [], () => Joining.Of(first.Parts, continues: false, first.End, context))], null, [])
            : null;
        return found is null || capacity is null || IsHarmlessSize(capacity)
            ? found
            : found with { Doubt = $"the capacity {capacity.Quote()} would no longer be computed or checked" };
    }

    private static ShortBuilder? MatchVariable(IOperation creation, BuilderUse declaration, ILocalSymbol local, int mostSteps, RuleContext context)
    {
        if (UsesOf(local, declaration) is not { } uses)
        {
            return null;
        }

        var runs = new List<Run>();
        foreach (var use in uses.Where(use => use.Kind != UseKind.Length))
        {
            // A result takes in the statements before it only if nothing else reads what they built.
            bool mayAbsorb = runs.Count > 0 && (use.Kind == UseKind.Statement || uses.TrueForAll(other => other == use || other.Kind == UseKind.Statement));
            if (mayAbsorb && runs[runs.Count - 1] is var (previous, absorbed) && MayJoin(previous, use, uses))
            {
                runs[runs.Count - 1] = new(use with { Parts = [.. previous.Parts, .. use.Parts], Appends = previous.Appends + use.Appends }, [.. absorbed, previous.End.Syntax]);
            }
            else
            {
                runs.Add(new(use, []));
            }
        }

        if (runs.TrueForAll(run => run.Use.Parts.Count == 0) || !IsShort(runs.ConvertAll(run => run.Use), declaration.End.Parent!, mostSteps))
        {
            return null;
        }

        var steps = runs.Select((run, index) =>
            new TextStep(run.Use.End.Syntax, run.Absorbed, () => Joining.Of(run.Use.Parts, continues: index > 0, run.Use.Kind == UseKind.Result ? run.Use.End : null, context)));
        return new(creation.Syntax, [.. steps], runs.Count > 1 ? local : null, [.. uses.Where(use => use.Kind == UseKind.Length).Select(use => use.End.Syntax)]);
    }

    /// <summary>The declaration and every use of the builder in order, or null if a string cannot stand in for it.</summary>
    private static List<BuilderUse>? UsesOf(ILocalSymbol local, BuilderUse declaration)
    {
        var (body, scope) = (Body.Of(declaration.End), declaration.End.Parent!);
        var references = body.References(local);
        if (references.Count is 0 or > MostUses || body.HasGoto || body.IsCaptured(local) || !body.IsNeverReassigned(local) || Paths.StatementList(scope) is null)
        {
            return null;
        }

        List<BuilderUse> uses = [declaration];
        foreach (var reference in references)
        {
            // A handler could see a chain that stopped half way, and an argument could see the parts before it.
            if (BuilderUse.Follow(reference) is not { Declared: null } use || reference.IsWithin(uses[uses.Count - 1].End)
                || (use.Parts.Count > 0 && reference.Ancestors().TakeWhile(outer => outer != scope).Any(outer => outer is ILoopOperation or ITryOperation)))
            {
                return null;
            }

            // The parts that end in ToString() are not added to the variable, so nothing may read it afterwards.
            if (use is { Kind: UseKind.Result, Parts.Count: > 0 } && reference != references[references.Count - 1] && use.End.Syntax.Parent is not ReturnStatementSyntax)
            {
                return null;
            }

            uses.Add(use);
        }

        var span = TextSpan.FromBounds(declaration.End.Syntax.SpanStart, uses[uses.Count - 1].End.Syntax.Span.End);
        return uses.Exists(use => use.Kind == UseKind.Result) && !Directives.AreInside(scope.Syntax, span) ? uses : null;
    }

    /// <summary>Whether the parts of an earlier statement may move down to <paramref name="next"/>.</summary>
    private static bool MayJoin(BuilderUse previous, BuilderUse next, List<BuilderUse> uses)
    {
        if (previous.Kind != UseKind.Statement || Paths.StatementList(previous.End.Parent) is not { } statements
            || next.End.Ancestors().Prepend(next.End).FirstOrDefault(outer => outer.Parent == previous.End.Parent) is not { } statement
            || PartOrder.Before(next.End, statement) is not { } passed || (next.Kind == UseKind.Result && next != uses[uses.Count - 1]))
        {
            return false;
        }

        int from = Paths.IndexOf(statements, previous.End) + 1, count = Paths.IndexOf(statements, statement) - from;
        var gap = TextSpan.FromBounds(previous.End.Syntax.Span.End, next.End.Syntax.SpanStart);
        return count <= Conditions.LookBack && !uses.Exists(use => gap.Contains(use.End.Syntax.Span))
            && PartOrder.MayFollow(previous.Parts, [.. statements.Skip(from).Take(count), .. passed]);
    }

    private static bool IsShort(List<BuilderUse> runs, IOperation scope, int mostSteps)
    {
        bool IsAtMost(int limit, Func<BuilderUse, int> weight) => runs.Sum(weight) <= limit || Longest(runs, scope, weight) <= limit;
        return IsAtMost(MostAppends, run => run.Appends)
            && IsAtMost(mostSteps, run => run.Parts.Count > 0 && !(run == runs[0] && run.Parts.TrueForAll(part => part.Kind == PartKind.Literal)) ? 1 : 0)
            && IsAtMost(MostAllocatingParts, run => run.Parts.Count(part => part.Allocates));
    }

    /// <summary>The greatest total weight of the runs on one path through <paramref name="scope"/>.</summary>
    private static int Longest(IEnumerable<BuilderUse> runs, IOperation scope, Func<BuilderUse, int> weight)
    {
        Operations.GuardStack();
        var totals = runs.GroupBy(run => run.End.Ancestors().Prepend(run.End).FirstOrDefault(outer => outer.Parent == scope))
            .Select(group => group.Key is null || group.Count() == 1 ? group.Sum(weight) : Longest(group, group.Key, weight));
        return scope is IConditionalOperation or ISwitchOperation ? totals.Max() : totals.Sum();
    }

    /// <summary>Whether a capacity cannot throw or be negative, and is not the only use of a local.</summary>
    private static bool IsHarmlessSize(IOperation size)
    {
        Operations.GuardStack();
        return size switch
        {
            ILocalReferenceOperation local when Body.Of(local).References(local.Local).Count == 1 => false,
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Multiply, OperatorMethod: null } sum => IsHarmlessSize(sum.LeftOperand) && IsHarmlessSize(sum.RightOperand),
            IPropertyReferenceOperation { Property.Name: "Length", Instance: { Type: IArrayTypeSymbol or { SpecialType: SpecialType.System_String } } owner } =>
                Effects.Of(owner).IsHarmless && Nullness.IsNotNull(owner),
            _ => size.IntegerConstant() >= 0,
        };
    }

    /// <summary>A use with the parts of the statements that it takes in.</summary>
    private sealed record Run(BuilderUse Use, List<SyntaxNode> Absorbed);
}
