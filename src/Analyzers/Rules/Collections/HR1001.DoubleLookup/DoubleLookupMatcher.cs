namespace Headroom.Analyzers.Rules.Collections;

/// <summary>
/// Finds the code that runs only once <c>ContainsKey</c> has found its key, and the reads in it that are sure to get
/// the value which the entry had at the test.
/// </summary>
internal static class DoubleLookupMatcher
{
    public static DoubleLookup? Match(IInvocationOperation call, RuleContext context)
    {
        if (call is not { TargetMethod.Name: "ContainsKey", Syntax: InvocationExpressionSyntax syntax }
            || Entry.Of(call) is not { IsDictionary: true } entry)
        {
            return null;
        }

        if (entry.IsHidden("TryGetValue") || !LookupSite.MayDeclareOutVariable(syntax, context))
        {
            return null;
        }

        var code = GuardedCode.Of(call, entry, context.Supports(Capability.CSharp10, syntax));
        var found = FindReads(call, entry, code, context);
        if (found.Count == 0)
        {
            return null;
        }

        // If any read is proven, the others keep their lookups.
        var proven = found.FindAll(read => read.ReviewReason is null);
        var chosen = proven.Count > 0 ? proven : found;
        var lookup = new DoubleLookup(syntax, entry, chosen.ConvertAll(read => read.Use))
        {
            ReviewReason = chosen[0].ReviewReason,
        };
        lookup = WithDeclaration(WithSeed(lookup, code), code);
        return lookup is { IsProven: true, Seed: null }
            ? lookup with { Removal = Removal(call, lookup, context) }
            : lookup;
    }

    private static List<EntryRead> FindReads(IOperation call, Entry entry, GuardedCode code, RuleContext context)
    {
        var watch = new EntryWatch(entry);
        var scan = new ReadScan(watch, call, code.All, step => IsRead(step, entry) && code.Covers(step));
        if (!scan.HasReads)
        {
            return [];
        }

        var state = scan.Scan(code.Tests.Concat(code.Present), watch.OfOperands);
        if (code.Seed is { } seed)
        {
            // The variable is set with the entry, so earlier code matters only if it makes the names mean another.
            var seeded = code.BeforeSeed.Concat(code.Tests).Append(seed.Value)
                .Aggregate(watch.OfOperands, (current, step) => current.Then(watch.OfNames(step)));
            var afterPresent = Paths.NeverCompletes(code.Present.FirstOrDefault()) ? default : state;
            state = afterPresent.Then(scan.Scan(code.AfterSeed, seeded));
        }

        if (code.OuterStatement is not { } outer || CanDeclareBefore(outer, entry.ValueType, context))
        {
            scan.Scan(code.Later, state);
        }

        return scan.Found;
    }

    private static bool IsRead(IOperation step, Entry entry) =>
        entry.IsIndexer(step) && (!Places.IsStoredTo(step) || Updates.Read(step.Parent) is not null);

    /// <summary>A declaration ahead of the call has to spell the type out.</summary>
    private static bool CanDeclareBefore(IOperation statement, ITypeSymbol type, RuleContext context)
    {
        if (type.HasAnonymousType())
        {
            return false;
        }

        // C# 8 allows a `?` only on some type parameters.
        return type.TypeKind != TypeKind.TypeParameter
            || context.Supports(Capability.CSharp9, statement.Syntax)
            || !statement.SemanticModel!.GetNullableContext(statement.Syntax.SpanStart).AnnotationsEnabled();
    }

    private static bool HasReadIn(DoubleLookup lookup, IEnumerable<IOperation> regions) =>
        regions.Any(region => lookup.Reads.Exists(read => region.Syntax.Span.Contains(read.Syntax.Span)));

    private static DoubleLookup WithSeed(DoubleLookup lookup, GuardedCode code)
    {
        if (code.Seed is not { } seed || !HasReadIn(lookup, code.AfterSeed.Concat(code.Later)))
        {
            return lookup;
        }

        bool isOverwritten = IsOverwritten(seed, lookup, code);
        bool onlySetsZero = code is { Tests.Count: 0, BeforeSeed.Count: 0, Present.Count: 0, OuterStatement: null }
            && Updates.IsZero(seed.Value);
        return lookup with
        {
            Seed = seed,
            SeedIsOverwritten = isOverwritten,
            RedundantBranch = isOverwritten && onlySetsZero ? code.Branch?.Choice.Syntax as IfStatementSyntax : null,
        };
    }

    /// <summary>Whether the next statement sets the entry again, before anything can see the seed or throw.</summary>
    private static bool IsOverwritten(Store seed, DoubleLookup lookup, GuardedCode code)
    {
        var entry = lookup.Entry;
        if (code.AfterSeed.Count > 0
            || !KnownApis.IsSelfContained(entry.Type)
            || !Effects.Of([.. code.BeforeSeed, seed.Value]).IsPure)
        {
            return false;
        }

        if (code.Later.FirstOrDefault() is not IExpressionStatementOperation next)
        {
            return false;
        }

        var target = (next.Operation as ISimpleAssignmentOperation)?.Target;
        if (!entry.IsIndexer(target ?? Updates.Read(next.Operation)?.Target))
        {
            return false;
        }

        var rest = entry.OtherEffects(next);
        return rest.IsHarmless
            && !entry.IsSeenBy(rest)
            && next.Descendants().Where(entry.IsIndexer).All(use => use == target || lookup.Reads.Contains(use));
    }

    private static DoubleLookup WithDeclaration(DoubleLookup lookup, GuardedCode code) =>
        code.OuterStatement is { } outer && HasReadIn(lookup, code.Later)
            ? lookup with { DeclareBefore = outer.Syntax }
            : lookup with { Copy = CopyOfFirstRead(lookup, code) };

    private static LocalDeclarationStatementSyntax? CopyOfFirstRead(DoubleLookup lookup, GuardedCode code)
    {
        var read = lookup.Reads[0];
        if (read.Parent is not IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator }
            || declarator.Parent?.Parent is not { Syntax: LocalDeclarationStatementSyntax syntax } statement)
        {
            return null;
        }

        if (syntax is not { Declaration.Variables.Count: 1, UsingKeyword.RawKind: 0, ContainsDirectives: false }
            || syntax.Modifiers.Any()
            || !declarator.Symbol.Type.IsSameAs(read.Type))
        {
            return null;
        }

        // The local must get one value for each call. A branch that held nothing else would be left empty.
        var body = Body.Of(statement);
        bool runsOnce = code.Later.Contains(statement)
            || code.Present.Exists(branch => branch == statement.Parent && branch.Statements().Length > 1);
        if (!runsOnce || body.HasGoto || body.IsCaptured(declarator.Symbol))
        {
            return null;
        }

        // Other reads need the local to keep the entry's value.
        bool hasOtherUses = lookup.Reads.Count > 1 || lookup.Seed is not null;
        return !hasOtherUses || body.IsNeverReassigned(declarator.Symbol) ? syntax : null;
    }

    /// <summary>The fix would uncover a site of HR1002, whose turn in <c>dotnet format</c> may have passed.</summary>
    private static SyntaxNode? Removal(IInvocationOperation call, DoubleLookup lookup, RuleContext context)
    {
        if (!lookup.Entry.RemovesWithValue(call.Syntax, context)
            || !context.Reports(RedundantGuardAnalyzer.Metadata, call.Syntax.SyntaxTree))
        {
            return null;
        }

        return RedundantGuardMatcher.Find(call, context, replacedReads: lookup.Reads)
            is { IsProven: true, Method: "Remove", Statement: IExpressionStatementOperation removal }
            ? removal.Syntax
            : null;
    }
}
