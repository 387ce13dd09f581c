using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class AsciiRangeAnalyzer() : OperationAnalyzer(Catalog.AsciiRange, OperationKind.Binary, OperationKind.Unary, OperationKind.IsPattern)
{
    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.AsciiTests);

    protected override Finding? Match(IOperation operation, RuleContext context) => AsciiRange.MayMatch(operation) ? AsciiRange.Match(operation, context) : null;
}

/// <summary>Neighbouring tests of one character that add up to one of the <c>char.IsAscii</c> methods.</summary>
/// <param name="First">The first of the tests, with its parentheses.</param>
/// <param name="Last">The last, which may be the same.</param>
/// <param name="IsRepeated">Whether the tests read the character more than once, as a single pattern does not.</param>
internal sealed record AsciiTest(SyntaxNode First, SyntaxNode Last, IOperation Character, AsciiSet Set, bool IsRepeated)
{
    public TextSpan Span => TextSpan.FromBounds(First.SpanStart, Last.Span.End);
}

/// <summary>The ASCII tests in one condition.</summary>
internal sealed record AsciiRange(List<AsciiTest> Tests)
    : Finding(Location.Create(Tests[0].First.SyntaxTree, Tests[0].Span), $"Use char.{Tests[0].Set.Method}(), which needs fewer branches")
{
    /// <summary>No known set takes more tests in a row, even with the letters of a hexadecimal digit spelled out.</summary>
    private const int MostTerms = 16;

    /// <summary>Whether this is a whole condition that tests a character.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool MayMatch(IOperation condition) => (IsLogical(condition) || condition.Kind == OperationKind.IsPattern) && !IsLogical(condition.Parent) && TestsCharacter(condition);

    public static AsciiRange? Match(IOperation condition, RuleContext context)
    {
        var tests = new List<AsciiTest>();
        Collect(condition, tests);
        if (tests.Count == 0 || !context.Supports(Capability.AsciiTests, condition.Syntax))
        {
            return null;
        }

        tests.RemoveAll(test => Directives.AreInside(condition.Syntax, test.Span));
        var proven = tests.FindAll(test => !test.IsRepeated || Effects.Of(test.Character).IsPure);
        var doubtful = tests.FindAll(test => test.Character is IPropertyReferenceOperation && Effects.Of(test.Character.ChildOperations).IsPure);
        return proven.Count > 0 ? new(proven)
            : doubtful.Count > 0 ? new(doubtful) { Doubt = $"{doubtful[0].Character.Quote()} would be read only once" }
            : null;
    }

    [MethodImpl(Operations.Hot)]
    private static bool IsLogical(IOperation? operation) => operation?.Kind switch
    {
        OperationKind.Binary => (IBinaryOperation)operation is { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr, OperatorMethod: null },
        OperationKind.Unary => (IUnaryOperation)operation is { OperatorKind: UnaryOperatorKind.Not, OperatorMethod: null },
        _ => false,
    } && operation!.Type?.SpecialType == SpecialType.System_Boolean;

    [MethodImpl(Operations.Hot)]
    private static bool TestsCharacter(IOperation condition)
    {
        Operations.GuardStack();
        bool isLogical = IsLogical(condition);
        foreach (var part in condition.ChildOperations)
        {
            if (isLogical ? TestsCharacter(part) : Test.CharacterIn(part) is not null)
            {
                return true;
            }
        }

        return false;
    }

    /// <summary>Finds the largest tests, from the outside in.</summary>
    private static void Collect(IOperation condition, List<AsciiTest> tests)
    {
        Operations.GuardStack();
        if (Describe(condition) is { Set.Method: not null } whole)
        {
            tests.Add(new(Parenthesized(condition), Parenthesized(condition), whole.Character, whole.Set, whole.IsRepeated));
        }
        else if (condition is IUnaryOperation not && IsLogical(not))
        {
            Collect(not.Operand, tests);
        }
        else if (condition is IBinaryOperation chain && IsLogical(chain))
        {
            var terms = Terms(chain);
            for (int first = 0; first < terms.Count; first++)
            {
                if (LongestRun(terms, first, chain.OperatorKind) is var (last, test))
                {
                    tests.Add(new(Parenthesized(terms[first]), Parenthesized(terms[last]), test.Character, test.Set, IsRepeated: true));
                    first = last;
                }
                else
                {
                    Collect(terms[first], tests);
                }
            }
        }
    }

    private static (int Last, Test Test)? LongestRun(List<IOperation> terms, int first, BinaryOperatorKind kind)
    {
        (int, Test)? longest = null;
        var test = Describe(terms[first]);
        for (int last = first + 1; test is not null && last < Math.Min(terms.Count, first + MostTerms); last++)
        {
            test = Combine(test, kind, Describe(terms[last]));
            longest = test is { Set.Method: not null } ? (last, test) : longest;
        }

        return longest;
    }

    private static List<IOperation> Terms(IBinaryOperation chain)
    {
        List<IOperation> terms = [chain.RightOperand];
        while (chain.LeftOperand is IBinaryOperation { Syntax.Parent: not ParenthesizedExpressionSyntax } left && IsLogical(left) && left.OperatorKind == chain.OperatorKind)
        {
            chain = left;
            terms.Add(chain.RightOperand);
        }

        terms.Add(chain.LeftOperand);
        terms.Reverse();
        return terms;
    }

    private static Test? Describe(IOperation condition)
    {
        Operations.GuardStack();
        return condition switch
        {
            IUnaryOperation not when IsLogical(not) => Describe(not.Operand) is { } test ? test with { Set = ~test.Set } : null,
            IBinaryOperation chain when IsLogical(chain) => Describe(chain.RightOperand) is { } right ? Combine(Describe(chain.LeftOperand), chain.OperatorKind, right) : null,
            IBinaryOperation { OperatorMethod: null, LeftOperand.ConstantValue.HasValue: true } test => Test.Of(test.RightOperand, AsciiSet.Where(Mirror(test.OperatorKind), test.LeftOperand)),
            IBinaryOperation { OperatorMethod: null } test => Test.Of(test.LeftOperand, AsciiSet.Where(test.OperatorKind, test.RightOperand)),
            IIsPatternOperation test => Test.Of(test.Value, SetOf(test.Pattern)),
            _ => null,
        };
    }

    private static Test? Combine(Test? left, BinaryOperatorKind kind, Test? right) =>
        left is not null && right is not null && Expressions.AreSame(left.Character, right.Character)
            ? left with { Set = kind == BinaryOperatorKind.ConditionalAnd ? left.Set & right.Set : left.Set | right.Set, IsRepeated = true }
            : null;

    private static AsciiSet? SetOf(IPatternOperation pattern)
    {
        Operations.GuardStack();
        return pattern switch
        {
            IRelationalPatternOperation relation => AsciiSet.Where(relation.OperatorKind, relation.Value),
            IConstantPatternOperation constant => AsciiSet.Where(BinaryOperatorKind.Equals, constant.Value),
            INegatedPatternOperation not => ~SetOf(not.Pattern),
            IBinaryPatternOperation { OperatorKind: BinaryOperatorKind.And } both => SetOf(both.LeftPattern) & SetOf(both.RightPattern),
            IBinaryPatternOperation either => SetOf(either.LeftPattern) | SetOf(either.RightPattern),
            _ => null,
        };
    }

    private static BinaryOperatorKind Mirror(BinaryOperatorKind relation) => relation switch
    {
        BinaryOperatorKind.LessThan => BinaryOperatorKind.GreaterThan,
        BinaryOperatorKind.LessThanOrEqual => BinaryOperatorKind.GreaterThanOrEqual,
        BinaryOperatorKind.GreaterThan => BinaryOperatorKind.LessThan,
        BinaryOperatorKind.GreaterThanOrEqual => BinaryOperatorKind.LessThanOrEqual,
        _ => relation,
    };

    private static SyntaxNode Parenthesized(IOperation test) => test.Syntax.AncestorsAndSelf().First(node => node.Parent is not ParenthesizedExpressionSyntax);

    private sealed record Test(IOperation Character, AsciiSet Set, bool IsRepeated = false)
    {
        public static Test? Of(IOperation operand, AsciiSet? set) => set is not null && CharacterIn(operand) is { } character ? new(character, set.Value) : null;

        public static IOperation? CharacterIn(IOperation operand) =>
            (operand is IConversionOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } widening ? widening.Operand : operand)
                is { Type.SpecialType: SpecialType.System_Char, ConstantValue.HasValue: false } character and not IConversionOperation { IsImplicit: true }
                ? character
                : null;
    }
}
