using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Fills in an <see cref="Effects"/>. It uses no recursion, so the depth of the code does not matter.</summary>
internal sealed class EffectsWalker(Effects effects, Stack<IOperation> pending)
{
    /// <summary>An empty walker. A walk takes it from here, since it may start another walk or throw.</summary>
    [ThreadStatic]
    private static EffectsWalker? _idle;

    public static Effects Walk(IOperation region)
    {
        var walker = _idle ?? new(new Effects(), new Stack<IOperation>());
        _idle = null;
        var found = walker.Run(region);
        _idle = walker;
        return found;
    }

    [MethodImpl(Operations.Hot)]
    private Effects Run(IOperation region)
    {
        // Another configuration runs what an #if hides from this one.
        UnknownIf(region.Syntax.ContainsDirectives && Directives.HideCode(region.Syntax, region.Syntax.Span), region);
        for (pending.Push(region); pending.Count > 0;)
        {
            var operation = pending.Pop();
            if (operation.Kind is OperationKind.LocalReference or OperationKind.ParameterReference)
            {
                VisitVariable(operation, region);
            }
            else if (operation.IsFunction())
            {
                effects.Functions.Add(operation);
            }
            else if (!operation.ConstantValue.HasValue)
            {
                if (!IsPlain(operation.Kind))
                {
                    Visit(operation, region);
                }

                foreach (var child in operation.ChildOperations.Reverse())
                {
                    pending.Push(child);
                }
            }
        }

        return new(effects);
    }

    [MethodImpl(Operations.Hot)]
    private void VisitVariable(IOperation reference, IOperation region)
    {
        if (!reference.ConstantValue.HasValue && reference.Variable() is { } variable)
        {
            Touch(new(Places.IsReference(variable) ? AccessKind.Indirect : Places.IsState(variable) ? AccessKind.Field : AccessKind.Variable, reference, variable), region);
        }
    }

    private void Visit(IOperation operation, IOperation region)
    {
        // The commonest kinds go by their number, since each test for an interface is a search.
        switch (operation.Kind)
        {
            case OperationKind.Binary when operation is IBinaryOperation binary:
                VisitOperator(binary, binary.OperatorMethod, binary.IsChecked, binary.OperatorKind, binary.LeftOperand, binary.RightOperand);
                break;
            case OperationKind.Increment or OperationKind.Decrement when operation is IIncrementOrDecrementOperation step:
                VisitOperator(step, step.OperatorMethod, step.IsChecked, BinaryOperatorKind.None, step.Target, step.Target);
                break;
            case OperationKind.CompoundAssignment when operation is ICompoundAssignmentOperation compound:
                VisitOperator(compound, compound.OperatorMethod, compound.IsChecked, compound.OperatorKind, compound.Target, compound.Value);
                UnknownIf(compound.InConversion.IsUserDefined || compound.OutConversion.IsUserDefined, operation);
                break;
            case OperationKind.ArrayElementReference:
                VisitElement(operation, ((IArrayElementReferenceOperation)operation).ArrayReference, region);
                break;
            case OperationKind.VariableDeclarator:
                effects.Writes.Add(new(AccessKind.Variable, operation, ((IVariableDeclaratorOperation)operation).Symbol));
                break;
            case OperationKind.FieldReference when operation is IFieldReferenceOperation field:
                VisitField(field, field.Field.CorrespondingTupleField ?? field.Field, region);
                break;
            case OperationKind.PropertyReference:
                VisitProperty((IPropertyReferenceOperation)operation, region);
                break;
            case OperationKind.Invocation when operation is IInvocationOperation call:
                Call(call, call.TargetMethod, call.Instance);
                break;
            case OperationKind.Conversion:
                VisitConversion((IConversionOperation)operation);
                break;
            case OperationKind.InstanceReference when operation.Type?.IsValueType != true:
                break;
            default:
                VisitRare(operation, region);
                break;
        }
    }

