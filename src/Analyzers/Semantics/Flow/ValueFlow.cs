namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Follows an object from the expression that makes it, through variables and the private members of its own file.
/// </summary>
internal static class ValueFlow
{
    /// <summary>An object or a name with more uses than this is not followed, which bounds the work.</summary>
    public const int MaxUses = 200;

    /// <summary>The compiler or the runtime calls such methods with no mention of their names.</summary>
    private static readonly string[] ImplicitlyCalled =
        ["Main", "Add", "Slice", "AppendLiteral", "AppendFormatted", "Join", "GroupJoin"];

    /// <summary>
    /// The expressions at which the object can be followed no further. The parent of each is what uses it, or lets it
    /// escape. Null if there are too many, or if it reaches a member that may differ in another configuration.
    /// </summary>
    public static List<IOperation>? Ends(IOperation value, bool throughFields)
    {
        var ends = new List<IOperation>();
        var seen = new HashSet<IOperation> { value };
        var home = value.Root();
        for (var pending = new Stack<IOperation>([value]); pending.Count > 0;)
        {
            var current = pending.Pop();
            if (seen.Count > MaxUses || (current.Root() != home && Configurations.IsUncertain(current)))
            {
                return null;
            }

            if (Next(current, throughFields) is not { } next)
            {
                ends.Add(current);
                continue;
            }

            foreach (var step in next.Where(seen.Add))
            {
                pending.Push(step);
            }
        }

        return ends;
    }

    /// <summary>
    /// Every use of a field or property, or call of a method. Null unless all are in the file of the model.
    /// </summary>
    public static List<IOperation>? UsesOf(ISymbol member, SemanticModel model)
    {
        member = member.OriginalDefinition;
        if (Mentions(member, model.SyntaxTree) is not { } names
            || names.Exists(name => Shadowing.MayHide(member, name, model)))
        {
            return null;
        }

        var uses = new List<IOperation>();
        foreach (var name in names)
        {
            var symbol = Names.Meaning(name, model, out var use);
            var definition = ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol)?.OriginalDefinition;
            if (definition is not null && !member.IsSameAs(definition))
            {
                continue;
            }

            if (use is IInvocationOperation or IFieldReferenceOperation or IPropertyReferenceOperation)
            {
                uses.Add(use);
            }
            else if (symbol is not null || model.GetSymbolInfo(name).CandidateReason != CandidateReason.None)
            {
                // A method group, or a name that does not bind, may lead anywhere.
                return null;
            }
        }

