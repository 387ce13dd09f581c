namespace Headroom.Analyzers.Analysis;

/// <summary>Follows an object from the expression that makes it, through variables and the private members of its own file.</summary>
internal sealed class ValueFlow
{
    /// <summary>An object or a name with more uses than this is not followed, which bounds the work for one site.</summary>
    private const int MostSteps = 200;

    private readonly bool _throughFields;
    private readonly Predicate<SimpleNameSyntax>? _isSettled;

    private ValueFlow(bool throughFields, Predicate<SimpleNameSyntax>? isSettled) => (_throughFields, _isSettled) = (throughFields, isSettled);

    /// <summary>
    /// The expressions at which the object can be followed no further. The parent of each is what uses it, or lets it escape.
    /// Null if there are too many.
    /// </summary>
    /// <param name="isSettled">Tells a use in another member that may be left out, so that the member need not be bound.</param>
    public static List<IOperation>? Ends(IOperation value, bool throughFields, Predicate<SimpleNameSyntax>? isSettled = null)
    {
        var flow = new ValueFlow(throughFields, isSettled);
        var (ends, seen, pending) = (new List<IOperation>(), new HashSet<IOperation> { value }, new Stack<IOperation>([value]));
        while (pending.Count > 0 && seen.Count <= MostSteps)
        {
            var current = pending.Pop();
            if (flow.Next(current) is not { } next)
            {
                ends.Add(current);
                continue;
            }

            foreach (var step in next.Where(seen.Add))
            {
                pending.Push(step);
            }
        }

        return pending.Count == 0 ? ends : null;
    }

    /// <summary>Every use of a field or property, or call of a method. Null unless they can all be seen in the file of <paramref name="model"/>.</summary>
    public static List<IOperation>? UsesOf(ISymbol member, SemanticModel model, Predicate<SimpleNameSyntax>? isSettled = null)
    {
        member = member.OriginalDefinition;
        if (PrivateScope(member) is not { } scope || scope.DeclaringSyntaxReferences.IsEmpty)
        {
            return null;
        }

        var uses = new List<IOperation>();
        foreach (var part in scope.DeclaringSyntaxReferences)
        {
            var mentions = Names.In(part.GetSyntax());
            var names = mentions[member.Name];
            if (mentions.Disabled.Contains(member.Name) || names.Length > (part.SyntaxTree == model.SyntaxTree ? MostSteps : 0))
            {
                return null;
            }

            foreach (var name in names.Where(name => isSettled?.Invoke(name) != true))
            {
                var symbol = Names.Meaning(name, model, out var use);
                if (symbol is not null && !member.IsSameAs(((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition))
                {
                    continue;
                }

                if (use is IInvocationOperation or IFieldReferenceOperation or IPropertyReferenceOperation)
                {
                    uses.Add(use);
                }
                else if (symbol is not null || !model.GetSymbolInfo(name).CandidateSymbols.IsEmpty)
                {
                    return null;
                }
            }
        }

        return uses;
    }

    private IEnumerable<IOperation>? Next(IOperation value) => value.Parent switch
    {
        IConversionOperation { OperatorMethod: null } conversion when conversion.Type.IsSameAs(value.Type) => [conversion],
        IConditionalOperation { Type: not null } choice when choice.Condition != value => [choice],
        ICoalesceOperation coalesce => [coalesce],
        ISwitchExpressionArmOperation arm when arm.Value == value => [arm.Parent!],
        IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator } => Reads(declarator.Symbol, value),
        IFieldInitializerOperation field when _throughFields => MemberReads(field.InitializedFields[0], value),
        IPropertyInitializerOperation property when _throughFields => MemberReads(property.InitializedProperties[0], value),
        (ISimpleAssignmentOperation { IsRef: false } or ICoalesceAssignmentOperation) and IAssignmentOperation store =>
            (store.Target == value ? [] : Stored(store.Target))?.Concat(store.Parent is IExpressionStatementOperation ? [] : [store]),
        IReturnOperation { Kind: OperationKind.Return } when value.Owner() is IMethodSymbol { IsAsync: false, MethodKind: not MethodKind.AnonymousFunction } method =>
            MemberReads(method.AssociatedSymbol ?? method, value),
        IArgumentOperation { Parameter: { } parameter, Parent: IInvocationOperation { IsVirtual: false } } => ReadsInCallee(parameter.OriginalDefinition, value.SemanticModel!),
        _ => null,
    };

    private IEnumerable<IOperation>? Stored(IOperation target) => target switch
    {
        ILocalReferenceOperation or IParameterReferenceOperation => Reads(target.Variable()!, target),
        IFieldReferenceOperation field when _throughFields => MemberReads(field.Field, target),
        IPropertyReferenceOperation property when _throughFields && Members.BackingField(property) is IPropertySymbol => MemberReads(property.Property, target),
        _ => null,
    };

    private static IEnumerable<IOperation>? Reads(ISymbol variable, IOperation inside) =>
        Places.IsReference(variable) || Places.IsState(variable) || Body.Of(inside).IsInDisabledCode(variable) ? null : Body.Of(inside).References(variable).Where(IsRead);

    /// <summary>A record or a struct compares its fields without naming them.</summary>
    private IEnumerable<IOperation>? MemberReads(ISymbol member, IOperation inside) =>
        member is { IsStatic: false, Kind: not SymbolKind.Method, ContainingType: { IsRecord: true } or { IsValueType: true } } or IPropertySymbol { IsIndexer: true }
            ? null
            : UsesOf(member, inside.SemanticModel!, member is IMethodSymbol ? null : _isSettled)?.Where(IsRead);

    private IEnumerable<IOperation>? ReadsInCallee(IParameterSymbol parameter, SemanticModel model)
    {
        if (parameter.ContainingSymbol is not IMethodSymbol { IsPartialDefinition: false, IsExtern: false, DeclaringSyntaxReferences: { Length: 1 } declarations }
            || declarations[0].SyntaxTree != model.SyntaxTree)
        {
            return null;
        }

        var callee = declarations[0].GetSyntax();
        return _isSettled is not null && !Places.IsReference(parameter) && Names.In(callee) is var names && names[parameter.Name] is { Length: > 0 } uses
            && Array.TrueForAll(uses, _isSettled) && !names.Disabled.Contains(parameter.Name) ? []
            : model.GetOperation(callee) is { } body ? Reads(parameter, body)
            : null;
    }

    private static bool IsRead(IOperation use) => use.Parent is not ISimpleAssignmentOperation store || store.Target != use;

    /// <summary>The type outside which nothing can reach the member, even through an interface or an override.</summary>
    private static INamedTypeSymbol? PrivateScope(ISymbol member)
    {
        bool isIndirect = member.IsVirtual || member.IsOverride || member.IsAbstract || member is IMethodSymbol { MethodKind: not (MethodKind.Ordinary or MethodKind.LocalFunction) }
            || member is IPropertySymbol { ExplicitInterfaceImplementations.IsEmpty: false }
            || (member is { Kind: not SymbolKind.Field, DeclaredAccessibility: Accessibility.Public } && !member.ContainingType.AllInterfaces.IsEmpty);
        for (var inner = isIndirect ? null : member; inner is not null; inner = inner.ContainingType)
        {
            if (inner.DeclaredAccessibility == Accessibility.Private)
            {
                return inner.ContainingType;
            }
        }

        return null;
    }
}