    private void VisitRare(IOperation operation, IOperation region)
    {
        switch (operation)
        {
            case IInstanceReferenceOperation { Type.IsValueType: true, ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
                when operation.Parent is not IFieldReferenceOperation && !(operation.Parent is IPropertyReferenceOperation own && Members.BackingField(own) is not null):
                Touch(new(AccessKind.Indirect, operation), region);
                break;
            case IImplicitIndexerReferenceOperation indexer when indexer.Instance.Type.IsSpan() || indexer.Instance.Type.IsString():
                VisitElement(indexer, indexer.Instance, region);
                break;
            case { Kind: OperationKind.None, Syntax: ElementAccessExpressionSyntax or PrefixUnaryExpressionSyntax { RawKind: (int)SyntaxKind.PointerIndirectionExpression } }:
                effects.Throwers.Add(operation);
                Touch(new(AccessKind.Indirect, operation), region);
                break;
            case IObjectCreationOperation { Constructor: { } constructor }:
                Call(operation, constructor, null);
                break;
            case IArrayCreationOperation creation:
                MayThrowIf(!creation.DimensionSizes.All(size => size.ConstantValue.HasValue), operation);
                break;
            case IUnaryOperation unary:
                VisitOperator(unary, unary.OperatorMethod, unary.IsChecked, BinaryOperatorKind.None, unary.Operand, unary.Operand);
                break;
            case IInterpolationOperation hole:
                UnknownIf(!FormatsItself(hole.Expression), operation);
                MayThrowIf(hole.FormatString is not null, operation);
                break;
            case ICoalesceOperation coalesce:
                UnknownIf(coalesce.ValueConversion.IsUserDefined, operation);
                break;
            case IDeconstructionAssignmentOperation deconstruction:
                UnknownIf(deconstruction.Value is not ITupleOperation && !deconstruction.Value.Type.IsSameAs(deconstruction.Target.Type), operation);
                UnknownIf(deconstruction.Target.DescendantsAndSelf().OfType<ITupleOperation>().Count() > 1, operation);
                break;
            case IForEachLoopOperation loop:
                VisitForEach(loop);
                break;
            case IAwaitOperation or { Kind: OperationKind.YieldReturn } or IUsingOperation { IsAsynchronous: true } or IUsingDeclarationOperation { IsAsynchronous: true }:
                effects.Suspensions.Add(operation);
                effects.UnknownCode.Add(operation);
                break;
            case IReturnOperation or IBranchOperation:
                effects.Jumps.Add(operation);
                break;
            case IThrowOperation or ISwitchExpressionOperation { IsExhaustive: false } or IMethodReferenceOperation { Instance: not (null or IInstanceReferenceOperation) }:
                effects.Throwers.Add(operation);
                break;
            default:
                UnknownIf(!HasNoEffectOfItsOwn(operation), operation);
                break;
        }
    }

    /// <summary>The kinds of operation that do nothing but evaluate their parts.</summary>
    private static bool IsPlain(OperationKind kind) =>
        kind is OperationKind.Block or OperationKind.ExpressionStatement or OperationKind.Empty or OperationKind.Labeled or OperationKind.Conditional
            or OperationKind.Switch or OperationKind.SwitchCase or OperationKind.CaseClause or OperationKind.SwitchExpressionArm or OperationKind.Try or OperationKind.CatchClause
            or OperationKind.VariableDeclarationGroup or OperationKind.VariableDeclaration or OperationKind.VariableInitializer or OperationKind.DeclarationExpression
            or OperationKind.SimpleAssignment or OperationKind.CoalesceAssignment or OperationKind.Discard or OperationKind.Argument
            or OperationKind.Literal or OperationKind.Utf8String or OperationKind.DefaultValue or OperationKind.TypeOf or OperationKind.SizeOf
            or OperationKind.Tuple or OperationKind.ArrayInitializer or OperationKind.ObjectOrCollectionInitializer or OperationKind.MemberInitializer
            or OperationKind.AnonymousObjectCreation or OperationKind.DelegateCreation or OperationKind.Range or OperationKind.AddressOf
            or OperationKind.InterpolatedString or OperationKind.InterpolatedStringText or OperationKind.ConditionalAccess or OperationKind.ConditionalAccessInstance
            or OperationKind.IsType or OperationKind.IsPattern or OperationKind.ConstantPattern or OperationKind.DeclarationPattern or OperationKind.DiscardPattern
            or OperationKind.TypePattern or OperationKind.RelationalPattern or OperationKind.NegatedPattern or OperationKind.BinaryPattern or OperationKind.PropertySubpattern;

    private static bool HasNoEffectOfItsOwn(IOperation operation) =>
        operation is IInstanceReferenceOperation or IForLoopOperation or IWhileLoopOperation or ISwitchExpressionOperation or IMethodReferenceOperation
            or IRecursivePatternOperation { DeconstructionSubpatterns.IsEmpty: true }
        || (operation.Syntax is CollectionExpressionSyntax { Elements.Count: 0 }
            && (operation.Type is IArrayTypeSymbol || (operation.Type is INamedTypeSymbol type && KnownApis.IsSelfContained(type))));

    private void VisitField(IMemberReferenceOperation reference, ISymbol field, IOperation region)
    {
        MayThrowIf(MayBeNull(reference.Instance), reference);
        UnknownIf(field is IFieldSymbol { IsVolatile: true } || (field.IsStatic && MayRunStaticConstructor(reference)), reference);
        Touch(field is IFieldSymbol { RefKind: not RefKind.None } ? new(AccessKind.Indirect, reference) : new(AccessKind.Field, reference, field.OriginalDefinition), region);
    }

    private void VisitProperty(IPropertyReferenceOperation reference, IOperation region)
    {
        var property = reference.Property;
        bool isStored = reference != region && Places.IsStoredTo(reference);
        if (property.IsIndexer && property.ContainingType.IsSpan())
        {
            VisitElement(reference, reference.Instance!, region);
        }
        else if (Members.BackingField(reference) is { } field && (!isStored || field is IPropertySymbol))
        {
            VisitField(reference, field, region);
        }
        else if ((isStored ? property.SetMethod : property.GetMethod) is { } accessor)
        {
            Call(reference, accessor, reference.Instance);
        }
        else
        {
            effects.UnknownCode.Add(reference);
        }
    }

    private void VisitElement(IOperation element, IOperation container, IOperation region)
    {
        effects.Throwers.Add(element);
        if (!container.Type.IsString())
        {
            Touch(new(AccessKind.Element, element, Container: container), region);
        }
    }

    private void VisitConversion(IConversionOperation conversion)
    {
        if (conversion.OperatorMethod is { } method)
        {
            Call(conversion, method, null);
            return;
        }

        var kind = conversion.GetConversion();
        UnknownIf(kind.IsDynamic || (conversion.Operand is not ITupleOperation && kind.IsTupleConversion), conversion);
        bool isPlainNumber = (kind.IsNumeric || kind.IsEnumeration || kind.IsPointer) && !conversion.IsChecked && !IsDecimal(conversion.Operand) && !IsDecimal(conversion);
        MayThrowIf(kind.IsExplicit && !isPlainNumber && !conversion.IsTryCast, conversion);
    }

    private void VisitOperator(IOperation operation, IMethodSymbol? method, bool isChecked, BinaryOperatorKind kind, IOperation left, IOperation right)
    {
        if (method is not null)
        {
            Call(operation, method, null);
        }
        else if (operation.Type.IsString())
        {
            UnknownIf(!FormatsItself(left) || !FormatsItself(right), operation);
        }
        else
        {
            bool divides = kind is BinaryOperatorKind.Divide or BinaryOperatorKind.Remainder && right.IntegerConstant() is null or 0 or -1;
            UnknownIf(left.Type?.TypeKind == TypeKind.Dynamic || right.Type?.TypeKind == TypeKind.Dynamic, operation);
            MayThrowIf(((isChecked || divides) && !operation.Type.WithoutNullable().IsFloatingPoint()) || IsDecimal(operation), operation);
        }
    }

    private void VisitForEach(IForEachLoopOperation loop)
    {
        var source = loop.Collection.WithoutImplicitConversions();
        effects.Throwers.Add(loop);
        if (loop.IsAsynchronous)
        {
            effects.Suspensions.Add(loop);
        }

        bool isList = source.Type is INamedTypeSymbol named && KnownApis.IsSelfContained(named);
        bool isPlain = isList || source.Type is IArrayTypeSymbol || source.Type.IsSpan() || source.Type.IsString();
        UnknownIf(
            !isPlain || loop.Syntax is not ForEachStatementSyntax syntax || loop.SemanticModel.GetForEachStatementInfo(syntax).ElementConversion.IsUserDefined,
            loop);
        if (isPlain && !source.Type.IsString())
        {
            effects.Reads.Add(new(isList ? AccessKind.Collection : AccessKind.Element, loop, Container: source));
        }
    }

    private void Call(IOperation call, IMethodSymbol method, IOperation? receiver)
    {
        var effect = KnownApis.Classify(method);
        UnknownIf(effect == ApiEffect.Unknown, call);
        MayThrowIf(effect is > ApiEffect.None and < ApiEffect.Unknown, call);
        if (effect is ApiEffect.ReadsReceiver or ApiEffect.WritesReceiver && receiver is not (null or IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ImplicitReceiver }))
        {
            var access = new Access(AccessKind.Collection, call, Container: receiver);
            effects.Reads.Add(access);
            if (effect == ApiEffect.WritesReceiver)
            {
                effects.Writes.Add(access);
            }
        }
    }

