namespace Headroom.Analyzers.Semantics;

/// <summary>Collects the <see cref="Effects"/> of a region. It does not recurse, so code may be of any depth.</summary>
internal sealed class EffectsWalker
{
    private readonly IOperation _region;
    private readonly List<Access> _reads = [];
    private readonly List<Access> _writes = [];
    private readonly List<IOperation> _unknownCode = [];
    private readonly List<IOperation> _throwers = [];
    private readonly List<IOperation> _suspensions = [];
    private readonly List<IOperation> _jumps = [];
    private readonly List<IOperation> _functions = [];

    private EffectsWalker(IOperation region) => _region = region;

    public static Effects Walk(IOperation region) => new EffectsWalker(region).Walk();

    private static bool MayBeNull(IOperation? instance) =>
        instance is { Type.IsValueType: false }
            and not (IInstanceReferenceOperation or IConditionalAccessInstanceOperation);

    private static bool MayRunStaticConstructor(IMemberReferenceOperation reference)
    {
        var type = reference.Member.ContainingType;
        return type.ContainingAssembly.IsSameAs(reference.SemanticModel?.Compilation.Assembly)
            && type.StaticConstructors.Any(constructor => !constructor.IsImplicitlyDeclared)
            && !type.OriginalDefinition.IsSameAs(reference.Owner()?.ContainingType);
    }

    private static bool IsDecimal(IOperation value) =>
        value.Type.WithoutNullable()?.SpecialType == SpecialType.System_Decimal;

    private static bool IsDynamic(IOperation value) => value.Type?.TypeKind == TypeKind.Dynamic;

