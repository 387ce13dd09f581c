using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

/// <summary>Writes what a loop does with its first hit, or with none, around the call that finds it.</summary>
internal sealed class ScanWriter(Edit edit, LoopText text, Scan scan, CallGuard guard, ScanCall call)
{
    private readonly UnitStrideLoop _loop = scan.Loop;

    /// <summary>Stands for the result of <see cref="ScanCall.Position"/> in sums.</summary>
    private readonly SymbolicValue _position = new(scan.Loop.Loop.Operation);

    private AffineExpression Position => AffineExpression.Of(_position);

    /// <summary>The form of the call that gives the scan's result, for a hit and for a miss alike.</summary>
    private string Result => scan.Result!.ConstantValue.Value switch
    {
        true => call.Found,
        false => call.NotFound,
        _ => call.Position,
    };

    /// <param name="miss">The statement that the call replaces too: see <see cref="MissResult"/>.</param>
    public void Write(IOperation? miss)
    {
        switch (miss)
        {
            case IReturnOperation after:
                WriteReturn(after);
                break;
            case IVariableDeclaratorOperation before when guard.IsEmpty:
                Replace(edit.Redeclare(before, Result));
                break;
            case IVariableDeclaratorOperation { Syntax: VariableDeclaratorSyntax before }:
                Replace($"{before.Identifier} = {Result};");
                break;
            case null when scan.NeedsPosition:
                Replace(scan.MovesCursor ? MoveCursors() : RunExitAtPosition());
                break;
            default:
                WriteExitIfFound();
                break;
        }
    }

    private void Replace(string code) => edit.ReplaceLoop(text, _loop, guard, code);

    private void WriteReturn(IReturnOperation after)
    {
        var loop = _loop.Loop;
        if (guard.KeepsLoop)
        {
            edit.InsertBlockBefore(loop.Syntax, edit.Block($"if ({text.All(guard.Conditions)})", $"return {Result};"));
            return;
        }

        string value = scan.Result!.ConstantValue.Value switch
        {
            _ when guard.IsEmpty => Result,
            true => $"{text.All(guard.Conditions)} && {Result}",
            false => $"{text.NotAll(guard.Conditions)} || {Result}",
            _ => $"{text.All(guard.Conditions)} ? {Result} : -1",
        };
        edit.ReplaceStatement(loop.Syntax, $"return {value};");
        edit.RemoveReturnAfter(loop, after);
        edit.RemoveLeftovers(_loop);
    }

    private void WriteExitIfFound()
    {
        if (guard.KeepsLoop || guard.IsEmpty)
        {
            Replace(edit.Block($"if ({call.Found})", Exit([])));
            return;
        }

        string condition = $"{text.All(guard.Conditions)} && {call.Found}";
        edit.ReplaceStatement(_loop.Loop.Syntax, edit.Block($"if ({condition})", Exit([])));
        edit.RemoveLeftovers(_loop);
    }

    /// <summary>For induction variables that are read after the loop.</summary>
    private string MoveCursors()
    {
        var cursors = _loop.LiveVariables;
        if (cursors.Count == 1 && scan.Exit.Length == 0 && MoveByCallAlone(cursors[0]) is { } direct)
        {
            return direct;
        }

        string declaration = DeclarePosition();
        if (scan.Exit.Length == 0)
        {
            return Code.Lines([declaration, .. cursors.Select(Move)]);
        }

        string onHit =
            Code.Lines([.. cursors.Select(cursor => text.Assign(cursor, AtHit(cursor.Reference))), Exit([])]);
        string onMiss = Code.Lines(cursors.Select(cursor => text.Assign(cursor, _loop.FinalValue(cursor))));
        return Code.Lines(declaration, edit.IfElse(IsHit(), onHit, onMiss));

        string? Move(InductionVariable cursor)
        {
            var (hit, final) = (AtHit(cursor.Reference), _loop.FinalValue(cursor));
            return MissNeedsNoTest(cursor)
                ? text.Assign(cursor, hit)
                : $"{text.Of(cursor.Reference)} = {IsHit()} ? {text.Sum(hit)} : {text.Sum(final)};";
        }
    }

