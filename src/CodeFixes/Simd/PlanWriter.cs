using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Simd;

/// <summary>Carries out a <see cref="PortPlan"/>: the changes in place, the added path and the copies of helpers.</summary>
internal sealed class PlanWriter(PortPlan plan, Edit origin)
{
    private readonly Renderer _inPlace = new(plan.InPlace, origin);
    private readonly Renderer _copies = new(plan.InCopies, origin);
    private SyntaxNode? _unwrapped;

    public void Write()
    {
        foreach (var swap in _inPlace.Outermost().Where(swap => swap.Tree != _unwrapped?.SyntaxTree || !_unwrapped.Span.Contains(swap.Span)))
        {
            var place = swap.Tree.GetRoot().FindToken(swap.Span.Start).Parent!;
            origin.In(place).Replace(swap.Span, _inPlace.Render(swap, place));
        }

        if (plan.AddedBehind is { } site)
        {
            AddPath(site);
        }

        foreach (var helper in plan.Helpers)
        {
            AddHelper(helper);
        }
    }

    /// <summary>Replaces a branching statement or expression with one of its branches, ported.</summary>
    public void Unwrap(SyntaxNode decision, SyntaxNode branch)
    {
        _unwrapped = decision;
        string text = _inPlace.Text(branch, decision);
        if (decision is ExpressionSyntax)
        {
            origin.ReplaceExpression(decision, text);
        }
        else
        {
            // The braces stay where they scope a local.
            bool keepsBraces = branch is not BlockSyntax block || block.Statements.Any(statement => statement is LocalDeclarationStatementSyntax) || decision.IsEmbedded();
            origin.ReplaceStatement(decision, keepsBraces ? text : text.Substring(1, text.Length - 2).Trim().Replace("\n" + Layout.Fixed(origin.Layout.Step.Trim('\t')) + (origin.Layout.Step == "\t" ? "\t" : ""), "\n"));
        }
    }

    private void AddPath(GuardSite site)
    {
        var (layout, decision) = (origin.Layout, site.Decision.Syntax);
        string indent = layout.IndentAt(decision.SpanStart);
        origin.Claim(site.IsEarlyExit ? decision.Parent!.Span : site.Branch!.Syntax.Span);
        if (site.Decision is ILoopOperation)
        {
            origin.Insert(StatementEdits.EndOfComments(decision), "\n" + _copies.Text(decision, decision), indent: indent);
            return;
        }

        string condition = _copies.Text(site.Condition.Syntax, decision);
        if (plan.Excluded.Count > 0)
        {
            condition = $"!{Code.Operand(string.Join(" && ", plan.Excluded.Select(origin.Text)), Precedence.Unary)} && {condition}";
        }

        if (decision is ConditionalExpressionSyntax choice)
        {
            string separator = layout.StartsLine(choice.ColonToken.SpanStart) ? "\n" : " ";
            origin.Insert(choice.ColonToken.SpanStart, $": {condition} ? {_copies.Text(choice.WhenTrue, decision)}{separator}");
        }
        else if (site.RunsWhenTrue)
        {
            var (statement, branch) = ((IfStatementSyntax)decision, site.Branch!.Syntax);
            bool onSameLine = statement.Else is { } other ? !layout.StartsLine(other.SpanStart)
                : (branch is BlockSyntax && !layout.StartsLine(branch.SpanStart)) || !branch.GetTrailingTrivia().Any(SyntaxKind.EndOfLineTrivia);
            origin.Insert(
                onSameLine ? branch.Span.End : StatementEdits.EndOfComments(branch),
                $"{(onSameLine ? " " : "\n")}else if ({condition}){Attached(branch, _copies.Text(branch, decision))}",
                indent: indent);
        }
        else
        {
            // The fallback comes first, so the new path goes ahead of it, for the machines that would have taken it.
            string header = $"if ({Code.Operand(origin.Text(site.Condition), Precedence.And)} && {Code.Operand(Negated(condition), Precedence.And)})";
            string path = site.IsEarlyExit ? header + (layout.OpensOnOwnLine ? "\n" : " ") + RestOfBlock(site) + "\n\n"
                : $"{header}{Attached(site.Branch!.Syntax, _copies.Text(site.Branch.Syntax, decision))}\nelse ";
            origin.Insert(decision.SpanStart, path);
        }
    }

    private static string Negated(string condition) =>
        condition.StartsWith("!", StringComparison.Ordinal) && Code.PrecedenceOf(condition) == Precedence.Unary ? condition.Substring(1) : $"!({condition})";

    /// <summary>A branch's code, placed after a header as the original is.</summary>
    private string Attached(SyntaxNode original, string code) =>
        !origin.Layout.StartsLine(original.SpanStart) ? " " + code : original is BlockSyntax ? "\n" + code : "\n" + Code.Indent(code);

    /// <summary>The statements after an early exit, in braces, and ending in a way out.</summary>
    private string RestOfBlock(GuardSite site)
    {
        var decision = site.Decision.Syntax;
        var (block, first) = ((BlockSyntax)decision.Parent!, site.Rest.First().Syntax);
        int start = first.GetLeadingTrivia().FirstOrDefault(trivia => trivia.IsComment() || trivia.IsDirective) is { RawKind: not 0 } lead ? lead.SpanStart : first.SpanStart;
        var skipped = TextSpan.FromBounds(block.Statements[0].GetLeadingTrivia().FirstOrDefault(Comments.IsComment) is { RawKind: not 0 } comment ? comment.SpanStart : block.Statements[0].SpanStart, start);
        string text = _copies.Text(block, decision, skipped);
        return !AddedPath.RunsOn(site) ? text : text.Substring(0, text.Length - 1).TrimEnd() + "\n\treturn;\n}";
    }

    private void AddHelper(HelperCopy helper)
    {
        var (declaration, edit) = (helper.Declaration, origin.In(helper.After));
        if (helper.After == declaration)
        {
            edit.AddMemberAfter(declaration, _copies.Text(declaration, declaration));
            return;
        }

        // A copy out of a generated file brings the namespaces and the #if that it stood under.
        var (model, site) = (origin.In(declaration).Model, plan.AddedBehind!.Decision.Syntax);
        var spaces = declaration.DescendantNodes().OfType<SimpleNameSyntax>()
            .Select(name => model.GetSymbolInfo(name).Symbol switch
            {
                IMethodSymbol { IsExtensionMethod: true } extension => extension.ContainingNamespace,
                INamedTypeSymbol { ContainingType: null, SpecialType: SpecialType.None } type when !name.IsVar && !MachineModel.IsInstructionSet(type) => type.ContainingNamespace,
                IMethodSymbol { MethodKind: MethodKind.Constructor } attribute => attribute.ContainingNamespace,
                _ => null,
            })
            .Select(space => space?.ToDisplayString())
            .OfType<string>()
            .Distinct()
            .Where(space => model.GetImportScopes(declaration.SpanStart).SelectMany(scope => scope.Imports).Any(import => import.NamespaceOrType.ToDisplayString() == space));
        foreach (string space in spaces)
        {
            edit.Import(space, site);
        }

        edit.AddMemberUnder(site, helper.After, _copies.Text(declaration, site));
    }
}
