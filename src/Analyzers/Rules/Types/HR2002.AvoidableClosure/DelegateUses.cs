namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// A lambda and a method group differ when they are compared or asked for their method. This tells whether they may be.
/// </summary>
internal static class DelegateUses
{
    /// <summary>Framework types whose methods do nothing with a callback but call it.</summary>
    private static readonly string[] Callers =
    [
        "System.Array",
        "System.Lazy`1",
        "System.MemoryExtensions",
        "System.Collections.Concurrent.ConcurrentDictionary`2",
        "System.Collections.Generic.Comparer`1",
        "System.Collections.Generic.HashSet`1",
        "System.Collections.Generic.List`1",
        "System.Collections.Generic.SortedSet`1",
        "System.Collections.Immutable.ImmutableArray`1",
        "System.Collections.Immutable.ImmutableList`1",
        "System.Linq.Enumerable",
        "System.Linq.ImmutableArrayExtensions",
        "System.Linq.ParallelEnumerable",
        "System.Text.RegularExpressions.Regex",
        "System.Threading.CancellationToken",
        "System.Threading.Thread",
        "System.Threading.ThreadPool",
        "System.Threading.Tasks.Parallel",
        "System.Threading.Tasks.Task",
        "System.Threading.Tasks.Task`1",
        "System.Threading.Tasks.TaskFactory",
    ];

    public static bool IsOnlyCalled(IOperation value) => value.Parent switch
    {
        IArgumentOperation { Parameter.OriginalDefinition: { Type.TypeKind: TypeKind.Delegate } parameter } =>
            Callers.Any(parameter.ContainingType.Is) || IsOnlyCalled(parameter, value.SemanticModel!.Compilation),
        IInvocationOperation { TargetMethod.MethodKind: MethodKind.DelegateInvoke } => true,
        IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var local } }
            when value is IDelegateCreationOperation =>
            !Body.Of(value).IsInDisabledCode(local) && Body.Of(value).References(local).All(IsOnlyCalled),
        _ => false,
    };

    /// <summary>Whether the one method that gets the parameter is in this project, and only calls it.</summary>
    private static bool IsOnlyCalled(IParameterSymbol parameter, Compilation compilation)
    {
        if (parameter.ContainingSymbol is not IMethodSymbol { DeclaringSyntaxReferences.Length: 1 } method
            || method is { IsVirtual: true } or { IsOverride: true }
            || !method.ContainingAssembly.IsSameAs(compilation.Assembly))
        {
            return false;
        }

        var declaration = method.DeclaringSyntaxReferences[0].GetSyntax();
        return HasBody(declaration)
            && !Directives.DisabledTextMentions(declaration, parameter.Name)
            && Names.In(declaration)[parameter.Name].All(IsCalled);
    }

    private static bool HasBody(SyntaxNode declaration) =>
        declaration is MethodDeclarationSyntax or LocalFunctionStatementSyntax
        && declaration.ChildNodes().Any(part => part is BlockSyntax or ArrowExpressionClauseSyntax);

    private static bool IsCalled(SimpleNameSyntax name) => name.Parent switch
    {
        InvocationExpressionSyntax => true,
        MemberAccessExpressionSyntax { Parent: InvocationExpressionSyntax call } => IsInvoke(call),
        ConditionalAccessExpressionSyntax
        {
            WhenNotNull: InvocationExpressionSyntax { Expression: MemberBindingExpressionSyntax } call,
        } => IsInvoke(call),
        _ => false,
    };

    private static bool IsInvoke(InvocationExpressionSyntax call) =>
        call.CalleeName()?.Identifier.ValueText == WellKnownMemberNames.DelegateInvokeName;
}
