using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class GridRowRewriter() : Rewriter<GridRow>(new GridRowAnalyzer(), "Use a span for each row")
{
    private const int LongestLine = 120;

    protected override void Rewrite(GridRow finding, Edit edit)
    {
        var loop = finding.Loop.Syntax;
        var scope = loop.IsEmbedded() ? loop : loop.Parent is SwitchSectionSyntax section ? section.Parent! : loop.Parent!;
        var rows = finding.Rows.Select(row => (Row: row, Name: edit.LocalName(scope, RowNames.For(row, finding.Rows)))).ToList();
        var uses = rows.SelectMany(named => named.Row.Uses.Select(use => (Span: AddressOf(use), Text: named.Name + "["))).ToList();
        int room = LongestLine - edit.Layout.IndentAt(loop.SpanStart).Replace("\t", "    ").Length;
        string? bound = finding.Bound is null ? null : edit.LocalName(scope, RowNames.ForBound(finding.Loop.Test!));
        string? boundDeclaration = null;
        if (finding.Bound is { Syntax: var limit })
        {
            boundDeclaration = $"{(SpellsTypes(loop) ? "int" : "var")} {bound} = {edit.Text(limit)};";
            uses.Add((limit.Span, bound!));
        }

        edit.Claim(loop.Span);
        if (finding.Rows[0].Form != RowForm.Tried)
        {
            string spans = Code.Lines(rows.Select(named => Declaration(finding, named.Row, named.Name, bound, room, edit)).Prepend(boundDeclaration));
            if (IsStacked(loop, edit))
            {
                ReplaceLoop(loop, Code.Lines(spans, edit.Text(loop, uses)), edit);
                return;
            }

            edit.InsertBefore(loop, spans);
            uses.ForEach(use => edit.Replace(use.Span, use.Text));
            return;
        }

        var tests = rows.Select(named => $"{RowHelperWriter.Provide(edit, loop, named.Row.Sample.Indices.Length)}({Grid(named.Row, edit)}, {RowIndexes(named.Row, edit)}, out var {named.Name})")
            .Concat(rows.SelectMany(named => named.Row.Limits.Select(limit => Limit(limit, named.Name, edit))))
            .Distinct()
            .ToList();
        string condition = string.Join(tests.Sum(test => test.Length + " && ".Length) < room ? " && " : "\n\t&& ", tests);
        ReplaceLoop(loop, edit.IfElse(condition, Code.Lines(boundDeclaration, edit.Text(loop, uses)), edit.Text(loop)), edit);
    }

    /// <summary>Whether the loop stands right under the one around it, at the same indentation. Other statements there must move in.</summary>
    private static bool IsStacked(StatementSyntax loop, Edit edit) =>
        loop.IsEmbedded() && edit.Layout.StartsLine(loop.SpanStart) && edit.Layout.IndentAt(loop.SpanStart) == edit.Layout.IndentAt(loop.Parent!.SpanStart)
        && !Directives.AreInside(loop);

    private static void ReplaceLoop(StatementSyntax loop, string code, Edit edit) =>
        edit.ReplaceStatement(loop, IsStacked(loop, edit) ? edit.Layout.Step + Code.Indent(code).Substring(1) : code);

    /// <summary>The <c>grid[i, </c> of <c>grid[i, j]</c>.</summary>
    private static TextSpan AddressOf(Element use) => TextSpan.FromBounds(use.Operation.Syntax.SpanStart, Syntax(use).ArgumentList.Arguments.Last().SpanStart);

    private static ElementAccessExpressionSyntax Syntax(Element use) => (ElementAccessExpressionSyntax)use.Operation.Syntax;

    private static string Grid(RowSpan row, Edit edit) => edit.Text(Syntax(row.Sample).Expression);

    private static string RowIndexes(RowSpan row, Edit edit) => string.Join(", ", Syntax(row.Sample).ArgumentList.Arguments.Take(row.Sample.Indices.Length - 1).Select(edit.Text));

    private static string Compared(IOperation value, Edit edit) => Code.Operand(edit.Text(value), Precedence.Shift);

    private static string Declaration(GridRow finding, RowSpan row, string name, string? bound, int room, Edit edit)
    {
        string Side(IOperation value) => value == finding.Bound ? bound! : Compared(value, edit);
        var (loop, grid, last) = (finding.Loop.Syntax, Grid(row, edit), row.Sample.Indices.Length - 1);

        // With columns from below 0, their count would reach past the row.
        string length = row.StartsAtZero ? $"{grid}.GetLength({last})" : $"{grid}.GetUpperBound({last}) + 1";
        string span = $"{edit.Type("System.Runtime.InteropServices.MemoryMarshal", loop)}.CreateSpan(ref {grid}[{RowIndexes(row, edit)}, 0], {length})";
        string condition = row.Form == RowForm.Tested ? string.Join(" && ", Tests(row, edit))
            : finding.Entry is { } entry ? $"{Side(entry.Left)} {entry.Operator} {Side(entry.Right)}"
            : "";
        string start = $"{SpanType(row, loop, edit)} {name} = ";
        string line = condition.Length == 0 ? $"{start}{span};" : $"{start}{condition} ? {span} : default;";
        return line.Length <= room || condition.Length == 0 ? line : $"{start}{condition}\n\t? {span}\n\t: default;";
    }

    /// <summary>Types are spelled out where the loop spells out that of its index.</summary>
    private static bool SpellsTypes(StatementSyntax loop) => loop is ForStatementSyntax { Declaration.Type.IsVar: false };

    private static string SpanType(RowSpan row, StatementSyntax loop, Edit edit) =>
        SpellsTypes(loop) && row.Sample.Operation.Type is { IsValueType: true, IsTupleType: false } cell
            ? $"{edit.Type("System.Span`1", loop)}<{edit.Type(cell, loop)}>"
            : "var";

    private static IEnumerable<string> Tests(RowSpan row, Edit edit)
    {
        for (int dimension = 0; dimension < row.IndexTests.Count; dimension++)
        {
            var index = row.Sample.Indices[dimension];
            if (row.IndexTests[dimension].Low)
            {
                yield return index is IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract } less && less.RightOperand.IntegerConstant() is > 0 and < 16
                    ? $"{Compared(less.LeftOperand, edit)} >= {edit.Text(less.RightOperand)}"
                    : $"{Compared(index, edit)} >= 0";
            }

            if (row.IndexTests[dimension].High)
            {
                string length = $"{Grid(row, edit)}.GetLength({dimension})";
                yield return index.ConstantValue.HasValue ? $"{length} > {Compared(index, edit)}" : $"{Compared(index, edit)} < {length}";
            }
        }

        if (row.MayBeEmpty)
        {
            yield return $"{Grid(row, edit)}.GetLength({row.IndexTests.Count}) > 0";
        }
    }

    private static string Limit(ColumnLimit limit, string span, Edit edit) =>
        $"{Compared(limit.Value, edit)} {limit.Operator} " + (!limit.IsFromLength ? limit.Offset.ToString(System.Globalization.CultureInfo.InvariantCulture)
            : limit.Offset == 0 ? $"{span}.Length"
            : $"{span}.Length {(limit.Offset < 0 ? '-' : '+')} {Math.Abs(limit.Offset)}");
}