    /// <summary>Records a place. The region itself is only read: a store to it is a step of the assignment around it.</summary>
    [MethodImpl(Operations.Hot)]
    private void Touch(Access access, IOperation region)
    {
        effects.Reads.Add(access);
        if (access.Operation != region && Places.MayBeWritten(access.Operation))
        {
            effects.Writes.Add(access);
        }
    }

    private void UnknownIf(bool condition, IOperation operation)
    {
        if (condition)
        {
            effects.UnknownCode.Add(operation);
        }
    }

    private void MayThrowIf(bool condition, IOperation operation)
    {
        if (condition)
        {
            effects.Throwers.Add(operation);
        }
    }

    private static bool MayBeNull(IOperation? instance) =>
        instance is { Type.IsValueType: false } and not (IInstanceReferenceOperation or IConditionalAccessInstanceOperation);

    private static bool MayRunStaticConstructor(IMemberReferenceOperation reference) =>
        reference.Member.ContainingType is var type && type.ContainingAssembly.IsSameAs(reference.SemanticModel?.Compilation.Assembly)
        && type.StaticConstructors.Any(constructor => !constructor.IsImplicitlyDeclared)
        && !type.OriginalDefinition.IsSameAs(reference.Owner()?.ContainingType);

    private static bool FormatsItself(IOperation value) => value.WithoutImplicitConversions().Type.WithoutNullable() is var type && (type is null || type.IsSimple());

    private static bool IsDecimal(IOperation value) => value.Type.WithoutNullable()?.SpecialType == SpecialType.System_Decimal;
}
