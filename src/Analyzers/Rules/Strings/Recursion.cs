using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Follows a function's calls through its own file, to see whether it can be entered again before it returns.</summary>
internal static class Recursion
{
    private const int MostMethods = 12;

    private static readonly ConditionalWeakTable<IOperation, StrongBox<(bool, IOperation?)>> Known = new();

    /// <returns>Whether the function around <paramref name="site"/> calls itself, and else a call that could not be followed.</returns>
    public static (bool Recurses, IOperation? Unseen) From(IOperation site, CancellationToken cancellation) =>
        Known.GetValue(site.Ancestors().First(outer => outer.IsFunction() || outer.Parent is null), function => new(Follow(function, site.Owner(), cancellation))).Value;

    private static (bool, IOperation?) Follow(IOperation function, ISymbol? owner, CancellationToken cancellation)
    {
        var model = function.SemanticModel!;
        var seen = new HashSet<ISymbol>(SymbolEqualityComparer.Default);
        var pending = new Queue<IOperation>([function]);
        IOperation? unseen = null;
        while (pending.Count > 0)
        {
            foreach (var step in pending.Dequeue().Descendants())
            {
                if (Callee(step)?.OriginalDefinition is not { } callee || (callee.IsFramework() && !MayCallBack(callee)))
                {
                    continue;
                }

                if (callee.IsSameAs(owner))
                {
                    return (true, null);
                }

                var source = callee.DeclaringSyntaxReferences.FirstOrDefault();
                if (callee.IsVirtual || callee.IsAbstract || callee.IsOverride || source?.SyntaxTree != model.SyntaxTree || seen.Count == MostMethods)
                {
                    unseen ??= callee.IsImplicitlyDeclared && callee.MethodKind == MethodKind.Constructor ? null : step;
                }
                else if (seen.Add(callee) && model.GetOperation(source.GetSyntax(cancellation), cancellation) is { } body)
                {
                    pending.Enqueue(body);
                }
            }
        }

        return (false, unseen);
    }

    private static IMethodSymbol? Callee(IOperation step) => step switch
    {
        { Kind: not (OperationKind.Invocation or OperationKind.ObjectCreation or OperationKind.MethodReference or OperationKind.PropertyReference) } => null,
        IInvocationOperation call => call.TargetMethod,
        IObjectCreationOperation { Syntax.Parent: not (ThrowStatementSyntax or ThrowExpressionSyntax) } creation => creation.Constructor,
        IMethodReferenceOperation reference => reference.Method,
        IPropertyReferenceOperation property when Members.BackingField(property) is null => Places.IsStoredTo(property) ? property.Property.SetMethod : property.Property.GetMethod,
        _ => null,
    };

    private static bool MayCallBack(IMethodSymbol method) =>
        method.MethodKind == MethodKind.DelegateInvoke || method.Parameters.Any(parameter => parameter.Type.TypeKind == TypeKind.Delegate);
}
