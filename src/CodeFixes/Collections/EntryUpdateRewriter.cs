using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class EntryUpdateRewriter() : Rewriter<EntryUpdate>(new EntryUpdateAnalyzer(), "Update the entry with one lookup")
{
    protected override void Rewrite(EntryUpdate update, Edit edit)
    {
        if (update is Tally tally)
        {
            RewriteTally(tally, edit);
        }
        else
        {
            RewriteReference((EntryReference)update, edit);
        }
    }

    private static string Find(Lookup lookup, string exists, Edit edit)
    {
        string marshal = edit.Type("System.Runtime.InteropServices.CollectionsMarshal", lookup.Call.Syntax);
        return $"{marshal}.GetValueRefOrAddDefault({edit.Text(lookup.Entry.Collection.Written())}, {edit.Text(lookup.Entry.Key.Written())}, out {exists})";
    }

    private static void RewriteTally(Tally tally, Edit edit)
    {
        var (first, last) = (tally.Lookup.Statement.Syntax, (tally.Next ?? tally.Lookup.Statement).Syntax);
        var (symbol, amount, _) = tally.Change;
        string? text = amount is null ? null : edit.Text(amount.Written()), hoisted = null;
        if (tally.HoistsAmount)
        {
            string name = edit.LocalName(first.IsEmbedded() ? first : EntryNames.ListOf(first), "amount", "delta");
            (hoisted, text) = ($"{edit.Type(amount!.WithoutImplicitConversions().Type!, first)} {name} = {text};", name);
        }

        bool isStep = amount is null || (amount.WithoutImplicitConversions() is ILiteralOperation { ConstantValue.Value: 1 } && symbol is "+" or "-");
        string change = Find(tally.Lookup, "_", edit) + (isStep ? symbol + symbol : $" {symbol}= {text}");
        if (first is not StatementSyntax)
        {
            edit.Replace(first, change);
            return;
        }

        edit.ReplaceStatement(last, Code.Lines(hoisted, change + ";"));
        if (first != last)
        {
            edit.Remove(first);
        }
    }

    private static void RewriteReference(EntryReference update, Edit edit)
    {
        var lookup = update.Lookup;
        var statement = lookup.Statement.Syntax;
        var scope = statement.IsEmbedded() ? statement : EntryNames.ListOf(statement);
        string? output = lookup.Output.Variable() is not null ? edit.Text(lookup.Output!) : null;
        string name = update.ReusesOutput ? output! : output is null ? EntryNames.Allocate(edit, lookup.Entry, scope) : edit.LocalName(scope, "entry", "slot");
        bool standsAlone = Entry.Action(lookup.Statement) == lookup.Call;
        bool needsExists = lookup.Method switch { "GetValueOrDefault" => lookup.Argument is not null, "TryAdd" => true, _ => !standsAlone };
        string exists = needsExists ? edit.LocalName(scope, "exists", "found") : "_";

        // The entry is null only until the code that follows has set it.
        var type = lookup.Entry.ValueType;
        bool forgives = !type.IsValueType && type.NullableAnnotation != NullableAnnotation.Annotated && edit.Model.GetNullableContext(statement.SpanStart).WarningsEnabled();
        string declared = type.IsValueType && type.SpecialType != SpecialType.None ? edit.Type(type, statement) : "var";
        string start = Code.Lines(
            $"ref {declared} {name} = ref {Find(lookup, needsExists ? "bool " + exists : "_", edit)}{(forgives ? "!" : "")};",
            output is null || update.ReusesOutput ? null : $"{edit.Text(lookup.Argument!)} = {name};",
            lookup.Method == "TryAdd" ? edit.Block($"if (!{exists})", $"{name} = {edit.Text(lookup.Argument!.Written())};") + "\n" : null);
        if (standsAlone)
        {
            edit.ReplaceStatement(statement, start.TrimEnd('\n'));
        }
        else
        {
            edit.InsertBefore(statement, start);
            ReplaceLookup(lookup, name, exists, edit);
        }

        ReplaceUses(update, name, edit);
    }

    private static void ReplaceLookup(Lookup lookup, string name, string exists, Edit edit)
    {
        if (lookup.Method == "GetValueOrDefault")
        {
            edit.ReplaceExpression(lookup.Call.Syntax, lookup.Argument is null ? name : $"{exists} ? {name} : {edit.Text(lookup.Argument.Written())}");
            return;
        }

        var (test, isNegated) = Calls.WithNegations(lookup.Call);
        edit.ReplaceExpression(test.Syntax, isNegated != (lookup.Method == "TryAdd") ? "!" + exists : exists);
    }

    private static void ReplaceUses(EntryReference update, string name, Edit edit)
    {
        update.IdleStores.ForEach(store => edit.Remove(store.Syntax));
        var seed = update.Seed is { } kept && !update.IdleStores.Contains(kept.Statement) ? Entry.Action(kept.Statement) : null;
        var places = update.Indexers.Where(use => !update.IdleStores.Exists(use.IsWithin)).Append((seed as ISimpleAssignmentOperation)?.Target).OfType<IOperation>().ToList();
        bool IsEntry(IOperation operand) => places.Contains(operand) || (update.ReusesOutput && update.Lookup.Output.Variable().IsSameAs(operand.Variable()));
        var written = new HashSet<IOperation>();
        foreach (var place in places.OrderBy(place => place.Syntax.SpanStart).Where(place => !written.Contains(place)))
        {
            if (place.Parent is ISimpleAssignmentOperation { Syntax: AssignmentExpressionSyntax { Right: BinaryExpressionSyntax sum } store, Value: IBinaryOperation value }
                && value is { OperatorMethod: null, OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract or BinaryOperatorKind.Multiply } && IsEntry(value.LeftOperand))
            {
                edit.Replace(TextSpan.FromBounds(store.SpanStart, sum.OperatorToken.Span.End), $"{name} {sum.OperatorToken.Text}=");
                written.Add(value.LeftOperand);
            }
            else
            {
                edit.ReplaceByName(place.Syntax, name);
            }
        }

        if (seed is IInvocationOperation add)
        {
            var value = Calls.WithParentheses(update.Seed!.Value.Written()).Span;
            edit.Replace(TextSpan.FromBounds(add.Syntax.SpanStart, value.Start), $"{name} = ");
            edit.Replace(TextSpan.FromBounds(value.End, add.Syntax.Span.End), "");
        }
    }
}
