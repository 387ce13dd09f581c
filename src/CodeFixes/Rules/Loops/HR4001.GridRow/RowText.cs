using System.Globalization;
using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>Names the spans of one finding, and writes their declarations, tests and uses.</summary>
internal sealed class RowText
{
    private const int LongestLine = 120;

    private readonly GridRow _finding;
    private readonly Edit _edit;
    private readonly Dictionary<Row, string> _names;
    private readonly string? _boundName;

    public RowText(GridRow finding, Edit edit)
    {
        (_finding, _edit) = (finding, edit);
        var rows = finding.Spans.Select(span => span.Row).ToList();
        _names = finding.Spans.ToDictionary(
            span => span.Row, span => edit.LocalName(Scopes.Beside(span.Home.Syntax), RowNames.For(span.Row, rows)));
        _boundName = finding.Bound is null
            ? null
            : edit.LocalName(Scopes.Beside(finding.Loop.Syntax), RowNames.ForBound(finding.Loop.Test!));
    }

    public string? BoundDeclaration => _finding.Bound is { } bound
        ? $"{(SpellsTypes ? "int" : "var")} {_boundName} = {_edit.Text(bound)};"
        : null;

    /// <summary>The changes within the loop: <c>grid[i, </c> becomes <c>row[</c>, and the bound its local.</summary>
    public IEnumerable<(TextSpan Span, string Text)> Replacements
    {
        get
        {
            var uses = _finding.Spans
                .SelectMany(span => span.Uses, (span, use) => (AddressOf(use), _names[span.Row] + "["));
            return _finding.Bound is { } bound ? uses.Append((bound.Written().Span, _boundName!)) : uses;
        }
    }

    /// <summary>Types are spelled out where the loop spells out that of its index.</summary>
    private bool SpellsTypes => _finding.Loop.Syntax is ForStatementSyntax { Declaration.Type.IsVar: false };

    public IEnumerable<string?> DeclarationsBefore(Loop home) =>
        _finding.Spans.Where(span => span.Home == home).Select(Declaration);

    /// <summary>The calls of the helper, and then the tests that keep stores in range.</summary>
    public string FallbackCondition()
    {
        var limits = _finding.Spans.SelectMany(span => span.Limits.Select(limit => Limit(limit, _names[span.Row])));
        var tests = _finding.Spans.Select(span => HelperCall(span.Row)).Concat(limits).Distinct().ToList();
        string line = string.Join(" && ", tests);
        return Fits($"if ({line})", _finding.Loop) ? line : string.Join("\n\t&& ", tests);
    }

    private static ElementAccessExpressionSyntax SyntaxOf(Element use) =>
        (ElementAccessExpressionSyntax)use.Operation.Syntax;

    private static TextSpan AddressOf(Element use) =>
        TextSpan.FromBounds(use.Operation.Syntax.SpanStart, SyntaxOf(use).ArgumentList.Arguments.Last().SpanStart);

    private static string Number(long value) => value.ToString(CultureInfo.InvariantCulture);

    private static string Token(BinaryOperatorKind comparison) => comparison switch
    {
        BinaryOperatorKind.LessThan => "<",
        BinaryOperatorKind.LessThanOrEqual => "<=",
        BinaryOperatorKind.GreaterThan => ">",
        BinaryOperatorKind.GreaterThanOrEqual => ">=",
        _ => "!=",
    };

    private bool Fits(string line, Loop home) =>
        _edit.Layout.IndentAt(home.Syntax.SpanStart).Replace("\t", "    ").Length + line.Length <= LongestLine;

    private string Grid(Row row) => _edit.Text(SyntaxOf(row.Sample).Expression);

    private string RowIndexes(Row row) =>
        string.Join(", ", SyntaxOf(row.Sample).ArgumentList.Arguments.Take(row.Rank - 1).Select(_edit.Text));

    private string Compared(IOperation value) => Code.Operand(_edit.Text(value), Precedence.Shift);

    private string HelperCall(Row row)
    {
        string helper = RowHelperWriter.Provide(_edit, row.Loop.Syntax, row.Rank);
        return $"{helper}({Grid(row)}, {RowIndexes(row)}, out var {_names[row]})";
    }

    private string Declaration(RowSpan span)
    {
        var (row, grid) = (span.Row, Grid(span.Row));

        // With columns from below 0, their count would reach past the row.
        string length = row.IsMadeByNew
            ? $"{grid}.GetLength({row.Rank - 1})"
            : $"{grid}.GetUpperBound({row.Rank - 1}) + 1";
        string marshal = _edit.Type("System.Runtime.InteropServices.MemoryMarshal", span.Home.Syntax);
        string creation = $"{marshal}.CreateSpan(ref {grid}[{RowIndexes(row)}, 0], {length})";
        string start = $"{TypeOf(span)} {_names[row]} = ";
        if (span.IsUnconditional)
        {
            return $"{start}{creation};";
        }

        var tests = span.Form == RowForm.Tested
            ? RowTests(span)
            : span.EntryTests.Select(test => Entry(test, span.Home));
        string condition = string.Join(" && ", tests.Distinct());
        string line = $"{start}{condition} ? {creation} : default;";
        return Fits(line, span.Home) ? line : $"{start}{condition}\n\t? {creation}\n\t: default;";
    }

    private string TypeOf(RowSpan span) =>
        SpellsTypes && span.Row.Sample.Operation.Type is { IsValueType: true, IsTupleType: false } cell
            ? $"{_edit.Type("System.Span`1", span.Home.Syntax)}<{_edit.Type(cell, span.Home.Syntax)}>"
            : "var";

    private string Entry(EntryTest test, Loop home)
    {
        string right = test.Right is null ? Number(test.Number) : Side(test.Right);
        return $"{Side(test.Left)} {Token(test.Operator)} {right}";

        string Side(IOperation value) =>
            value == _finding.Bound && home == _finding.Loop ? _boundName! : Compared(value);
    }

    private IEnumerable<string> RowTests(RowSpan span)
    {
        for (int dimension = 0; dimension < span.IndexTests.Count; dimension++)
        {
            var index = span.Row.Sample.Indices[dimension];
            if (span.IndexTests[dimension].Low)
            {
                yield return NotNegative(index);
            }

            if (span.IndexTests[dimension].High)
            {
                string length = $"{Grid(span.Row)}.GetLength({dimension})";
                yield return index.ConstantValue.HasValue
                    ? $"{length} > {Compared(index)}"
                    : $"{Compared(index)} < {length}";
            }
        }

        if (span.MayBeEmpty)
        {
            yield return $"{Grid(span.Row)}.GetLength({span.IndexTests.Count}) > 0";
        }
    }

    /// <summary>
    /// Where <c>i - 1</c> wraps, it is beyond the longest array, so <c>i &gt;= 1</c> rejects no valid row.
    /// </summary>
    private string NotNegative(IOperation index) =>
        index is IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract } difference
        && difference.RightOperand.IntegerConstant() is > 0 and < 16
            ? $"{Compared(difference.LeftOperand)} >= {_edit.Text(difference.RightOperand)}"
            : $"{Compared(index)} >= 0";

    private string Limit(ColumnLimit limit, string span) => Compared(limit.Value) + limit switch
    {
        { IsUpper: false } => $" >= {Number(limit.Offset)}",
        { Offset: 0 } => $" <= {span}.Length",
        { Offset: -1 } => $" < {span}.Length",
        { Offset: < 0 } => $" <= {span}.Length - {Number(-limit.Offset)}",
        _ => $" <= {span}.Length + {Number(limit.Offset)}",
    };
}
