using Headroom.Analyzers.Rules.Collections;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>A lambda that only hands its parameters to a method of an object that it captures.</summary>
/// <param name="Group">The method group that can stand in its place.</param>
internal sealed record Forwarder(LambdaExpressionSyntax Lambda, ExpressionSyntax Group)
    : AvoidableClosure(Lambda, $"Pass {Group.Quote()} itself, which needs no closure and saves a call")
{
    public static Forwarder? Match(IAnonymousFunctionOperation function, LambdaExpressionSyntax lambda, IDelegateCreationOperation creation, RuleContext context)
    {
        if (OnlyCall(function) is not { Instance: { Type.IsReferenceType: true } receiver, Syntax: InvocationExpressionSyntax syntax } call
            || (lambda.ExpressionBody ?? (syntax.Parent as StatementSyntax)?.ChildNodes().First()) != syntax
            || !Forwards(function.Symbol, call) || !IsFixed(receiver, function) || Directives.AreInside(lambda)
            || !IsOnlyCalled(creation) || !(HasNoRival(creation, call, context) || BindsAlike(creation, lambda, syntax.Expression)))
        {
            return null;
        }

        return new(lambda, syntax.Expression)
        {
            Doubt = Throwing.IsNotNull(receiver, creation) || IsQueryResult(receiver) ? null : $"a method group throws at once if {receiver.Quote()} is null",
        };
    }

    private static IInvocationOperation? OnlyCall(IAnonymousFunctionOperation function)
    {
        var steps = function.Body.Operations;
        return steps.Length == 1 || (steps.Length == 2 && steps[1] is IReturnOperation { IsImplicit: true })
            ? ((steps[0] as IReturnOperation)?.ReturnedValue ?? (steps[0] as IExpressionStatementOperation)?.Operation) as IInvocationOperation
            : null;
    }

    private static bool Forwards(IMethodSymbol lambda, IInvocationOperation call)
    {
        var method = call.TargetMethod;
        return method is { MethodKind: MethodKind.Ordinary, IsConditional: false, IsPartialDefinition: false, RefKind: RefKind.None } && !lambda.IsAsync
            && method.ReturnsVoid == lambda.ReturnsVoid && Fits(method.ReturnType, lambda.ReturnType) && call.Arguments.Length == lambda.Parameters.Length
            && call.Arguments.Select((argument, index) =>
                argument is { ArgumentKind: ArgumentKind.Explicit, Syntax: ArgumentSyntax { Expression: IdentifierNameSyntax, NameColon: null }, Parameter: { } parameter }
                && lambda.Parameters[index] is var own && own.IsSameAs(argument.Value.Variable()) && own.RefKind == parameter.RefKind && Fits(own.Type, parameter.Type))
                .All(matches => matches);
    }

    /// <summary>A lambda's body can rule null out, by an attribute for example, where a method group goes by the signature alone.</summary>
    private static bool Fits(ITypeSymbol from, ITypeSymbol to) =>
        from.TypeKind != TypeKind.Dynamic && !(from is { IsValueType: false, NullableAnnotation: NullableAnnotation.Annotated } && to.NullableAnnotation == NullableAnnotation.NotAnnotated);

    /// <summary>Whether the receiver is captured, and is the same object when the delegate is made as when it is called.</summary>
    private static bool IsFixed(IOperation receiver, IOperation function) => receiver switch
    {
        IInstanceReferenceOperation => receiver.Syntax is not BaseExpressionSyntax,
        IFieldReferenceOperation { Instance: IInstanceReferenceOperation } => Fields.IsAlwaysNew(receiver),
        _ => receiver.Variable() is { } variable && !variable.ContainingSymbol.IsSameAs(((IAnonymousFunctionOperation)function).Symbol)
            && Body.Of(receiver).IsNeverReassigned(variable) && !Body.Of(receiver).IsExposed(variable) && !IsReused(function, variable),
    };

    private static bool IsQueryResult(IOperation receiver) =>
        receiver is ILocalReferenceOperation local
        && Body.Of(local).OnlyValue(local.Local) is IInvocationOperation { TargetMethod: { Name: "ToHashSet" or "ToDictionary" or "ToLookup" } method } && method.IsFramework();

    /// <summary>Whether nothing compares the delegate or asks for its method, which is how the two forms differ.</summary>
    private static bool IsOnlyCalled(IOperation value) => value.Parent switch
    {
        IArgumentOperation { Parameter.OriginalDefinition: { Type.TypeKind: TypeKind.Delegate } parameter } => parameter.IsFramework() || IsOnlyCalled(parameter),
        IInvocationOperation { TargetMethod.MethodKind: MethodKind.DelegateInvoke } => true,
        IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var local } } when value is IDelegateCreationOperation =>
            !Body.Of(value).IsInDisabledCode(local) && Body.Of(value).References(local).All(IsOnlyCalled),
        _ => false,
    };

    private static bool IsOnlyCalled(IParameterSymbol parameter) =>
        parameter.ContainingSymbol is IMethodSymbol { IsVirtual: false, IsAbstract: false, IsOverride: false, IsExtern: false, IsPartialDefinition: false, DeclaringSyntaxReferences.Length: 1 } method
        && method.DeclaringSyntaxReferences[0].GetSyntax() is (MethodDeclarationSyntax or LocalFunctionStatementSyntax) and var declaration
        && !Directives.DisabledTextMentions(declaration, parameter.Name)
        && Names.In(declaration)[parameter.Name].All(name =>
            name.Parent is InvocationExpressionSyntax or MemberAccessExpressionSyntax { Name.Identifier.Text: "Invoke" }
                or ConditionalAccessExpressionSyntax { WhenNotNull: InvocationExpressionSyntax { Expression: MemberBindingExpressionSyntax { Name.Identifier.Text: "Invoke" } } });

    /// <summary>Whether the group is one plain method, and goes to the only overload that can take it. That needs no binding.</summary>
    private static bool HasNoRival(IDelegateCreationOperation creation, IInvocationOperation forwarded, RuleContext context) =>
        creation.Parent is IArgumentOperation { Syntax: ArgumentSyntax, Parent: IInvocationOperation { Syntax: InvocationExpressionSyntax { ArgumentList.Arguments.Count: var count } } outer }
        && IsAlone(forwarded, _ => true)
        && (IsQueryFilter(outer, forwarded, context) || IsAlone(outer, method => method.Parameters.Count(parameter => !parameter.IsOptional && !parameter.IsParams) <= count));

    /// <summary>Whether LINQ takes the method as a test of each item. An item that is an object could be the delegate itself, for a span's <c>Count</c>.</summary>
    private static bool IsQueryFilter(IInvocationOperation query, IInvocationOperation test, RuleContext context) =>
        query.TargetMethod is { Name: "Where" or "Any" or "All" or "Count" or "First" } method && method.ContainingType.Is("System.Linq.Enumerable")
        && test.TargetMethod is { ReturnType.SpecialType: SpecialType.System_Boolean, Parameters: { Length: 1 } only } && only[0].Type.IsSameAs(method.TypeArguments[0])
        && only[0].Type is not ({ SpecialType: SpecialType.System_Object or SpecialType.System_Delegate or SpecialType.System_MulticastDelegate } or { TypeKind: TypeKind.Interface or TypeKind.Delegate })
        && Calls.StaysWithLinq(query, method.Name, context) && !Extensions.MayBeForeign(test.TargetMethod.Name, test.Syntax, test.SemanticModel!, context);

    private static bool IsAlone(IInvocationOperation call, Func<IMethodSymbol, bool> mayApply)
    {
        int rivals = 0;
        for (var type = call.Instance?.Type; type is { TypeKind: TypeKind.Class }; type = type.BaseType)
        {
            rivals += type.GetMembers(call.TargetMethod.Name).Count(member => member is not IMethodSymbol method || mayApply(method));
        }

        return rivals == 1 && !call.TargetMethod.IsGenericMethod;
    }

    /// <summary>A method group has no parameter list of its own, so the call around it may pick another overload or none.</summary>
    private static bool BindsAlike(IDelegateCreationOperation creation, LambdaExpressionSyntax lambda, ExpressionSyntax group)
    {
        if (creation.Parent is not IArgumentOperation { Parent: { } outer })
        {
            return lambda.Parent is EqualsValueClauseSyntax { Parent.Parent: VariableDeclarationSyntax { Type.IsVar: false } };
        }

        // What follows a ?. cannot be bound out of its place, and a target-typed new has no type there.
        var called = (outer as IInvocationOperation)?.TargetMethod ?? (outer as IObjectCreationOperation)?.Constructor;
        return outer.Syntax is InvocationExpressionSyntax or ObjectCreationExpressionSyntax && lambda.Parent is ArgumentSyntax
            && outer.Syntax.GetFirstToken().Parent is not (MemberBindingExpressionSyntax or ElementBindingExpressionSyntax)
            && creation.SemanticModel!.GetSpeculativeSymbolInfo(outer.Syntax.SpanStart, outer.Syntax.ReplaceNode(lambda, group), SpeculativeBindingOption.BindAsExpression).Symbol is IMethodSymbol bound
            && (bound.ReducedFrom is null ? bound : bound.GetConstructedReducedFrom()).IsSameAs(called);
    }
}
