using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>A call whose lambdas can get what they capture through an overload with a state argument.</summary>
internal sealed record StateArgument(
    InvocationExpressionSyntax Call,
    StateKind Kind,
    List<IAnonymousFunctionOperation> Functions,
    List<Capture> Captures)
    : AvoidableClosure(
        (LambdaExpressionSyntax)Functions[0].Syntax,
        "what this lambda captures as the state argument",
        "so that no closure is allocated")
{
    /// <summary>The value that <c>AddOrUpdate</c> adds, which has to become a factory too.</summary>
    public IOperation? AddedValue { get; private init; }

    /// <summary>Whether the new parameter can have the name of the one variable that it stands for.</summary>
    public bool KeepsName { get; private init; }

    public bool IsStatic { get; private init; }

    public override BuildSettings DependsOn => BuildSettings.Nullable;

    public static StateArgument? Match(IInvocationOperation call, RuleContext context)
    {
        if (StateOverloads.For(call, context) is not { } kind
            || call.Syntax is not InvocationExpressionSyntax syntax
            || !CanAddArgument(call, syntax, kind))
        {
            return null;
        }

        if (Lambdas(call, kind) is not { } functions || Capture.Of(functions) is not { Count: > 0 } captures)
        {
            return null;
        }

        var finished = functions.Where(function => kind == StateKind.Factory && !function.Symbol.IsAsync);
        var added = call.TargetMethod.Name == "AddOrUpdate" && functions.Count == 1 ? call.Arguments.For(1) : null;
        if (!captures.TrueForAll(capture => capture.CanBeCopied(finished)) || !CanBeFactory(added, captures))
        {
            return null;
        }

        var found = new StateArgument(syntax, kind, functions, captures)
        {
            AddedValue = added,
            Payoff = added is null ? Payoff.Clear : Payoff.AddsCode,
            IsStatic = context.Supports(Capability.CSharp9, syntax),
            ReviewReason = StateOverloads.StartsTask(call.TargetMethod) && !IsOnlyAwaited(call)
                ? "the state would show as the task's AsyncState"
                : null,
        };
        found = found with { KeepsName = found.CanShadow(context) };
        return found.FitsState(context) && found.CanRenameUses() ? found : null;
    }

    /// <summary>The capture that an expression outside the lambdas reads, or null.</summary>
    public Capture? CaptureOf(IOperation value) => Find(Captures, value);

    private static Capture? Find(List<Capture> captures, IOperation value) =>
        value.WithoutImplicitConversions().Variable() is { } variable
            ? captures.Find(capture => variable.IsSameAs(capture.Variable))
            : null;

    private static bool CanAddArgument(IInvocationOperation call, InvocationExpressionSyntax syntax, StateKind kind)
    {
        // A derived class may have an overload of its own, and a typed state adds a type argument.
        if (call.Instance?.Type?.IsFramework() == false
            || (kind != StateKind.Object && syntax.CalleeName() is GenericNameSyntax))
        {
            return false;
        }

        return syntax.ArgumentList.Arguments.All(argument => argument.NameColon is null)
            && !Directives.AreInside(syntax.ArgumentList);
    }

    /// <summary>The callbacks of the call, if all are lambdas that can take one more parameter.</summary>
    private static List<IAnonymousFunctionOperation>? Lambdas(IInvocationOperation call, StateKind kind)
    {
        var callbacks = call.Arguments
            .Where(argument => argument.Parameter!.OriginalDefinition.Type.TypeKind == TypeKind.Delegate)
            .ToList();
        var functions = callbacks.Select(argument => (argument.Value as IDelegateCreationOperation)?.Target)
            .OfType<IAnonymousFunctionOperation>()
            .Where(function => function.Syntax is LambdaExpressionSyntax { AttributeLists.Count: 0 })
            .Where(function => function.Syntax.Parent is ArgumentSyntax)
            .ToList();
        if (functions.Count == 0 || functions.Count < callbacks.Count)
        {
            return null;
        }

        // The state of a work item takes the place of its parameter.
        bool losesParameter = kind == StateKind.WorkItem
            && Body.Of(call).References(functions[0].Symbol.Parameters[0]).Count > 0;
        return losesParameter ? null : functions;
    }

    /// <summary>A constant can move into a lambda, and so can a variable that is part of the state.</summary>
    private static bool CanBeFactory(IOperation? value, List<Capture> captures) =>
        value is null
        || Find(captures, value) is not null
        || (value.WithoutImplicitConversions().ConstantValue.HasValue && value.Type.IsSimple());

    private static bool IsOnlyAwaited(IOperation task) => task.Parent switch
    {
        IExpressionStatementOperation or IAwaitOperation => true,
        ISimpleAssignmentOperation { Target: IDiscardOperation } => true,
        IInvocationOperation { TargetMethod.Name: "Wait" or "GetAwaiter" or "ConfigureAwait" } => true,
        IPropertyReferenceOperation { Property.Name: "Result" } => true,
        IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var local } } =>
            !Body.Of(task).IsInDisabledCode(local)
            && Body.Of(task).References(local)
                .All(use => use.Parent is not IVariableInitializerOperation && IsOnlyAwaited(use)),
        _ => false,
    };

    /// <summary>From C# 8 a parameter may hide a local, unless the lambda declares that name itself.</summary>
    private bool CanShadow(RuleContext context)
    {
        if (Kind == StateKind.Object || Captures.Count > 1 || Captures[0].Variable is not { Name: not "_" } variable)
        {
            return false;
        }

        return context.Supports(Capability.CSharp8, Call)
            && !Functions.SelectMany(function => function.Syntax.DescendantTokens())
                .Any(token => token.ValueText == variable.Name && token.Parent is not IdentifierNameSyntax);
    }

    private bool FitsState(RuleContext context)
    {
        if (Kind != StateKind.Object)
        {
            return Captures.Count == 1
                || (context.Supports(Capability.Tuples, Call) && Captures.TrueForAll(CanNameTupleElement));
        }

        // An object holds one value that a cast can name. A box for each call costs more than one reused delegate.
        var first = Captures[0];
        return Captures.Count == 1
            && !first.Type.HasAnonymousType()
            && (first.Type.IsReferenceType || !IsReused(Functions[0], first.Variable!));
    }

    /// <summary>A tuple does not take over a name that one of its own members has.</summary>
    private static bool CanNameTupleElement(Capture capture) => !Regex.IsMatch(
        capture.Variable?.Name ?? "", @"^(Item\d+|Rest|CompareTo|Deconstruct|Equals|GetHashCode|ToString)$");

    /// <summary>An expression tree shows the closure. A callee's text or a member's name shows the name.</summary>
    private bool CanRenameUses()
    {
        var uses = Captures.SelectMany(capture => capture.Uses).ToList();
        return !uses.Exists(Operations.IsInExpressionTree)
            && (KeepsName || !uses.Exists(use => use.IsQuoted() || NamesMember(use)));
    }

    /// <summary>The <c>x</c> in <c>new { x }</c> and <c>(x, 1)</c>. As a tuple's element it keeps its name.</summary>
    private bool NamesMember(IOperation use) =>
        Captures.Count == 1
        && use is not IInstanceReferenceOperation
        && use.Syntax.Parent is AnonymousObjectMemberDeclaratorSyntax { NameEquals: null }
            or ArgumentSyntax { NameColon: null, Parent: TupleExpressionSyntax };
}
