using Headroom.Analyzers.Rules.Collections;
using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RepeatedInvokeRewriter() : Rewriter<RepeatedInvoke>(new RepeatedInvokeAnalyzer(), "Call a delegate")
{
    protected override void Rewrite(RepeatedInvoke invoke, Edit edit)
    {
        var (plan, call) = (invoke.Plan!, invoke.Call);
        string name = Declare(plan, call, edit);
        string Argument((IOperation Value, ITypeSymbol Type) argument) =>
            argument.Value.Type is null || edit.Model.Compilation.HasImplicitConversion(argument.Value.Type, argument.Type)
                ? edit.Text(argument.Value.Written())
                : $"({edit.Type(argument.Type, call.Syntax)}){Code.Operand(edit.Text(argument.Value.Written()), Precedence.Unary)}";
        string text = $"{name}({string.Join(", ", plan.Arguments.Select(Argument))})";

        // The code around the call expects an object, unless it only casts that back.
        bool isCastBack = call.Parent is IConversionOperation { Syntax: CastExpressionSyntax } cast && cast.Type.IsSameAs(plan.Method.ReturnType);
        bool keepsType = isCastBack || call.Parent is IExpressionStatementOperation || plan.Method.ReturnType.SpecialType == SpecialType.System_Object;
        string box = edit.Model.GetNullableContext(call.Syntax.SpanStart).AnnotationsEnabled() ? "(object?)" : "(object)";
        var place = isCastBack ? call.Parent!.Syntax : call.Syntax;
        edit.ReplaceExpression(place, keepsType ? text : box + text);
    }

    private static string Declare(DelegatePlan plan, IOperation call, Edit edit)
    {
        var (method, anchor) = (plan.Method, plan.Anchor);
        var types = plan.Arguments.Select(argument => argument.Type).Concat(method.ReturnsVoid ? [] : [method.ReturnType]).Select(type => edit.Type(type, anchor)).ToList();
        string kind = method.ReturnsVoid ? "System.Action" : "System.Func";
        string type = types.Count == 0 ? edit.Type(kind, anchor) : $"{edit.Type($"{kind}`{types.Count}", anchor)}<{string.Join(", ", types)}>";
        string source = edit.Text(plan.Source);
        string creation = plan.HasGenericFactory ? $"{source}.CreateDelegate<{type}>()" : $"({type}){source}.CreateDelegate(typeof({type}))";
        if (anchor is FieldDeclarationSyntax)
        {
            string field = edit.MemberName(call.Owner()!.ContainingType, source, $"{Naming.Pascal(method.Name)}Delegate");
            edit.ChangesDeclarations();
            edit.AddMemberAfter(anchor, $"private static readonly {type} {field} = {creation};");
            return field;
        }

        string local = edit.LocalName(anchor.IsEmbedded() ? anchor : Collections.EntryNames.ListOf(anchor), Naming.Camel(method.Name), "call");
        edit.InsertBefore(anchor, $"var {local} = {creation};");
        return local;
    }
}
