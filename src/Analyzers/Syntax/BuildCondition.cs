namespace Headroom.Analyzers.Syntax;

/// <summary>What the preprocessor symbols must be for some code to be compiled.</summary>
internal sealed class BuildCondition
{
    /// <summary>A search that takes longer gives up, and the condition counts as one that can hold.</summary>
    private const int MostTrials = 2000;

    private readonly (ExpressionSyntax Test, bool Holds)[] _terms;

    private BuildCondition(IEnumerable<(ExpressionSyntax, bool)> terms) => _terms = [.. terms];

    public static BuildCondition Always { get; } = new([]);

    /// <summary>Whether some configuration compiles the code.</summary>
    public bool CanHold => Solve(preferred: []) is not null;

    public static BuildCondition At(SyntaxNode node) => Of(Branch.At(node.SyntaxTree, node.SpanStart));

    public static BuildCondition Of(Branch? branch)
    {
        var terms = new List<(ExpressionSyntax, bool)>();
        for (; branch is not null; branch = branch.Outer)
        {
            terms.AddRange(branch.Earlier.Select(earlier => earlier.Condition).OfType<ExpressionSyntax>()
                .Select(test => (test, false)));
            if (branch.Condition is { } test)
            {
                terms.Add((test, true));
            }
        }

        return new(terms);
    }

    public BuildCondition And(BuildCondition other) => new(_terms.Concat(other._terms));

    /// <summary>Whether each configuration that meets this condition also meets the other.</summary>
    public bool Implies(BuildCondition other) =>
        other._terms.All(term => !new BuildCondition(_terms.Append((term.Test, !term.Holds))).CanHold);

    /// <summary>
    /// Whether, among the configurations that meet this condition, some meet the other and some do not.
    /// </summary>
    public bool LeavesOpen(BuildCondition other) => And(other).CanHold && !Implies(other);

    /// <summary>The condition's value, or null if it depends on a symbol whose own value is null.</summary>
    public bool? Evaluate(Func<string, bool?> isDefined)
    {
        bool? result = true;
        foreach (var (test, holds) in _terms)
        {
            result &= Evaluate(test, isDefined) ^ !holds;
        }

        return result;
    }

    /// <summary>Symbols that meet the condition, as near to <paramref name="preferred"/> as may be, or null.</summary>
    public HashSet<string>? Solve(IEnumerable<string> preferred)
    {
        var defined = new HashSet<string>(preferred);
        var chosen = new Dictionary<string, bool>();
        string[] symbols =
        [
            .. _terms.SelectMany(term => term.Test.DescendantTokens())
                .Where(token => token.IsKind(SyntaxKind.IdentifierToken))
                .Select(token => token.ValueText)
                .Distinct(),
        ];
        int trials = 0;
        if (!Search())
        {
            return null;
        }

        defined.RemoveWhere(chosen.ContainsKey);
        defined.UnionWith(chosen.Keys.Where(symbol => chosen[symbol]));
        return defined;

        bool Search()
        {
            Operations.GuardStack();
            if (++trials > MostTrials)
            {
                return true;
            }

            if (Contradicts(chosen))
            {
                return false;
            }

            if (Evaluate(symbol => chosen.TryGetValue(symbol, out bool value) ? value : null) is { } result)
            {
                return result;
            }

            // A condition with a syntax error has no value, even when all its symbols have one.
            return chosen.Count == symbols.Length || Choose(symbols[chosen.Count]);
        }

        bool Choose(string symbol)
        {
            foreach (bool value in new[] { defined.Contains(symbol), !defined.Contains(symbol) })
            {
                chosen[symbol] = value;
                if (Search())
                {
                    return true;
                }
            }

            chosen.Remove(symbol);
            return false;
        }
    }

    /// <summary>No target has <c>NET8_0_OR_GREATER</c> without <c>NET6_0_OR_GREATER</c>.</summary>
    private static bool Contradicts(Dictionary<string, bool> chosen)
    {
        const string OrGreater = "_OR_GREATER";
        var minimums = chosen.Where(symbol => symbol.Key.EndsWith(OrGreater, StringComparison.Ordinal)).ToList();
        return minimums.Where(symbol => symbol.Value)
            .Select(symbol => Framework.Parse(symbol.Key.Replace(OrGreater, "").Replace('_', '.').ToLowerInvariant()))
            .Any(oldest => minimums.Exists(other => !other.Value && oldest.Defines(other.Key) == true));
    }

    private static bool? Evaluate(ExpressionSyntax test, Func<string, bool?> isDefined)
    {
        Operations.GuardStack();
        return test switch
        {
            IdentifierNameSyntax name => isDefined(name.Identifier.ValueText),
            LiteralExpressionSyntax literal => literal.IsKind(SyntaxKind.TrueLiteralExpression),
            ParenthesizedExpressionSyntax inner => Evaluate(inner.Expression, isDefined),
            PrefixUnaryExpressionSyntax not => !Evaluate(not.Operand, isDefined),
            BinaryExpressionSyntax binary =>
                Combine(binary.Kind(), Evaluate(binary.Left, isDefined), Evaluate(binary.Right, isDefined)),
            _ => null,
        };
    }

    private static bool? Combine(SyntaxKind kind, bool? left, bool? right) => kind switch
    {
        SyntaxKind.LogicalAndExpression => left & right,
        SyntaxKind.LogicalOrExpression => left | right,
        SyntaxKind.EqualsExpression => !(left ^ right),
        _ => left ^ right,
    };
}
