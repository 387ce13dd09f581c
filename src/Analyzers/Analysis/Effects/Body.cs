using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>How the locals and parameters of one member are used. It is built on first need and shared by all rules.</summary>
internal sealed class Body
{
    private readonly Dictionary<ISymbol, Usage> _variables = new(SymbolEqualityComparer.Default);
    private readonly List<IOperation> _memberUses = [];
    private readonly HashSet<string>? _disabledWords;
    private HashSet<IOperation>? _vectorHolders;

    [MethodImpl(Operations.Hot)]
    public Body(IOperation root)
    {
        HasErrors = root.Syntax.ContainsDiagnostics && root.Syntax.GetDiagnostics().Any(d => d.Severity == DiagnosticSeverity.Error);
        _disabledWords = root.Syntax.ContainsDirectives ? [.. Directives.DisabledWords(root.Syntax)] : null;
        var (pending, hasFunctions) = (new Stack<IOperation>(), false);
        for (pending.Push(root); pending.Count > 0;)
        {
            var operation = pending.Pop();
            HasErrors |= operation.Type?.TypeKind == TypeKind.Error;
            switch (operation.Kind)
            {
                case OperationKind.LocalReference or OperationKind.ParameterReference:
                    var usage = UsageOf(operation.Variable()!);
                    usage.References.Add(operation);
                    usage.MayBeCaptured |= hasFunctions;
                    continue;
                case OperationKind.VariableDeclarator when operation is IVariableDeclaratorOperation declarator:
                    UsageOf(declarator.Symbol).Initializer = declarator.Initializer?.Value;
                    break;
                case OperationKind.Branch:
                    HasGoto |= ((IBranchOperation)operation).BranchKind == BranchKind.GoTo;
                    break;
                case OperationKind.AnonymousFunction or OperationKind.LocalFunction:
                    hasFunctions = true;
                    break;
                case OperationKind.YieldReturn or OperationKind.YieldBreak:
                    HasYield = true;
                    break;
                case OperationKind.Invocation or OperationKind.PropertyReference:
                    _memberUses.Add(operation);
                    break;
                case OperationKind.ArrayElementReference:
                    HasGrid |= ((IArrayElementReferenceOperation)operation).Indices.Length > 1;
                    break;
                case OperationKind.Invalid:
                    HasErrors = true;
                    break;
            }

            foreach (var child in operation.ChildOperations.Reverse())
            {
                pending.Push(child);
            }
        }
    }

    public bool HasErrors { get; }

    public bool HasGoto { get; }

    public bool HasYield { get; }

    public bool HasGrid { get; }

    /// <summary>The body of the member that holds <paramref name="operation"/>, its lambdas and local functions included.</summary>
    [MethodImpl(Operations.Hot)]
    public static Body Of(IOperation operation) => Memo.Of(operation).Body;

    /// <summary>Every use of a local or parameter, in evaluation order. The declaration of a local is not one.</summary>
    public IReadOnlyList<IOperation> References(ISymbol variable) => Find(variable).References;

    /// <summary>The uses that may change the variable: assignments, <c>ref</c> and <c>out</c> arguments, and mutations of a struct.</summary>
    public IReadOnlyList<IOperation> Writes(ISymbol variable) => Find(variable).Writes;

    /// <summary>Whether a lambda or local function uses a variable that it does not declare.</summary>
    public bool IsCaptured(ISymbol variable) => Find(variable).IsCaptured;

    /// <summary>Whether a reference or a pointer to the variable may exist.</summary>
    public bool IsAddressTaken(ISymbol variable) => Find(variable).IsAddressTaken;

    /// <summary>Whether unknown code may change the variable: through its address, a lambda that writes it, or an inactive <c>#if</c>.</summary>
    public bool IsExposed(ISymbol variable) => Find(variable) is { IsAddressTaken: true } or { IsWrittenByFunction: true } || IsInDisabledCode(variable);

    /// <summary>Whether code under an inactive <c>#if</c> names the variable, so that <see cref="References"/> may be incomplete.</summary>
    public bool IsInDisabledCode(ISymbol variable) => _disabledWords?.Contains(variable.Name) == true;

    /// <summary>Whether the variable keeps the value that it starts with.</summary>
    public bool IsNeverReassigned(ISymbol variable) =>
        Writes(variable).Count == 0 && !IsInDisabledCode(variable) && !Places.IsReference(variable) && !Places.IsMutableState(variable);

    /// <summary>The initialiser of a local that is never assigned again, or null.</summary>
    public IOperation? OnlyValue(ISymbol variable) => IsNeverReassigned(variable) ? Find(variable).Initializer : null;

    /// <summary>Whether this is a local that always holds an array or collection made by its own initialiser. A wrapper is none, as it shares storage.</summary>
    public bool IsFresh(ISymbol variable) =>
        OnlyValue(variable)?.WithoutImplicitConversions() is { } value
        && (value is IArrayCreationOperation || (value is IObjectCreationOperation { Type: INamedTypeSymbol type } && KnownApis.IsSelfContained(type)));

    /// <summary>Whether this is a fresh local whose object nothing else can reach while the member runs.</summary>
    public bool IsUnshared(ISymbol variable) =>
        Find(variable).IsUnshared ??= IsFresh(variable) && !IsCaptured(variable) && References(variable).All(KeepsToItself);

    /// <summary>Whether a region calls a SIMD method, or reads a property of a SIMD type.</summary>
    public bool UsesVectors(IOperation region) => (_vectorHolders ??= FindVectorHolders()).Contains(region);

    private static bool IsVectorUse(IOperation use) =>
        ((use as IInvocationOperation)?.TargetMethod ?? (use as IMemberReferenceOperation)?.Member)?.ContainingType is { } type
        && (type.Name == "Vector" ? type.IsInNamespace("System.Numerics") : type.ContainingNamespace?.Name is "Intrinsics" or "X86" or "Arm") && type.IsFramework();

    private static bool KeepsToItself(IOperation reference)
    {
        var user = reference.Parent is IConversionOperation { OperatorMethod: null } conversion ? conversion.Parent : reference.Parent;
        return user switch
        {
            IArrayElementReferenceOperation element => element.Indices.All(index => index.Type?.Name != "Range") && !Places.IsAddressTaken(element),
            IPropertyReferenceOperation property => property.Property.IsFramework() && property.Property.Name != "SyncRoot",
            IInvocationOperation call => call.TargetMethod.IsFramework() && !call.TargetMethod.ReturnType.IsSameAs(reference.Type) && call.TargetMethod.Name != "GetAlternateLookup",
            IForEachLoopOperation or IReturnOperation { Kind: OperationKind.Return } => true,
            _ => false,
        };
    }

    private HashSet<IOperation> FindVectorHolders()
    {
        var holders = new HashSet<IOperation>();
        foreach (var use in _memberUses.FindAll(IsVectorUse))
        {
            holders.AddWithAncestors(use);
        }

        return holders;
    }

    private Usage UsageOf(ISymbol variable) => _variables.TryGetValue(variable, out var usage) ? usage : _variables[variable] = new Usage();

    private Usage Find(ISymbol variable) => _variables.TryGetValue(variable, out var usage) ? usage : Usage.None;
}
