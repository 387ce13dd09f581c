using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class RepeatedInvokeRewriter()
    : Rewriter<RepeatedInvoke>(new RepeatedInvokeAnalyzer(), "Call a delegate")
{
    protected override void Rewrite(RepeatedInvoke invoke, Edit edit)
    {
        var (plan, call) = (invoke.Plan!, invoke.Call);
        var arguments = plan.Arguments.Select(argument => Pass(argument, edit));
        string text = $"{Declare(plan, call, edit)}({string.Join(", ", arguments)})";

        // The code around the call expects an object, unless it only casts that back.
        var result = plan.Method.ReturnType;
        if (call.Parent is IConversionOperation { Syntax: CastExpressionSyntax } cast && cast.Type.IsSameAs(result))
        {
            edit.ReplaceExpression(cast.Syntax, text);
        }
        else if (call.Parent is IExpressionStatementOperation || result.SpecialType == SpecialType.System_Object)
        {
            edit.ReplaceExpression(call.Syntax, text);
        }
        else
        {
            bool annotates = edit.Model.GetNullableContext(call.Syntax.SpanStart).AnnotationsEnabled();
            edit.ReplaceExpression(call.Syntax, annotates ? $"(object?){text}" : $"(object){text}");
        }
    }

    private static string Pass(DelegateArgument argument, Edit edit)
    {
        var (value, type) = argument;
        string text = edit.Text(value.Written());
        return value.Type is null || edit.Model.Compilation.HasImplicitConversion(value.Type, type)
            ? text
            : $"({edit.Type(type, value.Syntax)}){Code.Operand(text, Precedence.Unary)}";
    }

    /// <summary>Creates the delegate, and returns the name of the field or local that holds it.</summary>
    private static string Declare(DelegatePlan plan, IInvocationOperation call, Edit edit)
    {
        string type = DelegateType(plan, edit);
        string source = edit.Text(call.Instance!.Written());
        string creation = plan.HasGenericFactory
            ? $"{source}.CreateDelegate<{type}>()"
            : $"({type}){source}.CreateDelegate(typeof({type}))";
        if (plan.Anchor is FieldDeclarationSyntax)
        {
            string wish = $"{Naming.Pascal(plan.Method.Name)}Delegate";
            string field = edit.FieldName(call.Owner()!.ContainingType, source, wish);
            edit.ChangesDeclarations();
            edit.AddMemberAfter(plan.Anchor, $"private static readonly {type} {field} = {creation};");
            return field;
        }

        string local = edit.LocalName(Scopes.Beside(plan.Anchor), Naming.Camel(plan.Method.Name), "call");
        edit.InsertBefore(plan.Anchor, $"var {local} = {creation};");
        return local;
    }

    private static string DelegateType(DelegatePlan plan, Edit edit)
    {
        var method = plan.Method;
        var types = plan.Arguments.Select(argument => argument.Type)
            .Concat(method.ReturnsVoid ? [] : [method.ReturnType])
            .Select(type => edit.Type(type, plan.Anchor))
            .ToList();
        string kind = method.ReturnsVoid ? "System.Action" : "System.Func";
        return types.Count == 0
            ? edit.Type(kind, plan.Anchor)
            : $"{edit.Type($"{kind}`{types.Count}", plan.Anchor)}<{string.Join(", ", types)}>";
    }
}
