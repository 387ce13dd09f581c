namespace Headroom.Analyzers.Rules.Types;

/// <summary>A lambda that only hands its parameters to a method of an object that it captures.</summary>
/// <param name="Group">The method group that can stand in its place.</param>
internal sealed record Forwarder(LambdaExpressionSyntax Lambda, ExpressionSyntax Group)
    : AvoidableClosure(Lambda, $"{Group.Quote()} itself", "which needs no closure and saves a call")
{
    public static Forwarder? Match(
        IAnonymousFunctionOperation function, LambdaExpressionSyntax lambda, IDelegateCreationOperation creation)
    {
        if (OnlyCall(function) is not { Instance.Type.IsReferenceType: true } call
            || call.Syntax is not InvocationExpressionSyntax syntax
            || !IsWholeBody(syntax, lambda))
        {
            return null;
        }

        var receiver = call.Instance;
        if (!Forwards(function.Symbol, call) || !IsFixedCapture(receiver, function) || Directives.AreInside(lambda))
        {
            return null;
        }

        if (!DelegateUses.IsOnlyCalled(creation) || !BindsAlike(creation, lambda, syntax.Expression))
        {
            return null;
        }

        bool isNotNull = Nullness.IsNotNull(receiver, creation) || IsQueryResult(receiver);
        return new(lambda, syntax.Expression)
        {
            ReviewReason = isNotNull ? null : $"a method group throws at once if {receiver.Quote()} is null",
        };
    }

    private static IInvocationOperation? OnlyCall(IAnonymousFunctionOperation function)
    {
        var steps = function.Body.Operations
            .Where(step => step is not IReturnOperation { IsImplicit: true, ReturnedValue: null })
            .ToList();
        var value = (steps.FirstOrDefault() as IReturnOperation)?.ReturnedValue
            ?? (steps.FirstOrDefault() as IExpressionStatementOperation)?.Operation;
        return steps.Count == 1 ? value as IInvocationOperation : null;
    }

    /// <summary>False if the source has more around the call than the tree shows, such as a <c>!</c>.</summary>
    private static bool IsWholeBody(InvocationExpressionSyntax call, LambdaExpressionSyntax lambda) =>
        call == lambda.ExpressionBody || call.Parent is StatementSyntax;

    private static bool Forwards(IMethodSymbol lambda, IInvocationOperation call)
    {
        // The compiler may drop a call of a conditional or partial method, and allows no delegate for one.
        var method = call.TargetMethod;
        if (method is not { MethodKind: MethodKind.Ordinary, IsConditional: false, IsPartialDefinition: false })
        {
            return false;
        }

        if (lambda.IsAsync || method.RefKind != RefKind.None || method.ReturnsVoid != lambda.ReturnsVoid)
        {
            return false;
        }

        return Fits(method.ReturnType, lambda.ReturnType)
            && call.Arguments.Length == lambda.Parameters.Length
            && call.Arguments.Zip(lambda.Parameters, Passes).All(isPassed => isPassed);
    }

    private static bool Passes(IArgumentOperation argument, IParameterSymbol own) =>
        argument.Syntax is ArgumentSyntax { Expression: IdentifierNameSyntax, NameColon: null }
        && own.IsSameAs(argument.Value.Variable())
        && own.RefKind == argument.Parameter?.RefKind
        && Fits(own.Type, argument.Parameter.Type);

    /// <summary>A lambda's body can rule null out, where a method group goes by the signature alone.</summary>
    private static bool Fits(ITypeSymbol from, ITypeSymbol to)
    {
        bool losesNull = from is { IsValueType: false, NullableAnnotation: NullableAnnotation.Annotated }
            && to.NullableAnnotation == NullableAnnotation.NotAnnotated;
        return from.TypeKind != TypeKind.Dynamic && !losesNull;
    }

    /// <summary>Whether the receiver is captured, and is the same when the delegate is made as when it runs.</summary>
    private static bool IsFixedCapture(IOperation receiver, IAnonymousFunctionOperation function)
    {
        if (receiver.Variable() is not { } variable)
        {
            return receiver is IInstanceReferenceOperation { Syntax: not BaseExpressionSyntax }
                || (receiver is IFieldReferenceOperation { Field.IsStatic: false } && Fields.IsAlwaysNew(receiver));
        }

        if (variable.ContainingSymbol.IsSameAs(function.Symbol) || IsReused(function, variable))
        {
            return false;
        }

        // A jump back runs a declaration again, for the same closure.
        var body = Body.Of(receiver);
        return body.IsNeverReassigned(variable) && !body.IsExposed(variable) && !body.HasGoto;
    }

    private static bool IsQueryResult(IOperation receiver) =>
        receiver is ILocalReferenceOperation local
        && Body.Of(local).OnlyValue(local.Local).Callee() is { Name: "ToHashSet" or "ToDictionary" or "ToLookup" } query
        && query.ContainingType.Is("System.Linq.Enumerable");

    /// <summary>A method group has no parameter list, so the call around it may pick another overload.</summary>
    private static bool BindsAlike(
        IDelegateCreationOperation creation, LambdaExpressionSyntax lambda, ExpressionSyntax group)
    {
        if (creation.Parent is not IArgumentOperation { Parent: { } outer })
        {
            return lambda.Parent?.Parent?.Parent is VariableDeclarationSyntax { Type.IsVar: false };
        }

        // What follows a `?.` cannot be bound out of its place, and a target-typed `new` has no type there.
        if (outer.Syntax is not (InvocationExpressionSyntax or ObjectCreationExpressionSyntax)
            || outer.Syntax.GetFirstToken().Parent is MemberBindingExpressionSyntax or ElementBindingExpressionSyntax
            || lambda.Parent is not ArgumentSyntax)
        {
            return false;
        }

        var rewritten = outer.Syntax.ReplaceNode(lambda, group);
        var bound = creation.SemanticModel!
            .GetSpeculativeSymbolInfo(outer.Syntax.SpanStart, rewritten, SpeculativeBindingOption.BindAsExpression);
        return bound.Symbol is IMethodSymbol method
            && (method.GetConstructedReducedFrom() ?? method).IsSameAs(outer.Callee());
    }
}