    /// <summary>Null unless the cursor can take the call's result as it is, or with a correction for a miss.</summary>
    private string? MoveByCallAlone(InductionVariable cursor)
    {
        var (hit, final) = (AtHit(cursor.Reference), _loop.FinalValue(cursor));
        if (MissNeedsNoTest(cursor))
        {
            text.Name(_position, call.Position);
            return SetOnce(cursor, hit);
        }

        if (call.PositionOfMiss.Value != -1 || !hit.IsSameAs(Position) || final.Mentions(cursor.Self))
        {
            return null;
        }

        string name = text.Of(cursor.Reference);
        text.Name(_position, call.Position);
        return Code.Lines(SetOnce(cursor, hit), edit.Block($"if ({name} < 0)", $"{name} = {text.Sum(final)};"));
    }

    /// <summary>
    /// Sets the cursor, in its declaration if that stands just before the loop and is of no more use.
    /// </summary>
    private string? SetOnce(InductionVariable cursor, AffineExpression value)
    {
        var declaration = guard.IsEmpty ? Surroundings.DeclarationBefore(_loop.Loop, cursor.Reference) : null;
        bool isReplaceable = declaration is { Initializer: null or { Value.ConstantValue.HasValue: true } };
        return isReplaceable && !_loop.FirstValue(cursor).Mentions(cursor.Self)
            ? edit.Redeclare(declaration!, text.Sum(value))
            : text.Assign(cursor, value);
    }

    /// <summary>Whether the sum for a hit also gives the cursor's final value from the position of a miss.</summary>
    private bool MissNeedsNoTest(InductionVariable cursor) =>
        AtHit(cursor.Reference).Replace(_position, call.PositionOfMiss).Expanded()
            .IsSameAs(_loop.FinalValue(cursor).Expanded());

    /// <summary>For an exit that reads the loop's own variables, which are computed from the position.</summary>
    private string RunExitAtPosition()
    {
        string declaration = DeclarePosition();
        var setup = new List<string>();
        var replacements = new List<(TextSpan, string)>();
        foreach (var uses in scan.IndexUses.GroupBy(use => use.Variable(), SymbolEqualityComparer.Default))
        {
            var value = AtHit(uses.First());
            string code = text.Sum(value);
            if (!scan.ReadsIndexesFirst && !value.IsSameAs(Position))
            {
                string name = edit.LocalName(_loop.Loop.Syntax, "found", "position", "hit");
                setup.Add($"int {name} = {code};");
                code = name;
            }

            replacements.AddRange(
                uses.Select(use => (use.Syntax.Span, Code.Operand(code, Code.RequiredAt(use.Syntax)))));
        }

        var elements = scan.ElementUses.GroupBy(use => use.Variable(), SymbolEqualityComparer.Default);
        setup.AddRange(elements.Select(uses => DeclareElement(uses.First())));
        return Code.Lines(declaration, edit.Block($"if ({IsHit()})", Code.Lines([.. setup, Exit(replacements)])));
    }

    private string DeclareElement(IOperation use)
    {
        var range = _loop.RangeOf(use)!;
        var index = _loop.OnEntry(range.Position) + (call.IterationsBefore(Position) * range.Stride);
        return $"{text.Type(use.Type!)} {edit.Text(use)} = {text.Receiver(range.Buffer)}[{text.Sum(index)}];";
    }

    private string DeclarePosition()
    {
        string name = edit.LocalName(guard.IsEmpty ? text.Scope : _loop.Loop.Syntax, call.Names);
        text.Name(_position, name);
        return $"int {name} = {call.Position};";
    }

    private AffineExpression AtHit(IOperation expression) =>
        scan.ValueAtHit(expression, call.IterationsBefore(Position))!.Expanded();

    private string IsHit() => call.PositionOfMiss.Value == -1
        ? $"{text.Sum(Position)} >= 0"
        : text.All([SumTest.Below(Position, call.PositionOfMiss)]);

    private string Exit(List<(TextSpan Span, string Text)> replacements) => Code.Lines(scan.Exit.Select(statement =>
        edit.Text(statement.Syntax, replacements.Where(part => statement.Syntax.Span.Contains(part.Span)))));
}
