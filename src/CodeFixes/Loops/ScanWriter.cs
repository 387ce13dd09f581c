using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>The call that stands for a search or a comparison.</summary>
/// <param name="Found">A test that there is a hit, without its position.</param>
/// <param name="NotFound">Its opposite.</param>
/// <param name="Position">A call that gives the position of the hit.</param>
/// <param name="Rounds">The number of rounds before the hit, from that position.</param>
/// <param name="Miss">What the call gives if there is no hit: -1, or the count.</param>
internal sealed record ScanCall(string Found, string NotFound, string Position, Func<Linear, Linear> Rounds, Linear Miss, params string[] Names);

/// <summary>Writes what a loop does with its first hit, or with none, around the call that finds it.</summary>
internal sealed class ScanWriter(Edit edit, LoopText text, Scan scan, CallGuard guard, ScanCall call)
{
    private readonly Sweep _sweep = scan.Sweep;
    private readonly Quantity _position = new(scan.Sweep.Loop.Operation);

    private string Answer => scan.Result!.ConstantValue.Value switch { true => call.Found, false => call.NotFound, _ => call.Position };

    public void Write()
    {
        if (scan.Sequel is { } sequel)
        {
            Return(sequel);
            return;
        }

        string? code = scan.Seed is { } seed ? $"{(guard.IsEmpty ? edit.TakeOver(seed) : $"{((VariableDeclaratorSyntax)seed.Syntax).Identifier} = ")}{Answer};"
            : !scan.NeedsPosition ? null
            : _sweep.Cursors.Exists(cursor => cursor.IsLive) ? MoveCursors()
            : RunExitAtPosition();
        if (code is null && !guard.FallsBack)
        {
            edit.ReplaceStatement(_sweep.Loop.Syntax, edit.Block($"if ({(guard.IsEmpty ? "" : text.All(guard.Entry) + " && ")}{call.Found})", Exit([])));
            edit.RemoveLeftovers(_sweep, []);
            return;
        }

        edit.ReplaceSweep(text, _sweep, guard, code ?? edit.Block($"if ({call.Found})", Exit([])), []);
    }

    private void Return(IReturnOperation sequel)
    {
        var loop = _sweep.Loop;
        if (guard.FallsBack)
        {
            edit.InsertBlockBefore(loop.Syntax, edit.Block($"if ({text.All(guard)})", $"return {Answer};"));
            return;
        }

        string value = guard.IsEmpty ? Answer : scan.Result!.ConstantValue.Value switch
        {
            true => $"{text.All(guard.Entry)} && {Answer}",
            false => $"{text.NotAll(guard.Entry)} || {Answer}",
            _ => $"{text.All(guard.Entry)} ? {Answer} : -1",
        };
        edit.ReplaceStatement(loop.Syntax, $"return {value};");
        edit.RemoveSequel(loop, sequel);
        edit.RemoveLeftovers(_sweep, []);
    }

    private Linear AtHit(IOperation expression) => scan.AtHit(expression, call.Rounds(Linear.Of(_position)))!.Opened();

    private string IsHit(string position) => call.Miss.Value == -1 ? $"{position} >= 0" : $"{position} < {Code.Operand(text.Sum(call.Miss), Precedence.Shift)}";

    private string Declare()
    {
        string name = edit.LocalName(guard.IsEmpty ? text.Scope : _sweep.Loop.Syntax, call.Names);
        text.Name(_position, name);
        return $"int {name} = {call.Position};";
    }

    /// <summary>For cursors that are read after the loop.</summary>
    private string MoveCursors()
    {
        var live = _sweep.Cursors.FindAll(cursor => cursor.IsLive);
        bool FallsOut(Cursor cursor) => AtHit(cursor.Reference).Replace(_position, call.Miss).Opened().IsSameAs(_sweep.Final(cursor).Opened());
        if (live is { Count: 1 } && scan.Exit.Length == 0 && live[0] is var only && AtHit(only.Reference) is var hit)
        {
            // The cursor itself can take the call's result, if that needs no correction or only one for a miss.
            bool isPlain = call.Miss.Value == -1 && hit.IsSameAs(Linear.Of(_position)) && !_sweep.Final(only).Mentions(only.Self);
            if (FallsOut(only) || isPlain)
            {
                text.Name(_position, call.Position);
                string name = text.Of(only.Reference);
                string? first = guard.IsEmpty && only is { HeaderStart: null, First.Value: not null } && Surroundings.Seed(_sweep.Loop, only.Reference) is { } seed
                    ? $"{edit.TakeOver(seed)}{text.Sum(hit)};"
                    : text.Assign(only, hit);
                return Code.Lines(first, FallsOut(only) ? null : edit.Block($"if ({name} < 0)", $"{name} = {text.Sum(_sweep.Final(only))};"));
            }
        }

        string declaration = Declare(), position = text.Sum(Linear.Of(_position));
        if (scan.Exit.Length > 0)
        {
            string Moves(Func<Cursor, Linear> value) => Code.Lines(live.Select(cursor => text.Assign(cursor, value(cursor))));
            return Code.Lines(declaration, edit.IfElse(IsHit(position), Code.Lines(Moves(cursor => AtHit(cursor.Reference)), Exit([])), Moves(_sweep.Final)));
        }

        return Code.Lines(live
            .Select(cursor => FallsOut(cursor)
                ? text.Assign(cursor, AtHit(cursor.Reference))
                : $"{text.Of(cursor.Reference)} = {IsHit(position)} ? {text.Sum(AtHit(cursor.Reference))} : {text.Sum(_sweep.Final(cursor))};")
            .Prepend(declaration));
    }

    /// <summary>For an exit that reads the loop's own variables, which become locals of its block.</summary>
    private string RunExitAtPosition()
    {
        string declaration = Declare();
        var (setup, replacements) = (new List<string>(), new List<(TextSpan, string)>());
        foreach (var uses in scan.CursorUses.GroupBy(use => use.Variable(), SymbolEqualityComparer.Default))
        {
            var value = AtHit(uses.First());
            if (scan.ReadsCursorsFirst || value.IsSameAs(Linear.Of(_position)))
            {
                replacements.AddRange(uses.Select(use => (use.Syntax.Span, Code.Operand(text.Sum(value), Code.RequiredAt(use.Syntax)))));
            }
            else
            {
                string name = edit.LocalName(_sweep.Loop.Syntax, "found", "position");
                setup.Add($"int {name} = {text.Sum(value)};");
                replacements.AddRange(uses.Select(use => (use.Syntax.Span, name)));
            }
        }

        foreach (var use in scan.ElementUses.GroupBy(use => use.Variable(), SymbolEqualityComparer.Default).Select(uses => uses.First()))
        {
            var stretch = _sweep.StretchOf(use)!;
            var index = _sweep.OnEntry(stretch.Position) + (call.Rounds(Linear.Of(_position)) * stretch.Stride);
            setup.Add($"{text.Type(use.Type!)} {edit.Text(use)} = {text.Receiver(stretch.Buffer)}[{text.Sum(index)}];");
        }

        return Code.Lines(declaration, edit.Block($"if ({IsHit(text.Sum(Linear.Of(_position)))})", Code.Lines([.. setup, Exit(replacements)])));
    }

    private string Exit(List<(TextSpan Span, string Text)> replacements) =>
        Code.Lines(scan.Exit.Select(statement => edit.Text(statement.Syntax, replacements.Where(part => statement.Syntax.Span.Contains(part.Span)))));
}
