using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CheaperOperatorRewriter()
    : Rewriter<CheaperOperator>(new CheaperOperatorAnalyzer(), "Use the cheaper operator")
{
    protected override void Rewrite(CheaperOperator finding, Edit edit)
    {
        switch (finding)
        {
            case ExtremeOfFew extreme:
                NestCalls(extreme, edit);
                break;
            case SetFilter filter:
                Filter(filter, edit);
                break;
            case CountedGroups groups:
                CountBy(groups, edit);
                break;
        }
    }

    private static void NestCalls(ExtremeOfFew extreme, Edit edit)
    {
        var call = extreme.Step.Call;
        string method = $"{edit.Type("System.Math", call.Syntax)}.{extreme.Step.Name}";
        var values = extreme.Values.Select(value => edit.Text(value.Written())).Reverse().ToList();
        if (extreme.NeedsCast)
        {
            values[0] = $"({edit.Type(call.Type!, call.Syntax)}){Code.Operand(values[0], Precedence.Unary)}";
        }

        bool isOneToALine = edit.Layout.StartsLine(extreme.Values[1].Syntax.SpanStart);
        edit.Replace(call.Syntax, values.Aggregate((rest, value) =>
            isOneToALine ? $"{method}(\n{Code.Indent($"{value},\n{rest}")})" : $"{method}({value}, {rest})"));
    }

    private static void Filter(SetFilter filter, Edit edit)
    {
        var call = (InvocationExpressionSyntax)filter.Step.Call.Syntax;
        string contains = $"{edit.Text(filter.Other.Written())}.Contains";
        if (filter.Step.Name == "Except")
        {
            string item = edit.LocalName(call, Naming.Singular(Naming.Of(filter.Step.Input.Syntax)), "item", "x");
            contains = $"{item} => !{contains}({item})";
        }

        edit.Replace(filter.Step.Access!.Name, "Where");
        edit.Replace(call.ArgumentList.Arguments[0], contains);
    }

    private static void CountBy(CountedGroups groups, Edit edit)
    {
        edit.Replace(groups.Step.Access!.Name, "CountBy");
        foreach (var count in groups.Counts)
        {
            edit.Replace(TextSpan.FromBounds(count.Access!.Name.SpanStart, count.Call.Syntax.Span.End), "Value");
        }
    }
}
