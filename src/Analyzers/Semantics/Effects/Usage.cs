namespace Headroom.Analyzers.Semantics;

/// <summary>The uses of one local or parameter, for <see cref="Body"/>. Each answer is worked out once.</summary>
internal sealed class Usage
{
    public static readonly Usage None = new();

    private readonly Lazy<bool> _isCaptured, _isAddressTaken, _isWrittenByFunction, _mayEscape;

    public Usage()
    {
        _isCaptured = Once(() => References.Exists(Captures));
        _isAddressTaken = Once(() => References.Exists(Places.IsAddressTaken));
        _isWrittenByFunction = Once(() => Writes.Exists(Captures));
        _mayEscape = Once(() => IsCaptured || !References.TrueForAll(KeepsObjectToItself));

        static Lazy<bool> Once(Func<bool> answer) => new(answer, LazyThreadSafetyMode.PublicationOnly);
    }

    public List<IOperation> References { get; } = [];

    public IOperation? Initializer { get; set; }

    public List<IOperation> Writes => field ??= References.FindAll(Places.MayBeWritten);

    public bool IsCaptured => _isCaptured.Value;

    public bool IsWrittenByFunction => _isWrittenByFunction.Value;

    public bool IsAddressTaken => _isAddressTaken.Value;

    /// <summary>Whether anything but this variable may come to hold its array or collection, or a view of it.</summary>
    public bool MayEscape => _mayEscape.Value;

    private static bool Captures(IOperation use) =>
        use.Nearest(Operations.IsFunction) is not null && !use.Variable()!.ContainingSymbol.IsSameAs(use.Owner());

    private static bool KeepsObjectToItself(IOperation reference) => reference.Parent switch
    {
        IArrayElementReferenceOperation element => !Places.IsAddressTaken(element) && !element.Indices.Any(IsRange),
        IInvocationOperation or IPropertyReferenceOperation => GivesNoView(reference.Parent),
        _ => IsLastUse(reference),
    };

    private static bool IsRange(IOperation index) => index.Type.Is("System.Range");

    /// <summary>Whether the value is only enumerated, returned or dropped.</summary>
    private static bool IsLastUse(IOperation value) =>
        (value.Parent is IConversionOperation { OperatorMethod: null } conversion ? conversion.Parent : value.Parent)
            is IForEachLoopOperation or IExpressionStatementOperation or { Kind: OperationKind.Return };

    /// <summary>
    /// Whether a member's result cannot reach the receiver, as <c>Keys</c> or <c>AsReadOnly()</c> can.
    /// </summary>
    private static bool GivesNoView(IOperation use)
    {
        var member = use.Callee()!;
        if (!member.IsFramework() || member.IsExtension())
        {
            return false;
        }

        var declared = member.OriginalDefinition;
        var result = (declared as IMethodSymbol)?.ReturnType ?? (declared as IPropertySymbol)?.Type;
        return result.IsSimple() || result is ITypeParameterSymbol or IArrayTypeSymbol || IsLastUse(use);
    }
}
