namespace Headroom.Analyzers.Semantics;

/// <summary>How the locals and parameters of one member are used.</summary>
internal sealed class Body
{
    private readonly Dictionary<ISymbol, Usage> _variables = new(SymbolEqualityComparer.Default);
    private readonly HashSet<string> _disabledWords;
    private readonly IOperation _root;

    public Body(IOperation root)
    {
        _root = root;
        _disabledWords = [.. Directives.DisabledWords(root.Syntax)];
        HasErrors = root.Syntax.GetDiagnostics().Any(found => found.Severity == DiagnosticSeverity.Error);
        foreach (var operation in root.DescendantsAndSelf())
        {
            HasErrors |= operation.Kind == OperationKind.Invalid || operation.Type?.TypeKind == TypeKind.Error;
            HasGoto |= operation is IBranchOperation { BranchKind: BranchKind.GoTo };
            HasYield |= operation.Kind is OperationKind.YieldReturn or OperationKind.YieldBreak;
            HasGrid |= operation is IArrayElementReferenceOperation { Indices.Length: > 1 };
            if (operation.Variable() is { } variable)
            {
                Add(variable).References.Add(operation);
            }
            else if (operation is IVariableDeclaratorOperation declarator)
            {
                Add(declarator.Symbol).Initializer = declarator.Initializer?.Value;
            }
            else if (CallerInfo.IsLineNumber(operation))
            {
                LineNumbers.Add(operation);
            }
        }

        HasGoto |= _disabledWords.Contains("goto");
        HasYield |= _disabledWords.Contains("yield");
    }

    public bool HasErrors { get; }

    public bool HasGoto { get; }

    public bool HasYield { get; }

    public bool HasGrid { get; }

    /// <summary>The arguments that <c>CallerLineNumber</c> fills in.</summary>
    public List<IOperation> LineNumbers { get; } = [];

    /// <summary>Each use of a SIMD member, and all operations around it.</summary>
    private HashSet<IOperation> VectorHolders => field ??= FindVectorHolders();

    /// <summary>The body of the member that holds an operation, its lambdas and local functions included.</summary>
    public static Body Of(IOperation operation) => Memo.Of(operation).Body;

    /// <summary>
    /// Every use of a local or parameter, in evaluation order. The declaration of a local is not one.
    /// </summary>
    public IReadOnlyList<IOperation> References(ISymbol variable) => Find(variable).References;

    /// <summary>The uses that may change it: assignments, <c>ref</c> arguments and mutations of a struct.</summary>
    public IReadOnlyList<IOperation> Writes(ISymbol variable) => Find(variable).Writes;

    /// <summary>Whether a lambda or local function uses a variable that it does not declare.</summary>
    public bool IsCaptured(ISymbol variable) => Find(variable).IsCaptured;

    /// <summary>Whether a reference or a pointer to the variable may exist.</summary>
    public bool IsAddressTaken(ISymbol variable) => Find(variable).IsAddressTaken;

    /// <summary>Whether unknown code may change it: through its address, a lambda, or an inactive <c>#if</c>.</summary>
    public bool IsExposed(ISymbol variable) =>
        IsAddressTaken(variable) || Find(variable).IsWrittenByFunction || IsInDisabledCode(variable);

    /// <summary>Whether an inactive <c>#if</c> names it, so that <see cref="References"/> may be incomplete.</summary>
    public bool IsInDisabledCode(ISymbol variable) => _disabledWords.Contains(variable.Name);

    /// <summary>Whether the variable keeps the value that it starts with.</summary>
    public bool IsNeverReassigned(ISymbol variable)
    {
        if (Places.IsReference(variable) || Places.IsMutableState(variable))
        {
            return false;
        }

        // An `in` argument may come back as a writable reference.
        return Writes(variable).Count == 0 && !IsAddressTaken(variable) && !IsInDisabledCode(variable);
    }

    /// <summary>The initialiser of a local that is never assigned again, or null.</summary>
    public IOperation? OnlyValue(ISymbol variable) => IsNeverReassigned(variable) ? Find(variable).Initializer : null;

    /// <summary>Whether this is a local that always holds the array or collection that its initialiser makes.</summary>
    public bool IsFresh(ISymbol variable) =>
        variable is ILocalSymbol { Type.IsReferenceType: true }
        && OnlyValue(variable)?.WithoutImplicitConversions() switch
        {
            IArrayCreationOperation => true,

            // A wrapper is new too, but shares its storage.
            IObjectCreationOperation { Type: INamedTypeSymbol type } => KnownApis.IsSelfContained(type),
            _ => false,
        };

    /// <summary>Whether this is a fresh local whose object nothing else can reach while the member runs.</summary>
    public bool IsUnshared(ISymbol variable) => IsFresh(variable) && !Find(variable).MayEscape;

    /// <summary>Whether a region calls a SIMD method, or reads a property of a SIMD type.</summary>
    public bool UsesVectors(IOperation region) => VectorHolders.Contains(region);

    private static bool IsVectorUse(IOperation use)
    {
        if (use is not (IInvocationOperation or IPropertyReferenceOperation)
            || use.Callee()?.ContainingType is not { } type
            || !type.IsFramework())
        {
            return false;
        }

        return type.Name == "Vector"
            ? type.IsInNamespace("System.Numerics")
            : type.ContainingNamespace.Name is "Intrinsics" or "X86" or "Arm";
    }

    private HashSet<IOperation> FindVectorHolders()
    {
        var holders = new HashSet<IOperation>();
        foreach (var use in _root.DescendantsAndSelf().Where(IsVectorUse))
        {
            holders.AddWithAncestors(use);
        }

        return holders;
    }

    private Usage Add(ISymbol variable) =>
        _variables.TryGetValue(variable, out var usage) ? usage : _variables[variable] = new Usage();

    private Usage Find(ISymbol variable) => _variables.TryGetValue(variable, out var usage) ? usage : Usage.None;
}
