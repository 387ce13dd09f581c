using Headroom.Analyzers.Rules.Collections;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>How the twin of a framework method takes a state for its callback.</summary>
internal enum StateKind
{
    /// <summary>Typed, as the last argument. The callback runs before the call returns.</summary>
    Factory,

    /// <summary>Typed, in place of the callback's <c>object</c> parameter.</summary>
    WorkItem,

    /// <summary>As an <c>object</c>, after the callback.</summary>
    Object,
}

/// <summary>A call whose lambdas can get what they capture through an overload with a state argument.</summary>
internal sealed record StateArgument(InvocationExpressionSyntax Call, StateKind Kind, List<IAnonymousFunctionOperation> Functions, List<Capture> Captures)
    : AvoidableClosure((LambdaExpressionSyntax)Functions[0].Syntax, "Pass what this lambda captures as the state argument, so that no closure is allocated")
{
    /// <summary>The value that <c>AddOrUpdate</c> adds. The twin takes only factories.</summary>
    public IOperation? AddedValue { get; init; }

    /// <summary>Whether the state parameter can have the name of the one variable that it stands for, which leaves the body as it is.</summary>
    public bool KeepsName { get; init; }

    public bool IsStatic { get; init; }

    public static StateArgument? Match(IInvocationOperation call, RuleContext context)
    {
        if (KindOf(call, context) is not { } kind || call.Syntax is not InvocationExpressionSyntax syntax || call.Instance?.Type?.IsFramework() == false
            || syntax.ArgumentList.Arguments.Any(argument => argument.NameColon is not null) || Directives.AreInside(syntax.ArgumentList)
            || (kind != StateKind.Object && Calls.NameOf(syntax) is GenericNameSyntax))
        {
            return null;
        }

        var callbacks = call.Arguments.Where(argument => argument.Parameter!.OriginalDefinition.Type.TypeKind == TypeKind.Delegate).ToList();
        var functions = callbacks.Select(LambdaOf).OfType<IAnonymousFunctionOperation>().ToList();
        if (functions.Count == 0 || functions.Count < callbacks.Count || Capture.Of(functions) is not { Count: > 0 } captures
            || (kind == StateKind.WorkItem && Body.Of(call).References(functions[0].Symbol.Parameters[0]).Count > 0))
        {
            return null;
        }

        var finished = functions.Where(function => kind == StateKind.Factory && !function.Symbol.IsAsync);
        var added = call.TargetMethod.Name == "AddOrUpdate" && functions.Count == 1 ? call.Arguments.For(1) : null;
        if (!captures.TrueForAll(capture => capture.CanBeCopied(finished)) || (added is not null && !CanBeFactory(added, captures)))
        {
            return null;
        }

        var found = new StateArgument(syntax, kind, functions, captures)
        {
            AddedValue = added,
            KeepsName = kind != StateKind.Object && captures.Count == 1 && captures[0].Variable is { Name: not "_" } variable && context.Supports(Capability.CSharp8, syntax)
                && !functions.SelectMany(function => function.Syntax.DescendantTokens()).Any(token => token.ValueText == variable.Name && token.Parent is not IdentifierNameSyntax),
            IsStatic = context.Supports(Capability.CSharp9, syntax),
            Doubt = call.TargetMethod.Name is "StartNew" or "ContinueWith" && !IsOnlyAwaited(call) ? "the state would show as the task's AsyncState" : null,
        };
        return found.CanRename(context) && (kind != StateKind.Object || found.FitsObject()) ? found : null;
    }

    private static StateKind? KindOf(IInvocationOperation call, RuleContext context)
    {
        var method = call.TargetMethod.OriginalDefinition;
        (StateKind Kind, bool IsAvailable)? twin = (method.Name, method.ContainingType?.Name) switch
        {
            ("GetOrAdd" or "AddOrUpdate", "ConcurrentDictionary") => (StateKind.Factory, !method.IsGenericMethod && context.Supports(Capability.FactoryArgument, call.Syntax)),
            ("GetOrAdd", "ImmutableInterlocked") => (StateKind.Factory, method.Parameters.Length == 3),
            ("Update", "ImmutableInterlocked") => (StateKind.Factory, method.Parameters.Length == 2),
            ("QueueUserWorkItem", "ThreadPool") => (StateKind.WorkItem, method.Parameters.Length == 1 && context.Supports(Capability.TypedWorkItem, call.Syntax)),
            ("Register", "CancellationToken") or ("StartNew", "TaskFactory") or ("ContinueWith", "Task") =>
                (StateKind.Object, method.Parameters.All(parameter => parameter.Name != "state")),
            _ => null,
        };
        return twin is { IsAvailable: true } && method.IsFramework() ? twin.Value.Kind : null;
    }

    private static IAnonymousFunctionOperation? LambdaOf(IArgumentOperation argument) =>
        argument.Value is IDelegateCreationOperation { Target: IAnonymousFunctionOperation { Syntax: LambdaExpressionSyntax { AttributeLists.Count: 0, Parent: ArgumentSyntax } } function }
            ? function
            : null;

    /// <summary>A constant can move into a lambda, and so can a variable, by joining the state.</summary>
    private static bool CanBeFactory(IOperation value, List<Capture> captures)
    {
        var inner = value.WithoutImplicitConversions();
        var capture = inner.Variable() is { } variable ? captures.Find(known => variable.IsSameAs(known.Variable)) : null;
        capture?.Uses.Add(inner);
        return capture is not null || (inner.ConstantValue.HasValue && value.Type.IsSimple());
    }

    private static bool IsOnlyAwaited(IOperation task) => task.Parent switch
    {
        IExpressionStatementOperation or IAwaitOperation or ISimpleAssignmentOperation { Target: IDiscardOperation } => true,
        IInvocationOperation { TargetMethod.Name: "Wait" or "GetAwaiter" or "ConfigureAwait" } or IPropertyReferenceOperation { Property.Name: "Result" } => true,
        IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var local } } =>
            Body.Of(task).References(local).All(use => use.Parent is not IVariableInitializerOperation && IsOnlyAwaited(use)),
        _ => false,
    };

    /// <summary>A name that becomes a member's name or a callee's text has to stay, and so has an expression tree.</summary>
    private bool CanRename(RuleContext context) =>
        (Captures.Count == 1 || context.Supports(Capability.Tuples, Call))
        && Captures.SelectMany(capture => capture.Uses).All(use => !use.IsInExpressionTree() && (KeepsName || !(Calls.IsQuoted(use) || GivesName(use))));

    private bool GivesName(IOperation use) =>
        Captures.Count == 1 && use is not IInstanceReferenceOperation
        && use.Syntax.Parent is AnonymousObjectMemberDeclaratorSyntax { NameEquals: null } or ArgumentSyntax { NameColon: null, Parent: TupleExpressionSyntax };

    /// <summary>One value that a cast can name. A box for each call would cost more than a delegate that is made once.</summary>
    private bool FitsObject() =>
        Captures.Count == 1 && !Captures[0].Type.ToDisplayString().Contains("<anonymous")
        && (Captures[0].Type.IsReferenceType || !IsReused(Functions[0], Captures[0].Variable!));
}