    /// <summary>
    /// The use of a field through <c>this</c> is a place of its own, and any other use is of the whole.
    /// </summary>
    private static bool IsWholeStruct(IInstanceReferenceOperation self) =>
        self is { Type.IsValueType: true, ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
        && self.Parent is not IFieldReferenceOperation
        && (self.Parent is not IPropertyReferenceOperation property || Members.BackingField(property) is null);

    private static bool IsPointerAccess(IOperation operation) =>
        operation.Kind == OperationKind.None
        && operation.Syntax.Kind() is SyntaxKind.ElementAccessExpression or SyntaxKind.PointerIndirectionExpression;

    private static bool IsFreshLocal(IOperation value) =>
        value is ILocalReferenceOperation local && Body.Of(local).IsFresh(local.Local);

    private static bool MayBeNegativeIndex(IUnaryOperation unary) =>
        unary.OperatorKind == UnaryOperatorKind.Hat && unary.Operand.IntegerConstant() is not >= 0;

    private Effects Walk()
    {
        VisitHiddenCode();
        for (var pending = new Stack<IOperation>([_region]); pending.Count > 0;)
        {
            var operation = pending.Pop();
            if (operation.IsFunction())
            {
                _functions.Add(operation);
            }
            else if (!operation.ConstantValue.HasValue)
            {
                Visit(operation);
                foreach (var child in operation.ChildOperations.Reverse())
                {
                    pending.Push(child);
                }
            }
        }

        return new(_reads, _writes, _unknownCode, _throwers, _suspensions, _jumps, _functions);
    }

    /// <summary>
    /// Another configuration runs what an <c>#if</c> hides from this one. The block around it is a step of its own,
    /// since a caller may know what the region's step does, as for a <c>foreach</c> over a query.
    /// </summary>
    private void VisitHiddenCode()
    {
        if (!Directives.HideCode(_region.Syntax, _region.Syntax.Span))
        {
            return;
        }

        var holders = Directives.DisabledSpans(_region.Syntax).Select(InnermostAround);
        _unknownCode.AddRange(holders.Prepend(_region).Distinct());
    }

    private IOperation InnermostAround(TextSpan span)
    {
        var holder = _region;
        while (holder.ChildOperations.FirstOrDefault(child => child.Syntax.Span.Contains(span)) is { } inner)
        {
            holder = inner;
        }

        return holder;
    }

    private void Visit(IOperation operation)
    {
        if (!InertOperations.Include(operation) && !VisitPlace(operation) && !VisitComputation(operation))
        {
            VisitControl(operation);
        }
    }

    /// <returns>False if the operation names no place.</returns>
    private bool VisitPlace(IOperation operation)
    {
        switch (operation)
        {
            case ILocalReferenceOperation or IParameterReferenceOperation:
                VisitVariable(operation, operation.Variable()!);
                return true;
            case IVariableDeclaratorOperation declarator:
                _writes.Add(new(AccessKind.Variable, declarator, declarator.Symbol));
                return true;
            case IFieldReferenceOperation field:
                VisitField(field, field.Field.CorrespondingTupleField ?? field.Field);
                return true;
            case IPropertyReferenceOperation property:
                VisitProperty(property);
                return true;
            case IArrayElementReferenceOperation element:
                VisitElement(element, element.ArrayReference);
                return true;
            case IImplicitIndexerReferenceOperation { Instance.Type: var type } indexer
                when type.IsSpan() || type.IsString():
                VisitElement(indexer, indexer.Instance);
                return true;
            case IInstanceReferenceOperation self:
                if (IsWholeStruct(self))
                {
                    Touch(new(AccessKind.Indirect, self));
                }

                return true;
            case not null when IsPointerAccess(operation):
                _throwers.Add(operation);
                Touch(new(AccessKind.Indirect, operation));
                return true;
            default:
                return false;
        }
    }

    /// <returns>False if the operation is no call, operator or conversion.</returns>
    private bool VisitComputation(IOperation operation)
    {
        switch (operation)
        {
            case IInvocationOperation call:
                VisitCall(call, call.TargetMethod, call.Instance);
                return true;
            case IObjectCreationOperation { Constructor: { } constructor }:
                VisitCall(operation, constructor, receiver: null);
                return true;
            case IBinaryOperation binary:
                VisitOperator(binary, binary.IsChecked, binary.OperatorKind);
                return true;
            case ICompoundAssignmentOperation compound:
                VisitOperator(compound, compound.IsChecked, compound.OperatorKind);
                UnknownIf(compound.InConversion.IsUserDefined || compound.OutConversion.IsUserDefined, compound);
                return true;
            case IIncrementOrDecrementOperation step:
                VisitOperator(step, step.IsChecked, BinaryOperatorKind.None);
                return true;
            case IUnaryOperation unary:
                VisitOperator(unary, unary.IsChecked, BinaryOperatorKind.None);
                MayThrowIf(MayBeNegativeIndex(unary), unary);
                return true;
            case IConversionOperation conversion:
                VisitConversion(conversion);
                return true;
            case ICoalesceOperation coalesce:
                UnknownIf(coalesce.ValueConversion.IsUserDefined, coalesce);
                return true;
            case IArrayCreationOperation creation:
                MayThrowIf(creation.DimensionSizes.Any(size => !size.ConstantValue.HasValue), creation);
                return true;
            case IInterpolationOperation hole:
                VisitFormatting(hole, [hole.Expression]);
                MayThrowIf(hole.FormatString is not null, hole);
                return true;
            case IDeconstructionAssignmentOperation { Target: var target, Value: var value }:
                // Anything but a flat tuple of the same types may call Deconstruct or a conversion.
                UnknownIf(value is not ITupleOperation && !value.Type.IsSameAs(target.Type), operation);
                UnknownIf(target.DescendantsAndSelf().OfType<ITupleOperation>().Count() > 1, operation);
                return true;
            default:
                return false;
        }
    }

    private void VisitControl(IOperation operation)
    {
        switch (operation)
        {
            case IForEachLoopOperation loop:
                VisitForEach(loop);
                break;
            case IAwaitOperation or { Kind: OperationKind.YieldReturn }:
            case IUsingOperation { IsAsynchronous: true } or IUsingDeclarationOperation { IsAsynchronous: true }:
                _suspensions.Add(operation);
                _unknownCode.Add(operation);
                break;
            case IReturnOperation or IBranchOperation:
                _jumps.Add(operation);
                break;
            case IThrowOperation or ISwitchExpressionOperation or IMethodReferenceOperation:
                _throwers.Add(operation);
                break;
            default:
                _unknownCode.Add(operation);
                break;
        }
    }

    private void VisitVariable(IOperation reference, ISymbol variable)
    {
        var kind = Places.IsState(variable) ? AccessKind.Field : AccessKind.Variable;
        Touch(new(Places.IsReference(variable) ? AccessKind.Indirect : kind, reference, variable));
    }

    private void VisitField(IMemberReferenceOperation reference, ISymbol field)
    {
        MayThrowIf(MayBeNull(reference.Instance), reference);
        UnknownIf(field is IFieldSymbol { IsVolatile: true }, reference);
        UnknownIf(field.IsStatic && MayRunStaticConstructor(reference), reference);
        Touch(field is IFieldSymbol { RefKind: not RefKind.None }
            ? new(AccessKind.Indirect, reference)
            : new(AccessKind.Field, reference, field.OriginalDefinition));
    }

    private void VisitProperty(IPropertyReferenceOperation reference)
    {
        var property = reference.Property;
        bool isStored = reference != _region && Places.IsStoredTo(reference);
        if (property.IsIndexer && property.ContainingType.IsSpan())
        {
            VisitElement(reference, reference.Instance!);
        }
        else if (Members.BackingField(reference) is { } field && (!isStored || field is IPropertySymbol))
        {
            VisitField(reference, field);
        }
        else if ((isStored ? property.SetMethod : property.GetMethod) is { } accessor)
        {
            VisitCall(reference, accessor, reference.Instance);
        }
        else
        {
            _unknownCode.Add(reference);
        }
    }

    private void VisitElement(IOperation element, IOperation container)
    {
        _throwers.Add(element);
        if (!container.Type.IsString())
        {
            Touch(new(AccessKind.Element, element, Container: container));
        }
    }

    private void VisitConversion(IConversionOperation conversion)
    {
        if (conversion.OperatorMethod is { } method)
        {
            VisitCall(conversion, method, receiver: null);
            return;
        }

        var kind = conversion.GetConversion();
        UnknownIf(kind.IsDynamic || (kind.IsTupleConversion && conversion.Operand is not ITupleOperation), conversion);

        bool isNumber = kind.IsNumeric || kind.IsEnumeration || kind.IsPointer;
        bool mayOverflow = conversion.IsChecked || IsDecimal(conversion.Operand) || IsDecimal(conversion);
        MayThrowIf(kind.IsExplicit && !conversion.IsTryCast && (!isNumber || mayOverflow), conversion);
    }

    private void VisitOperator(IOperation operation, bool isChecked, BinaryOperatorKind kind)
    {
        if (operation.Callee() is IMethodSymbol method)
        {
            VisitCall(operation, method, receiver: null);
            return;
        }

        if (operation.Type.IsString())
        {
            VisitFormatting(operation, operation.ChildOperations);
            return;
        }

        // The least integer divided by -1 overflows.
        bool mayDivideBadly = kind is BinaryOperatorKind.Divide or BinaryOperatorKind.Remainder
            && operation.ChildOperations.Last().IntegerConstant() is null or 0 or -1;
        bool isExact = !operation.Type.WithoutNullable().IsFloatingPoint();
        UnknownIf(operation.ChildOperations.Any(IsDynamic), operation);
        MayThrowIf(IsDecimal(operation) || (isExact && (isChecked || mayDivideBadly)), operation);
    }

    private void VisitFormatting(IOperation operation, IEnumerable<IOperation> values)
    {
        var types = values.Select(value => value.WithoutImplicitConversions().Type.WithoutNullable()).ToList();
        UnknownIf(types.Exists(type => type is not null && !type.IsSimple()), operation);
        ReadsCultureIf(types.Exists(KnownApis.FormatsByCulture), operation);
    }

    private void VisitForEach(IForEachLoopOperation loop)
    {
        _throwers.Add(loop);
        if (loop.IsAsynchronous)
        {
            _suspensions.Add(loop);
        }

        var source = loop.Collection.WithoutImplicitConversions();
        bool isCollection = source.Type is INamedTypeSymbol named && KnownApis.IsSelfContained(named);
        bool isBuffer = source.Type is IArrayTypeSymbol || source.Type.IsSpan();
        bool takesItemsAsTheyAre = loop.Syntax is ForEachStatementSyntax syntax
            && !loop.SemanticModel.GetForEachStatementInfo(syntax).ElementConversion.IsUserDefined;
        UnknownIf(!takesItemsAsTheyAre || !(isCollection || isBuffer || source.Type.IsString()), loop);
        if (isCollection || isBuffer || IsFreshLocal(source))
        {
            _reads.Add(new(isBuffer ? AccessKind.Element : AccessKind.Collection, loop, Container: source));
        }
    }

    private void VisitCall(IOperation call, IMethodSymbol method, IOperation? receiver)
    {
        var effect = KnownApis.Classify(method);
        if (effect == ApiEffect.Unknown)
        {
            _unknownCode.Add(call);

            // No other unknown code can reach an unshared local, but this call is given it.
            if (receiver is not null && IsFreshLocal(receiver))
            {
                TouchContents(call, receiver, writes: true);
            }

            return;
        }

        MayThrowIf(effect != ApiEffect.None, call);
        ReadsCultureIf(KnownApis.MayUseCulture(method), call);

        // The receiver in a collection initialiser is the new collection, which nothing else has seen.
        bool isNew = receiver is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ImplicitReceiver };
        if (effect >= ApiEffect.ReadsReceiver && receiver is not null && !isNew)
        {
            TouchContents(call, receiver, writes: effect == ApiEffect.WritesReceiver);
        }
    }

    private void TouchContents(IOperation call, IOperation receiver, bool writes)
    {
        var kind = receiver.Type is IArrayTypeSymbol ? AccessKind.Element : AccessKind.Collection;
        var access = new Access(kind, call, Container: receiver);
        _reads.Add(access);
        if (writes)
        {
            _writes.Add(access);
        }
    }

    /// <summary>The region itself is only read: a store to it is a step of the assignment around it.</summary>
    private void Touch(Access access)
    {
        _reads.Add(access);
        if (access.Operation != _region && Places.MayBeWritten(access.Operation))
        {
            _writes.Add(access);
        }
    }

    private void ReadsCultureIf(bool condition, IOperation operation)
    {
        if (condition)
        {
            _reads.Add(new(AccessKind.Culture, operation));
        }
    }

    private void UnknownIf(bool condition, IOperation operation)
    {
        if (condition)
        {
            _unknownCode.Add(operation);
        }
    }

    private void MayThrowIf(bool condition, IOperation operation)
    {
        if (condition)
        {
            _throwers.Add(operation);
        }
    }
}
