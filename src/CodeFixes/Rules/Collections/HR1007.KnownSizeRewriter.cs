using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class KnownSizeRewriter() : Rewriter<KnownSize>(new KnownSizeAnalyzer(), "Pass the capacity")
{
    protected override void Rewrite(KnownSize known, Edit edit)
    {
        string capacity = Capacity(known, edit);
        switch (known.Creation)
        {
            case BaseObjectCreationExpressionSyntax { ArgumentList: { Arguments.Count: > 0 } list }:
                edit.Insert(list.Arguments[0].SpanStart, $"{capacity}, ");
                break;
            case BaseObjectCreationExpressionSyntax { ArgumentList: { } list }:
                edit.Insert(list.OpenParenToken.Span.End, capacity);
                break;
            case ObjectCreationExpressionSyntax creation:
                edit.Insert(creation.Type.Span.End, $"({capacity})");
                break;
            default:
                edit.Replace(known.Creation, $"new({capacity})");
                break;
        }
    }

    private static string Capacity(KnownSize known, Edit edit)
    {
        var size = known.Size;
        if (size.Expression is null)
        {
            return $"{size.Constant + known.OtherItems}";
        }

        string text = edit.Text(size.Expression);
        string count = size.Member is null ? text : $"{Code.Receiver(text)}.{size.Member}";
        if (size.MayBeNegative)
        {
            return $"{edit.Type("System.Math", known.Creation)}.Max({count}, 0)";
        }

        return known.OtherItems == 0 ? count : $"{count} + {known.OtherItems}";
    }
}
