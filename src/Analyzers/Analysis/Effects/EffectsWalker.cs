namespace Headroom.Analyzers.Analysis;

/// <summary>Fills in an <see cref="Effects"/>. It uses no recursion, so the depth of the code does not matter.</summary>
internal sealed class EffectsWalker(Effects effects)
{
    private readonly Stack<IOperation> _pending = new();

    public void Walk(IOperation region)
    {
        // Another configuration runs what an #if hides from this one.
        UnknownIf(Directives.HideCode(region.Syntax, region.Syntax.Span), region);
        for (_pending.Push(region); _pending.Count > 0;)
        {
            var operation = _pending.Pop();
            if (operation.IsFunction())
            {
                effects.Functions.Add(operation);
            }
            else if (!operation.ConstantValue.HasValue)
            {
                Visit(operation, region);
                foreach (var child in operation.ChildOperations.Reverse())
                {
                    _pending.Push(child);
                }
            }
        }
    }

    private void Visit(IOperation operation, IOperation region)
    {
        switch (operation)
        {
            case ILocalReferenceOperation or IParameterReferenceOperation:
                var variable = operation.Variable()!;
                Touch(new(Places.IsReference(variable) ? AccessKind.Indirect : Places.IsState(variable) ? AccessKind.Field : AccessKind.Variable, operation, variable), region);
                break;
            case IVariableDeclaratorOperation declarator:
                effects.Writes.Add(new(AccessKind.Variable, operation, declarator.Symbol));
                break;
            case IInstanceReferenceOperation { Type.IsValueType: true, ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
                when operation.Parent is not IFieldReferenceOperation && !(operation.Parent is IPropertyReferenceOperation own && Members.BackingField(own) is not null):
                Touch(new(AccessKind.Indirect, operation), region);
                break;
            case IFieldReferenceOperation field:
                VisitField(field, field.Field.CorrespondingTupleField ?? field.Field, region);
                break;
            case IPropertyReferenceOperation property:
                VisitProperty(property, region);
                break;
            case IArrayElementReferenceOperation element:
                VisitElement(element, element.ArrayReference, region);
                break;
            case IImplicitIndexerReferenceOperation indexer when indexer.Instance.Type.IsSpan() || indexer.Instance.Type.IsString():
                VisitElement(indexer, indexer.Instance, region);
                break;
            case { Kind: OperationKind.None, Syntax: ElementAccessExpressionSyntax or PrefixUnaryExpressionSyntax { RawKind: (int)SyntaxKind.PointerIndirectionExpression } }:
                effects.Throwers.Add(operation);
                Touch(new(AccessKind.Indirect, operation), region);
                break;
            case IInvocationOperation call:
                Call(call, call.TargetMethod, call.Instance);
                break;
            case IObjectCreationOperation { Constructor: { } constructor }:
                Call(operation, constructor, null);
                break;
            case IArrayCreationOperation creation:
                MayThrowIf(!creation.DimensionSizes.All(size => size.ConstantValue.HasValue), operation);
                break;
            case IConversionOperation conversion:
                VisitConversion(conversion);
                break;
            case IBinaryOperation binary:
                VisitOperator(binary, binary.OperatorMethod, binary.IsChecked, binary.OperatorKind, binary.LeftOperand, binary.RightOperand);
                break;
            case ICompoundAssignmentOperation compound:
                VisitOperator(compound, compound.OperatorMethod, compound.IsChecked, compound.OperatorKind, compound.Target, compound.Value);
                UnknownIf(compound.InConversion.IsUserDefined || compound.OutConversion.IsUserDefined, operation);
                break;
            case IUnaryOperation unary:
                VisitOperator(unary, unary.OperatorMethod, unary.IsChecked, BinaryOperatorKind.None, unary.Operand, unary.Operand);
                break;
            case IIncrementOrDecrementOperation step:
                VisitOperator(step, step.OperatorMethod, step.IsChecked, BinaryOperatorKind.None, step.Target, step.Target);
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

    private static bool HasNoEffectOfItsOwn(IOperation operation) =>
        operation is IBlockOperation or IExpressionStatementOperation or IEmptyOperation or ILabeledOperation or IConditionalOperation
            or IForLoopOperation or IWhileLoopOperation or ISwitchOperation or ISwitchCaseOperation or ICaseClauseOperation
            or ISwitchExpressionOperation or ISwitchExpressionArmOperation or ITryOperation or ICatchClauseOperation
            or IVariableDeclarationGroupOperation or IVariableDeclarationOperation or IVariableInitializerOperation or IDeclarationExpressionOperation
            or ISimpleAssignmentOperation or ICoalesceAssignmentOperation or IDiscardOperation or IArgumentOperation
            or ILiteralOperation or IUtf8StringOperation or IDefaultValueOperation or ITypeOfOperation or ISizeOfOperation or IInstanceReferenceOperation
            or ITupleOperation or IArrayInitializerOperation or IObjectOrCollectionInitializerOperation or IMemberInitializerOperation
            or IAnonymousObjectCreationOperation or IDelegateCreationOperation or IMethodReferenceOperation or IRangeOperation or IAddressOfOperation
            or IInterpolatedStringOperation or IInterpolatedStringTextOperation or IConditionalAccessOperation or IConditionalAccessInstanceOperation
            or IIsTypeOperation or IIsPatternOperation or IConstantPatternOperation or IDeclarationPatternOperation or IDiscardPatternOperation
            or ITypePatternOperation or IRelationalPatternOperation or INegatedPatternOperation or IBinaryPatternOperation or IPropertySubpatternOperation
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
