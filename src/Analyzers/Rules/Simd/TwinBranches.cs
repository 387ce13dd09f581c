namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A branch for one architecture, followed by one for the other that comes to the same cross-platform code.</summary>
/// <param name="Twin">The second branch, which goes.</param>
/// <param name="Unused">The private helpers that only the second branch calls. They are searched for when a fix asks.</param>
internal sealed record TwinBranches(IConditionalOperation Kept, IOperation Twin, PortPlan Plan, IEnumerable<SyntaxNode> Unused)
    : PortFinding(Kept.Condition.Syntax.GetLocation(), "The x86 and Arm branches do the same. Merge them into one Vector128 branch", Plan)
{
    /// <summary>Whether the second branch is a bare <c>else</c>, under an outer guard for both architectures, so that no test remains.</summary>
    public bool IsElse { get; init; }

    public static TwinBranches? Match(GuardSite site, RuleContext context)
    {
        if (site is not { RunsWhenTrue: true, Decision: IConditionalOperation first } || (first.WhenFalse ?? GuardSite.Following(first).FirstOrDefault()) is not { } next)
        {
            return null;
        }

        var guards = site.Guards;
        var second = next is IConditionalOperation { } branch && GuardSite.Of(branch, guards) is { RunsWhenTrue: true } other && other.Target != site.Target ? other : null;
        bool isElse = second is null && first.WhenFalse is not null && guards.Model.LeftOutBy(guards.Within(first).At(next)) is { IsEmpty: false } left && left != site.Target;
        if ((second is null && !isElse) || Directives.AreInside(first.Root().Syntax, TextSpan.FromBounds(first.Syntax.SpanStart, next.Syntax.Span.End))
            || (first.WhenFalse is null && (GuardSite.HeadOf(first) != first || (second!.Fallback is not null && !Paths.NeverCompletes(first.WhenTrue)))))
        {
            return null;
        }

        var (ours, theirs) = (new Spelling(guards, context), new Spelling(guards, context));
        bool agree = isElse ? guards.Tests.Evaluate(first.Condition).IsDecided : ours.Of(first.Condition) == theirs.Of(second!.Condition);
        if (!agree || ours.Of(first.WhenTrue) != theirs.Of(second?.Branch ?? next) || ours.Failed || theirs.Failed || new Kernel(site) is not { HasWork: true, Width: <= 128 } kernel)
        {
            return null;
        }

        var planner = new KernelPlanner(kernel, context, narrows: false);
        planner.PortInPlace();
        if (planner.MustStay || planner.Plan.Obstacle is not null)
        {
            return null;
        }

        if (isElse)
        {
            planner.Plan.InPlace.RemoveAll(swap => swap.Tree == first.Syntax.SyntaxTree && first.Condition.Syntax.Span.Contains(swap.Span));
        }

        var unused = theirs.Helpers.Except(ours.Helpers).Where(helper => SourceIndex.SymbolOf(helper) is { } method && (helper is ILocalFunctionOperation || method.DeclaredAccessibility == Accessibility.Private)
            && !helper.Syntax.ContainsDirectives && !GeneratedCode.Holds(helper, context) && !Directives.DisabledTextMentions(first.Syntax.SyntaxTree.GetRoot(), method.Name)
            && guards.Source.UsesOf(method, first).All(use => (second?.Branch ?? next).Syntax.Contains(use.Syntax)));

        // An x86 guard for more than SSE2 leaves some processors on the fallback, and the merged branch takes them off it.
        bool gainsMachines = !isElse && !guards.Model.Having("X86.Sse2").IsWithin(site.Taking | second!.Taking);
        return new(first, next, planner.Plan, unused.Select(helper => helper.Syntax)) { IsElse = isElse, Doubt = gainsMachines ? planner.Plan.Hazard ?? KernelRisks.Find(kernel) : null };
    }

    /// <summary>Writes code in a normal form: intrinsics as their forms, helpers in full, locals by number, and with no layout.</summary>
    private sealed class Spelling(Guards guards, RuleContext context)
    {
        private const int Longest = 100_000;

        private readonly Porter _porter = new(new PortPlan(), guards, context);
        private readonly Dictionary<ISymbol, int> _locals = new(SymbolEqualityComparer.Default);

        public List<IOperation> Helpers { get; } = [];

        /// <summary>Whether an intrinsic has no form, or one that is slower than the instruction.</summary>
        public bool Failed { get; private set; }

        public string Of(IOperation operation) => operation is IBlockOperation block ? string.Concat(block.Operations.Select(Of)) : Of(operation.Syntax, operation.SemanticModel!);

        private string Of(SyntaxNode node, SemanticModel model)
        {
            Operations.GuardStack();
            var operation = node is ExpressionSyntax and not TypeSyntax or IdentifierNameSyntax ? model.GetOperation(node) : null;
            string text = (node, operation) switch
            {
                _ when Failed => "",
                (ParenthesizedExpressionSyntax inner, _) => Of(inner.Expression, model),
                (BlockSyntax { Statements.Count: 1 } block, _) => Of(block.Statements[0], model),
                (VariableDeclarationSyntax declaration, _) => string.Concat(declaration.Variables.Select(variable => Of(variable, model))),
                (VariableDeclaratorSyntax variable, _) when model.GetDeclaredSymbol(variable) is ILocalSymbol local =>
                    $"{local.Type} {Declare(local)} {(variable.Initializer is null ? "" : Of(variable.Initializer.Value, model))};",
                (_, { ConstantValue: { HasValue: true } constant }) => FormattableString.Invariant($"{operation.Type}:{constant.Value}"),
                (_, IInvocationOperation call) when Instructions.IsIntrinsic(call) => Intrinsic(call, model),
                (_, { Type.SpecialType: SpecialType.System_Boolean }) when IsMachineTest(operation) => "accelerated",
                (IdentifierNameSyntax, _) when operation.Variable() is { } variable => Name(variable, user: null),
                (IdentifierNameSyntax name, _) when Names.Meaning(name, model, out _) is { } symbol => Name(symbol, model.GetOperation(node.Parent!) ?? model.GetOperation(node.Parent!.Parent!)),
                _ => $"({string.Join(" ", node.ChildNodesAndTokens().Select(child => child.AsNode() is { } part ? Of(part, model) : Token(child.AsToken(), model)))})",
            };
            Failed |= text.Length > Longest;
            return text;
        }

        private bool IsMachineTest(IOperation test) =>
            guards.Tests.Evaluate(test) is { IsDecided: true, DependsOnMachine: true } outcome && !guards.Model.LeftOutBy(outcome.WhenTrue).IsEmpty;

        private string Token(SyntaxToken token, SemanticModel model) =>
            token.IsKind(SyntaxKind.IdentifierToken) && model.GetDeclaredSymbol(token.Parent!) is { Kind: SymbolKind.Local or SymbolKind.Parameter } variable ? Declare(variable) : token.Text;

        private string Declare(ISymbol variable) => "#" + (_locals[variable] = _locals.Count);

        private string Name(ISymbol symbol, IOperation? user)
        {
            if (_locals.TryGetValue(symbol, out int number))
            {
                return "#" + number;
            }

            if (symbol is not IMethodSymbol { IsVirtual: false, IsOverride: false } || user is null || guards.Source.CodeOf(symbol, user) is not { } code || !VectorWork.IsIn([code], guards.Source))
            {
                return symbol is ILocalSymbol ? symbol.Name : symbol.ToDisplayString(SymbolDisplayFormat.CSharpErrorMessageFormat);
            }

            if (Helpers.IndexOf(code) is var known and >= 0)
            {
                return "helper" + known;
            }

            Helpers.Add(code);
            Failed |= Directives.AreInside(code.Syntax);
            return ((IMethodSymbol)symbol).ReturnType + string.Concat(code.Syntax.ChildNodes()
                .Where(part => part is ParameterListSyntax or BlockSyntax or ArrowExpressionClauseSyntax).Select(part => Of(part, code.SemanticModel!)));
        }

        private string Intrinsic(IInvocationOperation call, SemanticModel model)
        {
            if (_porter.Port(call, inPlace: true) is not { KeepsIntrinsic: false, Form.Template: var template })
            {
                Failed = true;
                return "";
            }

            // Operands that the form swaps, or that commute, may come in either order if neither changes anything.
            var operands = call.Arguments.Select(argument => Of(((ArgumentSyntax)argument.Syntax).Expression, model)).ToList();
            bool isPure = call.Arguments.All(Porter.IsPure);
            if (isPure && template is "_0 + _1" or "_0 * _1" or "_0 & _1" or "_0 | _1" or "_0 ^ _1" or "Vector128.Equals(_0, _1)" or "Vector128.Min(_0, _1)" or "Vector128.Max(_0, _1)")
            {
                operands.Sort(StringComparer.Ordinal);
            }

            return $"({(isPure ? "" : template)} {string.Concat(template.Split('_').Select((piece, i) => i == 0 || !char.IsDigit(piece[0]) ? piece : operands[piece[0] - '0'] + piece.Substring(1)))})";
        }
    }
}
