using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

/// <summary>Declares a <c>ref</c> local for an entry, and puts it in place of the lookup and the indexers.</summary>
internal sealed class EntryReferenceWriter
{
    private readonly EntryReference _update;
    private readonly Lookup _lookup;
    private readonly Edit _edit;

    /// <summary>The name of the <c>ref</c> local.</summary>
    private readonly string _entry;

    /// <summary>The name of the local that tells whether the key was there, if the code needs to know.</summary>
    private readonly string? _exists;

    public EntryReferenceWriter(EntryReference update, Edit edit)
    {
        (_update, _lookup, _edit) = (update, update.Lookup, edit);
        var scope = Scopes.Beside(_lookup.Statement.Syntax);
        _entry = _lookup.Output switch
        {
            { } output when update.ReusesOutput => edit.Text(output),
            null or IDiscardOperation => EntryNames.Allocate(edit, _lookup.Entry, scope),
            _ => edit.LocalName(scope, "entry", "slot"),
        };
        bool needsExists = _lookup.Method switch
        {
            Lookup.GetValueOrDefault => _lookup.Argument is not null,
            Lookup.TryAdd => true,
            _ => !StandsAlone,
        };
        _exists = needsExists ? edit.LocalName(scope, "exists", "found") : null;
    }

    /// <summary>Whether the lookup is a statement of its own.</summary>
    private bool StandsAlone => Entry.Action(_lookup.Statement) == _lookup.Call;

    public void Write()
    {
        var statement = _lookup.Statement.Syntax;
        string start = Code.Lines(EntryUpdateRewriter.NullCheck(_update, _edit), Declaration(), EffectOfLookup());
        if (StandsAlone)
        {
            _edit.ReplaceStatement(statement, start);
        }
        else
        {
            _edit.InsertBefore(statement, _lookup.Method == Lookup.TryAdd ? start + "\n" : start);
            ReplaceLookup();
        }

        _update.RedundantStores.ForEach(store => _edit.Remove(store.Syntax));
        var seed = _update.Seed is { } kept && !_update.RedundantStores.Contains(kept.Statement) ? kept : null;
        ReplaceIndexers(seed);
        if (seed is { IsAdd: true })
        {
            ReplaceAdd(seed);
        }
    }

    private string Declaration()
    {
        var (type, statement) = (_lookup.Entry.ValueType, _lookup.Statement.Syntax);
        string declared = type is { IsValueType: true, SpecialType: not SpecialType.None }
            ? _edit.Type(type, statement)
            : "var";
        string call = EntryUpdateRewriter.FindOrAdd(_lookup, _exists is null ? "_" : $"bool {_exists}", _edit);

        // The entry is null only until the code that follows has set it.
        bool forgives = type is { IsValueType: false, NullableAnnotation: not NullableAnnotation.Annotated }
            && _edit.Model.GetNullableContext(statement.SpanStart).WarningsEnabled();
        return $"ref {declared} {_entry} = ref {call}{(forgives ? "!" : "")};";
    }

    /// <summary>What the old call did besides finding the entry: set its output, or add a value.</summary>
    private string? EffectOfLookup()
    {
        if (_lookup.Method == Lookup.TryAdd)
        {
            return _edit.Block($"if (!{_exists})", $"{_entry} = {_edit.Text(_lookup.Argument!.Written())};");
        }

        return _lookup.Output.Variable() is null || _update.ReusesOutput
            ? null
            : $"{_edit.Text(_lookup.Argument!)} = {_entry};";
    }

    private void ReplaceLookup()
    {
        if (_lookup.Method != Lookup.GetValueOrDefault)
        {
            var (test, whenFound) = _lookup.Condition;
            _edit.ReplaceExpression(test.Syntax, whenFound ? _exists! : $"!{_exists}");
        }
        else if (_lookup.Argument is { } fallback)
        {
            _edit.ReplaceExpression(_lookup.Call.Syntax, $"{_exists} ? {_entry} : {_edit.Text(fallback.Written())}");
        }
        else
        {
            _edit.ReplaceExpression(_lookup.Call.Syntax, _entry);
        }
    }

    private void ReplaceIndexers(Store? seed)
    {
        var places = _update.Indexers
            .Where(use => !_update.RedundantStores.Exists(use.IsWithin))
            .Append((Entry.Action(seed?.Statement) as ISimpleAssignmentOperation)?.Target)
            .OfType<IOperation>()
            .ToList();

        // `entry = entry + n` reads better as `entry += n`.
        var sums = places.Select(place => place.Parent).OfType<ISimpleAssignmentOperation>()
            .Where(store => places.Contains(store.Target) && IsSumOfEntry(store, places))
            .Distinct();
        foreach (var store in sums.ToList())
        {
            var sign = ((BinaryExpressionSyntax)store.Value.Syntax).OperatorToken;
            _edit.Replace(TextSpan.FromBounds(store.Syntax.SpanStart, sign.Span.End), $"{_entry} {sign.Text}=");
            places.Remove(store.Target);
            places.Remove(((IBinaryOperation)store.Value).LeftOperand);
        }

        places.ForEach(place => _edit.ReplaceByName(place.Syntax, _entry));
    }

    private bool IsSumOfEntry(ISimpleAssignmentOperation store, List<IOperation> places)
    {
        if (store.Syntax is not AssignmentExpressionSyntax { Right: BinaryExpressionSyntax written }
            || written.OperatorToken.Text is not ("+" or "-" or "*")
            || store.Value is not IBinaryOperation { OperatorMethod: null } sum)
        {
            return false;
        }

        return places.Contains(sum.LeftOperand)
            || (_update.ReusesOutput && _lookup.Output.Variable().IsSameAs(sum.LeftOperand.Variable()));
    }

    /// <summary>The value stays in place, since it may hold indexers that are replaced too.</summary>
    private void ReplaceAdd(Store seed)
    {
        var call = Entry.Action(seed.Statement)!.Syntax.Span;
        var value = seed.Value.Written().WithParentheses().Span;
        _edit.Replace(TextSpan.FromBounds(call.Start, value.Start), $"{_entry} = ");
        _edit.Replace(TextSpan.FromBounds(value.End, call.End), "");
    }
}
