namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class DoubleLookupAnalyzer() : OperationAnalyzer(Catalog.DoubleLookup, OperationKind.Invocation)
{
    protected override string[] Methods { get; } = ["ContainsKey"];

    protected override Finding? Match(IOperation operation, RuleContext context) => DoubleLookup.Match((IInvocationOperation)operation, context);
}

/// <summary>A call of <c>ContainsKey</c>, and the uses of the indexer that look the same key up again.</summary>
internal sealed record DoubleLookup(InvocationExpressionSyntax Call, SimpleNameSyntax Name, Entry Entry, List<IOperation> Reads)
    : Finding(Call.GetLocation(), $"Use TryGetValue, so that {Reads[0].Quote()} does not look the key up again")
{
    /// <summary>Where a missing entry is set, so that the variable has to be set too.</summary>
    public Store? Seed { get; init; }

    /// <summary>Whether the next statement overwrites the seed before anything can see it, so that only the variable needs it.</summary>
    public bool SeedIsOverwritten { get; init; }

    /// <summary>An <c>if</c> that would be left to set the variable to zero, as a failed call does anyway.</summary>
    public IfStatementSyntax? IdleBranch { get; init; }

    /// <summary>The statement before which the variable must be declared, if the call cannot declare it.</summary>
    public SyntaxNode? DeclareBefore { get; init; }

    /// <summary>A declaration that only copies the first read, and whose variable can take the value from the call.</summary>
    public LocalDeclarationStatementSyntax? Copy { get; init; }

    /// <summary>A statement that removes the entry once it is read, so that <c>Remove(key, out value)</c> can do it all.</summary>
    public SyntaxNode? Removal { get; init; }

    public static DoubleLookup? Match(IInvocationOperation call, RuleContext context)
    {
        if (call.TargetMethod.Name != "ContainsKey" || Entry.Of(call) is not { IsDictionary: true } entry
            || call.Syntax is not InvocationExpressionSyntax syntax || Calls.NameOf(syntax) is not { } name)
        {
            return null;
        }

        var code = GuardedCode.Of(call, entry, context.Supports(Capability.CSharp10, syntax));
        var scan = new ReadScan(entry, call, step => entry.IsIndexer(step) && (!Places.IsStoredTo(step) || Update.Of(step.Parent) is not null) && code.Covers(step));
        if (!scan.Prepare(code.All) || entry.IsHidden("TryGetValue") || !Calls.MayDeclareOutVariable(syntax, context))
        {
            return null;
        }

        Scan(code, scan, CanDeclare(entry.ValueType, code.OuterStatement, context));
        string? doubt = scan.Reads.Exists(read => read.Doubt is null) ? null : scan.Reads.FirstOrDefault()?.Doubt;
        var reads = scan.Reads.Where(read => doubt is not null || read.Doubt is null).Select(read => read.Indexer).ToList();
        if (reads.Count == 0)
        {
            return null;
        }

        bool Holds(IEnumerable<IOperation> regions) => regions.Any(region => reads.Exists(read => region.Syntax.Span.Contains(read.Syntax.Span)));
        var seed = Holds(code.AfterSeed.Concat(code.Later)) ? code.Seed : null;
        var declareBefore = Holds(code.Later) ? code.OuterStatement?.Syntax : null;
        bool isOverwritten = seed is not null && IsOverwritten(code, entry, reads);
        return new(syntax, name, entry, reads)
        {
            Doubt = doubt,
            Seed = seed,
            SeedIsOverwritten = isOverwritten,
            IdleBranch = isOverwritten && code is { Tests.Count: 0, BeforeSeed.Count: 0, Present.IsEmpty: true, OuterStatement: null } && TallyShapes.IsZero(seed!.Value)
                ? code.Branch?.Choice.Syntax as IfStatementSyntax
                : null,
            DeclareBefore = declareBefore,
            Copy = declareBefore is null ? CopyOf(reads, code, seed) : null,
            Removal = doubt is null && seed is null ? RemovalOf(call, entry, reads, context) : null,
        };
    }

    private static void Scan(GuardedCode code, ReadScan scan, bool mayReachLater)
    {
        var tested = scan.Scan(code.Tests, scan.Watch.OfOperands);
        var state = scan.Scan(code.Present, tested);
        if (code.Seed is { } seed)
        {
            // The variable is set with the entry, so earlier code matters only if it makes the names mean another entry.
            var seeded = code.BeforeSeed.Concat(code.Tests).Append(seed.Value).Aggregate(scan.Watch.OfOperands, (current, step) => current.Then(scan.Watch.OfNames(step)));
            state = (Paths.NeverCompletes(code.Present.FirstOrDefault()) ? default : state).Then(scan.Scan(code.AfterSeed, seeded));
        }

        if (mayReachLater)
        {
            scan.Scan(code.Later, state);
        }
    }

    /// <summary>A declaration ahead of the call has to spell the type out, with a <c>?</c> that C# 8 allows only on some type parameters.</summary>
    private static bool CanDeclare(ITypeSymbol type, IOperation? before, RuleContext context) =>
        before is null
        || (!type.ToDisplayString().Contains("<anonymous")
            && (type.TypeKind != TypeKind.TypeParameter || context.Supports(Capability.CSharp9, before.Syntax)
                || !before.SemanticModel!.GetNullableContext(before.Syntax.SpanStart).AnnotationsEnabled()));

    /// <summary>The fix would uncover a site of the rule for guarded removals, whose turn may have passed.</summary>
    private static SyntaxNode? RemovalOf(IInvocationOperation call, Entry entry, List<IOperation> reads, RuleContext context) =>
        entry.RemovesWithValue(call.Syntax, context) && Neighbours.IsOn(Catalog.RedundantGuard, call, context)
        && RedundantGuard.Find(call, context, reads) is { IsProven: true, Method: "Remove", Statement: IExpressionStatementOperation removal }
            ? removal.Syntax
            : null;

    private static bool IsOverwritten(GuardedCode code, Entry entry, List<IOperation> reads)
    {
        if (code.AfterSeed.Count > 0 || !KnownApis.IsSelfContained(entry.Type) || code.Later.FirstOrDefault() is not IExpressionStatementOperation next
            || !(entry.AsStore(next) is { IsAdd: false } || entry.IsIndexer(Update.Of(next.Operation)?.Target))
            || code.BeforeSeed.Append(code.Seed!.Value).Any(step => !Effects.Of(step).IsPure))
        {
            return false;
        }

        var target = (next.Operation as ISimpleAssignmentOperation)?.Target;
        return entry.OtherEffects(next) is { IsHarmless: true } rest && !entry.IsSeenBy(rest)
            && next.Descendants().Where(entry.IsIndexer).All(indexer => indexer == target || reads.Contains(indexer));
    }

    private static LocalDeclarationStatementSyntax? CopyOf(List<IOperation> reads, GuardedCode code, Store? seed)
    {
        if (reads[0].Parent is not IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var local, Parent.Parent: { } statement } }
            || statement.Syntax is not LocalDeclarationStatementSyntax { Declaration.Variables.Count: 1, UsingKeyword.RawKind: 0, Modifiers.Count: 0, ContainsDirectives: false } syntax
            || !local.Type.IsSameAs(reads[0].Type))
        {
            return null;
        }

        var body = Body.Of(statement);
        bool runsOnce = code.Later.Contains(statement) || code.Present.Any(branch => branch == statement.Parent && branch.Statements().Length > 1);
        return runsOnce && !body.IsCaptured(local) && !body.HasGoto && ((reads.Count == 1 && seed is null) || body.IsNeverReassigned(local)) ? syntax : null;
    }
}