        return uses;
    }

    /// <summary>The expressions that next hold the object, or null if it cannot be followed.</summary>
    public static IEnumerable<IOperation>? Next(IOperation value, bool throughFields) => value.Parent switch
    {
        IConversionOperation { OperatorMethod: null } same when same.Type.IsSameAs(value.Type) => [same],
        IConditionalOperation { Type: not null } choice when choice.Condition != value => [choice],
        ICoalesceOperation coalesce => [coalesce],
        ISwitchExpressionArmOperation arm when arm.Value == value => [arm.Parent!],
        IVariableInitializerOperation { Parent: IVariableDeclaratorOperation local } => Reads(local.Symbol, value),
        IFieldInitializerOperation field when throughFields => MemberReads(field.InitializedFields[0], value),
        IPropertyInitializerOperation property when throughFields =>
            MemberReads(property.InitializedProperties[0], value),
        (ISimpleAssignmentOperation { IsRef: false } or ICoalesceAssignmentOperation) and IAssignmentOperation store =>
            AfterStore(store, value, throughFields),
        IReturnOperation { Kind: OperationKind.Return } => Results(value),
        IArgumentOperation { Parameter: { } parameter, Parent: IInvocationOperation { IsVirtual: false } } =>
            ReadsInCallee(parameter.OriginalDefinition, value.SemanticModel!),
        _ => null,
    };

    /// <summary>The later reads of the target, and the assignment itself if its value is used.</summary>
    private static IEnumerable<IOperation>? AfterStore(IAssignmentOperation store, IOperation value, bool throughFields)
    {
        var reads = store.Target switch
        {
            var target when target == value => [],
            ILocalReferenceOperation or IParameterReferenceOperation => Reads(store.Target.Variable()!, store),
            IFieldReferenceOperation field when throughFields => MemberReads(field.Field, store),
            IPropertyReferenceOperation property
                when throughFields && Members.BackingField(property) is IPropertySymbol =>
                MemberReads(property.Property, store),
            _ => null,
        };
        return store.Parent is IExpressionStatementOperation ? reads : reads?.Append(store);
    }

    private static IEnumerable<IOperation>? Results(IOperation returned) =>
        returned.Owner() is IMethodSymbol { IsAsync: false, MethodKind: not MethodKind.AnonymousFunction } method
            ? MemberReads(method.AssociatedSymbol ?? method, returned)
            : null;

    private static IEnumerable<IOperation>? Reads(ISymbol variable, IOperation inside)
    {
        var body = Body.Of(inside);
        return Places.IsReference(variable) || Places.IsState(variable) || body.IsInDisabledCode(variable)
            ? null
            : body.References(variable).Where(IsRead);
    }

    private static IEnumerable<IOperation>? MemberReads(ISymbol member, IOperation inside)
    {
        // A record or a struct compares its fields without naming them.
        bool isCompared = member is { IsStatic: false, Kind: not SymbolKind.Method }
            && member.ContainingType is { IsRecord: true } or { IsValueType: true };
        return isCompared || member is IPropertySymbol { IsIndexer: true }
            ? null
            : UsesOf(member, inside.SemanticModel!)?.Where(IsRead);
    }

    private static IEnumerable<IOperation>? ReadsInCallee(IParameterSymbol parameter, SemanticModel model)
    {
        if (parameter.ContainingSymbol is not IMethodSymbol { IsPartialDefinition: false, IsExtern: false } method
            || method.DeclaringSyntaxReferences is not { Length: 1 } declarations
            || declarations[0].SyntaxTree != model.SyntaxTree)
        {
            return null;
        }

        return model.GetOperation(declarations[0].GetSyntax()) is { } body ? Reads(parameter, body) : null;
    }

    private static bool IsRead(IOperation use) =>
        use.Parent is not ISimpleAssignmentOperation store || store.Target != use;

    /// <summary>The names that may be the member, if they show all its uses and lie in one file.</summary>
    private static List<SimpleNameSyntax>? Mentions(ISymbol member, SyntaxTree file)
    {
        if (PrivateScope(member) is not { DeclaringSyntaxReferences.IsEmpty: false } scope
            || Fields.HasHiddenUses(member))
        {
            return null;
        }

        var parts = scope.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).ToList();
        if (parts.Exists(part => Directives.DisabledTextMentions(part, member.Name)))
        {
            return null;
        }

        var names = parts.SelectMany(part => Names.In(part)[member.Name]).Take(MaxUses + 1).ToList();
        return names.Count <= MaxUses && names.TrueForAll(name => name.SyntaxTree == file) ? names : null;
    }

    /// <summary>The type outside which nothing can reach the member.</summary>
    private static INamedTypeSymbol? PrivateScope(ISymbol member)
    {
        if (MayBeReachedIndirectly(member))
        {
            return null;
        }

        return member.ContainingType?.WithContainingTypes().Prepend(member)
            .FirstOrDefault(level => level.DeclaredAccessibility == Accessibility.Private)?.ContainingType;
    }

    /// <summary>Whether an interface, a base class or some syntax may use the member without its name.</summary>
    private static bool MayBeReachedIndirectly(ISymbol member) => member switch
    {
        { IsVirtual: true } or { IsOverride: true } or { IsAbstract: true } => true,
        IMethodSymbol { MethodKind: not (MethodKind.Ordinary or MethodKind.LocalFunction) } => true,
        IMethodSymbol when ImplicitlyCalled.Contains(member.Name) => true,
        IPropertySymbol { ExplicitInterfaceImplementations.IsEmpty: false } => true,
        IFieldSymbol => false,
        _ => member.DeclaredAccessibility == Accessibility.Public && !member.ContainingType.AllInterfaces.IsEmpty,
    };
}
