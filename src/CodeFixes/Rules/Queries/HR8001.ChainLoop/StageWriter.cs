using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

/// <summary>Writes the loop of a chain: an <c>if</c>, a local or an inner loop for each stage.</summary>
internal sealed class StageWriter(ChainLoop chain, Edit edit)
{
    private readonly HashSet<string> _names = [];

    /// <summary>The loop with all that it needs before it.</summary>
    public string Loop(ChainResult result)
    {
        var source = chain.Query.Source;
        bool isSized = chain is { KeepsCount: true, Outcome: Outcome.ToList or Outcome.ToArray };
        var (setup, items) = edit.Prepare(source, chain.Guard, result.Scope, isSized);
        string size = $"{items}.{(chain.Query.Kind == SourceKind.List ? "Count" : "Length")}";
        string item = NameFor(0, Naming.Singular(Naming.Of(source.Syntax)));
        return Code.Lines(
            setup,
            result.Start(isSized ? size : null),
            edit.Block($"foreach (var {item} in {items})", Body(0, item, result)));
    }

    public string Opposite(Stage filter, string item) => Negation.Of(filter.Value, part => Text(part, filter, item));

    private string Body(int index, string item, ChainResult result)
    {
        if (index == chain.Stages.Count)
        {
            return result.Take(item);
        }

        var stage = chain.Stages[index];
        if (stage.Kind == StageKind.Filter)
        {
            var filters = chain.Stages.Skip(index).TakeWhile(next => next.Kind == StageKind.Filter).ToList();
            var least = filters.Count == 1 ? Precedence.Assignment : Precedence.And;
            string test = string.Join(" && ", filters.Select(filter => Code.Operand(Test(filter, item), least)));
            return edit.Block($"if ({test})", Body(index + filters.Count, item, result));
        }

        string value = Text(stage.Value, stage, item);
        if (stage.Kind == StageKind.Map && stage.IsExact && index + 1 == chain.Stages.Count && result.CanInline(stage))
        {
            return result.Take(value);
        }

        string? wish = Naming.Of(stage.Value.Syntax);
        string name = NameFor(index + 1, stage.Kind == StageKind.Map ? wish : Naming.Singular(wish));
        string rest = Body(index + 1, name, result);
        return stage.Kind == StageKind.Flatten
            ? edit.Block($"foreach (var {name} in {value})", rest)
            : $"{(stage.IsExact ? "var" : edit.Type(stage.ResultType, chain.Last.Syntax))} {name} = {value};\n{rest}";
    }

    /// <summary>The loop of <c>All</c> looks for an item that fails its test.</summary>
    private string Test(Stage filter, string item) =>
        chain.Outcome == Outcome.All && filter == chain.Stages[chain.Stages.Count - 1]
            ? Opposite(filter, item)
            : Text(filter.Value, filter, item);

    /// <summary>A name for the item that a stage takes, which is its lambda's own if that is free.</summary>
    private string NameFor(int index, string? wish)
    {
        string? own = index < chain.Stages.Count ? chain.Stages[index].Lambda.Item.Name : null;
        return own is not null && NameWishes.IsUsable(own) && ChainNames.CanKeep(own, chain) && _names.Add(own)
            ? own
            : edit.LocalName(chain.Place.Syntax, wish, "item", "value");
    }

    private string Text(IOperation part, Stage stage, string item)
    {
        var code = part.Written();
        var uses = stage.Lambda.ItemUses.Select(use => use.Syntax.Span).Where(code.Span.Contains).Distinct();
        return edit.Text(code, uses.Select(use => (use, item)));
    }
}
