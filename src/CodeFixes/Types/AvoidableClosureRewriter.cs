using Headroom.Analyzers.Rules.Collections;
using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class AvoidableClosureRewriter() : Rewriter<AvoidableClosure>(new AvoidableClosureAnalyzer(), "Avoid the closure")
{
    protected override void Rewrite(AvoidableClosure closure, Edit edit)
    {
        if (closure is StateArgument state)
        {
            PassState(state, edit);
        }
        else
        {
            edit.Replace(closure.Lambda, edit.Text(((Forwarder)closure).Group));
        }
    }

    private static void PassState(StateArgument state, Edit edit)
    {
        // A lambda inside these would otherwise capture a name that has just changed.
        edit.Claim(state.Call.ArgumentList.Span);
        var captures = state.Captures;
        string Source(Capture capture) => capture.Variable is null ? "this" : edit.Text(capture.Uses[0]);
        string self = "self";
        while (captures.Exists(capture => Source(capture) == self))
        {
            self += "_";
        }

        bool isObject = state.Kind == StateKind.Object;
        string name = state.KeepsName ? Source(captures[0])
            : edit.LocalName(state.Call.ArgumentList, captures.Count == 1 && captures[0].Variable is null && !isObject ? "self" : null, "state", "arg");
        string Use(Capture capture) => isObject ? Cast(capture, name, edit) : captures.Count == 1 ? name : $"{name}.{(capture.Variable is null ? self : Source(capture))}";
        string Part(Capture capture) => capture.Variable is null ? $"{self}: this" : Source(capture);
        string type = isObject ? (Annotates(state.Call, edit) ? "object?" : "object")
            : captures.Count == 1 ? TypeOf(captures[0], edit)
            : $"({string.Join(", ", captures.Select(capture => $"{TypeOf(capture, edit)} {(capture.Variable is null ? self : Source(capture))}"))})";

        foreach (var function in state.Functions)
        {
            AddParameter((LambdaExpressionSyntax)function.Syntax, state, name, type, edit);
        }

        var added = state.AddedValue?.WithoutImplicitConversions();
        foreach (var capture in captures.Where(_ => !state.KeepsName))
        {
            capture.Uses.Where(use => use != added).ToList().ForEach(use => ReplaceUse(use, Use(capture), edit));
        }

        if (added is not null)
        {
            string value = captures.Find(capture => capture.Uses.Contains(added)) is { } passed ? Use(passed) : edit.Text(added.Written());
            string key = state.IsStatic ? "_" : edit.LocalName(state.Call.ArgumentList, "key", "newKey");
            edit.Replace(added.Syntax.FirstAncestorOrSelf<ArgumentSyntax>()!, $"{(state.IsStatic ? "static " : "")}({key}, {name}) => {value}");
        }

        string argument = captures.Count == 1 ? Source(captures[0]) : $"({string.Join(", ", captures.Select(Part))})";
        var last = state.Functions[state.Functions.Count - 1].Syntax;
        bool hasOwnLine = edit.Layout.StartsLine(last.SpanStart);
        edit.Insert(
            last.Span.End,
            $",{(hasOwnLine ? "\n" : " ")}{argument}{(state.Kind == StateKind.WorkItem ? ", preferLocal: false" : "")}",
            indent: edit.Layout.IndentAt(last.SpanStart));
    }

    private static void AddParameter(LambdaExpressionSyntax lambda, StateArgument state, string name, string type, Edit edit)
    {
        if (state.IsStatic && !lambda.Modifiers.Any(SyntaxKind.StaticKeyword))
        {
            edit.Insert(lambda.SpanStart, "static ");
        }

        var list = (lambda as ParenthesizedLambdaExpressionSyntax)?.ParameterList;
        var last = list is null ? ((SimpleLambdaExpressionSyntax)lambda).Parameter : list.Parameters.LastOrDefault();
        if (last is null)
        {
            edit.Replace(list!, ((ParenthesizedLambdaExpressionSyntax)lambda).ReturnType is null ? name : $"({name})");
            return;
        }

        string parameter = last.Type is null ? name : $"{type} {name}";
        edit.Replace(last, state.Kind == StateKind.WorkItem ? parameter : list is null ? $"({edit.Text(last)}, {parameter})" : $"{edit.Text(last)}, {parameter}");
    }

    private static void ReplaceUse(IOperation use, string code, Edit edit)
    {
        if (use.Syntax is SimpleNameSyntax member && use is IInstanceReferenceOperation)
        {
            edit.Insert(member.SpanStart, Code.Receiver(code) + ".");
        }
        else
        {
            edit.ReplaceExpression(use.Syntax, code);
        }
    }

    private static bool Annotates(SyntaxNode site, Edit edit) => edit.Model.GetNullableContext(site.SpanStart).AnnotationsEnabled();

    private static string Cast(Capture capture, string name, Edit edit)
    {
        string type = TypeOf(capture, edit);
        bool forgives = !type.EndsWith("?", StringComparison.Ordinal) && edit.Model.GetNullableContext(capture.Uses[0].Syntax.SpanStart).WarningsEnabled();
        return $"({type}){name}{(forgives ? "!" : "")}";
    }

    /// <summary>The type of a capture, with a <c>?</c> only if the compiler holds that some use of it may be null.</summary>
    private static string TypeOf(Capture capture, Edit edit)
    {
        var site = capture.Uses[0].Syntax;
        var type = capture.Variable is null ? capture.Uses[0].Owner()!.ContainingType : capture.Type;
        bool mayBeNull = capture.Variable is not null && Annotates(site, edit) && edit.Model.GetTypeInfo(site).Nullability.FlowState == NullableFlowState.MaybeNull;
        return edit.Type(type.IsValueType ? type : type.WithNullableAnnotation(mayBeNull ? NullableAnnotation.Annotated : NullableAnnotation.NotAnnotated), site);
    }
}
