using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class EntryUpdateRewriter()
    : Rewriter<EntryUpdate>(new EntryUpdateAnalyzer(), "Update the entry with one lookup")
{
    /// <summary>The call that finds or adds the entry.</summary>
    /// <param name="exists">What follows its <c>out</c>.</param>
    public static string FindOrAdd(Lookup lookup, string exists, Edit edit)
    {
        string marshal = edit.Type("System.Runtime.InteropServices.CollectionsMarshal", lookup.Call.Syntax);
        string dictionary = edit.Text(lookup.Entry.Collection.Written());
        string key = edit.Text(lookup.Entry.Key.Written());
        return $"{marshal}.GetValueRefOrAddDefault({dictionary}, {key}, out {exists})";
    }

    /// <summary>A statement that throws what the old lookup threw for a null dictionary, or null.</summary>
    public static string? NullCheck(EntryUpdate update, Edit edit)
    {
        if (!update.ChecksForNull)
        {
            return null;
        }

        var call = update.Lookup.Call;
        string dictionary = edit.Text(update.Lookup.Entry.Collection.Written());
        return call.Instance is null
            ? $"{edit.Type("System.ArgumentNullException", call.Syntax)}.ThrowIfNull({dictionary});"
            : $"_ = {Code.Receiver(dictionary)}.Count; // A null dictionary fails before a null key.";
    }

    protected override void Rewrite(EntryUpdate update, Edit edit)
    {
        if (update is Tally tally)
        {
            RewriteTally(tally, edit);
        }
        else
        {
            new EntryReferenceWriter((EntryReference)update, edit).Write();
        }
    }

    private static void RewriteTally(Tally tally, Edit edit)
    {
        var (first, last, amount) = (tally.First, tally.Last, tally.Change.Amount);
        string? operand = amount is null ? null : edit.Text(amount.Written());
        string? declaration = null;
        if (tally.HoistsAmount)
        {
            string name = edit.LocalName(Scopes.Beside(first), "amount", "delta");
            declaration = $"{edit.Type(amount!.WithoutImplicitConversions().Type!, first)} {name} = {operand};";
            operand = name;
        }

        string symbol = tally.Change.Operator;
        bool isByOne = amount?.WithoutImplicitConversions() is null or ILiteralOperation { ConstantValue.Value: 1 };
        string change = FindOrAdd(tally.Lookup, "_", edit)
            + (isByOne && symbol is "+" or "-" ? symbol + symbol : $" {symbol}= {operand}");
        if (first is not StatementSyntax)
        {
            edit.Replace(first, change);
            return;
        }

        edit.ReplaceStatement(last, Code.Lines(NullCheck(tally, edit), declaration, change + ";"));
        if (first != last)
        {
            edit.Remove(first);
        }
    }
}
