namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Writes one branch so that it reads the same as any other that does the same: intrinsics as their equivalents,
/// helpers in full, locals by number, and with no layout.
/// </summary>
internal sealed class NormalForm(IsaAnalysis isa, RuleContext context)
{
    private const int MostCharacters = 100_000;

    private static readonly string[] Commutative =
    [
        "_0 + _1", "_0 * _1", "_0 & _1", "_0 | _1", "_0 ^ _1",
        "Vector128.Equals(_0, _1)", "Vector128.Min(_0, _1)", "Vector128.Max(_0, _1)",
    ];

    private readonly IntrinsicPorter _porter = new(isa, PortWidth.Unchanged, context);
    private readonly Dictionary<ISymbol, int> _locals = new(SymbolEqualityComparer.Default);
    private bool _hasFailed;

    /// <summary>The code of the vector helpers that were written out.</summary>
    public List<IOperation> Helpers { get; } = [];

    public static bool AreSame(string? left, string? right) => left is not null && left == right;

    /// <summary>Null if an intrinsic has no equivalent that is as fast, or the code cannot be compared.</summary>
    public string? Of(IOperation code)
    {
        string text = Write(code);
        return _hasFailed ? null : text;
    }

    /// <summary>Whether a condition asks for one architecture, and neither asks nor does anything else.</summary>
    public bool IsPlainCpuTest(IOperation test) =>
        isa.Tests.Evaluate(test) is { IsDecided: true, DependsOnCpu: true } outcome
        && isa.Model.AreOneArchitecture(outcome.WhenTrue)
        && !BooleanChains.Leaves(test).Any(isa.Wrappers.MayHaveEffect);

    private static string Constant(IOperation value) =>
        $"{value.Type}:"
        + SymbolDisplay.FormatPrimitive(value.ConstantValue.Value!, quoteStrings: true, useHexadecimalNumbers: false);

    private string Write(IOperation code) =>
        code is IBlockOperation block
            ? string.Concat(block.Operations.Select(Write))
            : Write(code.Syntax, code.SemanticModel!);

    private string Write(SyntaxNode node, SemanticModel model)
    {
        Operations.GuardStack();
        bool mayBeValue = node is IdentifierNameSyntax or (ExpressionSyntax and not TypeSyntax);
        var value = mayBeValue ? model.GetOperation(node) : null;
        string text = (node, value) switch
        {
            _ when _hasFailed => "",
            (ParenthesizedExpressionSyntax inner, _) => Write(inner.Expression, model),
            (BlockSyntax { Statements.Count: 1 } block, _) => Write(block.Statements[0], model),
            (VariableDeclarationSyntax list, _) => string.Concat(list.Variables.Select(one => Declarator(one, model))),
            (_, { ConstantValue.HasValue: true }) => Constant(value),
            (_, IInvocationOperation call) when call.IsIntrinsic() => Intrinsic(call),
            (_, { Type.SpecialType: SpecialType.System_Boolean }) when IsPlainCpuTest(value) => "accelerated",
            (IdentifierNameSyntax, _) when value.Variable() is { } variable => Name(variable),
            (IdentifierNameSyntax name, _) when Names.Meaning(name, model, out var use) is { } symbol =>
                Helper(symbol, use) ?? Name(symbol),
            _ => $"({string.Join(" ", node.ChildNodesAndTokens().Select(child => Write(child, model)))})",
        };
        _hasFailed |= text.Length > MostCharacters;
        return text;
    }

    private string Write(SyntaxNodeOrToken child, SemanticModel model)
    {
        if (child.AsNode() is { } node)
        {
            return Write(node, model);
        }

        var declared = child.IsKind(SyntaxKind.IdentifierToken) ? model.GetDeclaredSymbol(child.Parent!) : null;
        return declared is ILocalSymbol or IParameterSymbol ? Declare(declared) : child.ToString();
    }

    /// <summary>With the local's type, whether the source spells that or says <c>var</c>.</summary>
    private string Declarator(VariableDeclaratorSyntax declarator, SemanticModel model)
    {
        var local = (ILocalSymbol)model.GetDeclaredSymbol(declarator)!;
        string declaration = $"{local.Type} {Declare(local)}";
        return declarator.Initializer is { } clause
            ? $"{declaration} {Write(clause.Value, model)};"
            : $"{declaration};";
    }

    private string Declare(ISymbol variable) => "#" + (_locals[variable] = _locals.Count);

    private string Name(ISymbol symbol)
    {
        if (_locals.TryGetValue(symbol, out int number))
        {
            return "#" + number;
        }

        return symbol is ILocalSymbol
            ? symbol.Name
            : symbol.ToDisplayString(SymbolDisplayFormat.CSharpErrorMessageFormat);
    }

    /// <summary>The text of a method that computes with vectors, or null for any other symbol.</summary>
    private string? Helper(ISymbol symbol, IOperation? use)
    {
        if (symbol is not IMethodSymbol { IsVirtual: false, IsOverride: false } method || use is null)
        {
            return null;
        }

        if (isa.Source.CodeOf(method, use) is not { } code || !VectorWork.IsIn(code, isa.Source))
        {
            return null;
        }

        if (Helpers.Contains(code))
        {
            return "helper" + Helpers.IndexOf(code);
        }

        Helpers.Add(code);
        _hasFailed |= Directives.AreInside(code.Syntax);
        var parts = code.Syntax.ChildNodes()
            .Where(part => part is ParameterListSyntax or BlockSyntax or ArrowExpressionClauseSyntax);
        return method.ReturnType + string.Concat(parts.Select(part => Write(part, code.SemanticModel!)));
    }

    private string Intrinsic(IInvocationOperation call)
    {
        if (_porter.EquivalentOf(call) is not { IsSlower: false, Text: var equivalent })
        {
            _hasFailed = true;
            return "";
        }

        var values = call.OperandsInOrder();
        var operands = call.TargetMethod.Parameters
            .Select(parameter => Write(call.ArgumentFor(parameter.Ordinal).Expression, call.SemanticModel!))
            .ToList();

        // The order in which the arguments run is part of the text, unless it cannot be noticed.
        bool isOrderFree = values.TrueForAll(Operands.IsPure) && Operands.MayRunInAnyOrder(values);
        if (isOrderFree && Commutative.Contains(equivalent))
        {
            operands.Sort(StringComparer.Ordinal);
        }

        var filled = new Template(equivalent).Holes
            .Select(hole => new TextChange(hole.Name.Span, operands[hole.Operand]));
        string order = equivalent + string.Concat(call.Arguments.Select(argument => argument.Parameter?.Ordinal));
        return $"({(isOrderFree ? "" : order)} {SourceText.From(equivalent).WithChanges(filled)})";
    }
}
