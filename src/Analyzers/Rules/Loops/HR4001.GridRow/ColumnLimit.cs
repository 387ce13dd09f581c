namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A test of a loop's start or bound that keeps a column within a span.</summary>
/// <param name="IsUpper">
/// Whether it is <c>Value &lt;= span.Length + Offset</c>. Otherwise it is <c>Value &gt;= Offset</c>.
/// </param>
internal sealed record ColumnLimit(IOperation Value, long Offset, bool IsUpper);
