namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Narrows the vectors of one part of a wide kernel. Each 128 bits must be computed alike and on their own, until they are reduced.</summary>
internal sealed class Lanewise(KernelPart part, Kernel kernel, PortPlan plan)
{
    private static readonly HashSet<string> Methods =
    [
        .. ("Abs Add AddSaturate AndNot BitwiseAnd BitwiseOr Ceiling Clamp ConditionalSelect ConvertToDouble ConvertToInt32 ConvertToInt64 ConvertToSingle ConvertToUInt32 "
            + "ConvertToUInt64 CopySign CopyTo Divide Dot Equals EqualsAll EqualsAny ExtractMostSignificantBits Floor FusedMultiplyAdd GreaterThan GreaterThanAll GreaterThanAny "
            + "GreaterThanOrEqual GreaterThanOrEqualAll GreaterThanOrEqualAny IsNaN IsNegative IsPositive IsZero LessThan LessThanAll LessThanAny LessThanOrEqual LessThanOrEqualAll "
            + "LessThanOrEqualAny Load LoadAligned LoadAlignedNonTemporal LoadUnsafe Max Min Multiply Negate OnesComplement Round ShiftLeft ShiftRightArithmetic ShiftRightLogical Sqrt "
            + "Store StoreAligned StoreAlignedNonTemporal StoreUnsafe Subtract SubtractSaturate Sum Truncate Xor Zero One AllBitsSet Count IsSupported").Split(' '),
    ];

    /// <summary>How the names of intrinsics start that move data between the halves of a vector, or treat the halves differently.</summary>
    private static readonly string[] Crossing = ["Permute2x128", "Permute4x64", "PermuteVar", "Extract", "Insert", "ConvertToVector256Int", "ConvertToVector256Double", "ConvertToInt", "ConvertToUInt"];

    private readonly Instructions _values = new(kernel.Site.Guards.Source);

    private bool IsOwn => part == kernel.Own;

    public void Narrow()
    {
        var regions = IsOwn ? AddedPath.Copied(kernel.Site).Append(kernel.Site.Condition).Select(region => region.Syntax) : [part.Function.Syntax];

        // A variable or the class of an intrinsic is no alias of a wide type, so its name need not be bound.
        var known = new HashSet<SyntaxNode?>(part.Operations.Where(operation => operation.Variable() is not null).Select(operation => operation.Syntax));
        part.Intrinsics.ForEach(call => known.Add(((call.Syntax as InvocationExpressionSyntax)?.Expression as MemberAccessExpressionSyntax)?.Expression));
        foreach (var name in regions.SelectMany(region => region.DescendantNodesAndSelf()).OfType<SimpleNameSyntax>().Distinct())
        {
            if (name.Identifier.ValueText is "Vector256" or "Vector512")
            {
                plan.InCopies.Add(TextSwap.Of(name.Identifier, "Vector128"));
            }
            else if (!name.IsVar && !known.Contains(name) && (name.Parent as MemberAccessExpressionSyntax)?.Name != name && part.Function.SemanticModel!.GetSymbolInfo(name).Symbol is { } symbol
                && (WideTypes.Is(symbol as ITypeSymbol) || WideTypes.Is(symbol.ContainingType)))
            {
                Refuse(name);
            }
        }

        var reach = kernel.Site.Guards.Within(part.Function);
        foreach (var operation in part.Operations)
        {
            if (!IsIndependent(operation) || (reach.Tests.Contains(operation) && !part.Tests.Contains(operation)))
            {
                Refuse(operation.Syntax);
            }
        }
    }

    private void Refuse(SyntaxNode cause) => plan.Refuse($"{cause.Quote()} depends on the vector's width");

    private bool IsIndependent(IOperation operation)
    {
        if (Lane.WidthOf(operation.Type) is > 0 and var width && width != kernel.Width)
        {
            // A narrower vector may only be the half that a constant repeats.
            return operation.Ancestors().TakeWhile(outer => outer is IArgumentOperation or IInvocationOperation or IVariableInitializerOperation or IVariableDeclaratorOperation)
                .Any(outer => outer is IVariableDeclaratorOperation || (outer is IInvocationOperation { TargetMethod.Name: "Create" } && WideTypes.Is(outer.Type)));
        }

        switch (operation)
        {
            case IInvocationOperation { TargetMethod.Name: "GetElement" } or IPropertyReferenceOperation { Property.IsIndexer: true } when IsFoldOfLanes(operation):
                return true;
            case IInvocationOperation { TargetMethod: var method } call when Instructions.IsIntrinsic(call):
                bool hasOwnMask = method.Name is "Blend" or "Shuffle" or "Permute" && !WideTypes.Is(call.Arguments.Last().Value.Type) && Lane.Of(call.Type)?.Bits >= (method.Name == "Blend" ? 32 : 64);
                return !hasOwnMask && (method.Name == "ConvertToVector256Int32WithTruncation" || !Crossing.Any(start => method.Name.StartsWith(start, StringComparison.Ordinal)))
                    && (method.Name != "MoveMask" || IsMaskUse(call, call));
            case IInvocationOperation { TargetMethod: var method } call when WideTypes.Is(method.ContainingType):
                return method.Name == "Create" ? IsUniform(call, swaps: true)
                    : method.Name == "ExtractMostSignificantBits" ? IsMaskUse(call, call)
                    : Methods.Contains(method.Name) || (method.Name.StartsWith("As", StringComparison.Ordinal) && WideTypes.Is(call.Type) && method.Name != "AsVector256");
            case IPropertyReferenceOperation { Property: var property } when WideTypes.Is(property.ContainingType):
                return Methods.Contains(property.Name);
            case ILocalReferenceOperation or IParameterReferenceOperation or IMemberReferenceOperation when WideTypes.IsIn(operation.Type) && IsFromOutside(operation):
                return UseLowerPart(operation);
            case IInvocationOperation { TargetMethod: var method } call when method.Parameters.Any(parameter => WideTypes.IsIn(parameter.Type)) || WideTypes.IsIn(call.Type):
                return method.IsFramework() ? method.ContainingType.Name is "Unsafe" or "MemoryMarshal" : plan.InCopies.OfType<HelperSwap>().Any(swap => swap.Helper.Method.IsSameAs(method.OriginalDefinition));
            default:
                return !(operation is IConversionOperation { Operand.Type: var from } && WideTypes.Is(from) && !WideTypes.Is(operation.Type))
                    && !(operation is IInterpolationOperation hole && WideTypes.Is(hole.Expression.Type))
                    && !(operation is IReturnOperation exit && IsOwn && WideTypes.IsIn(exit.ReturnedValue?.Type));
        }
    }

    /// <summary>A loop over every lane that finds the extreme, or a total of the lanes' own type, which wraps around just as they do.</summary>
    private static bool IsFoldOfLanes(IOperation lane) =>
        lane.Type.IsInteger() && FoldOf(lane) is { } fold
        && lane.Nearest(OperationKind.Loop) is IForLoopOperation { Condition: IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan } test, AtLoopBottom.Length: 1 } loop
        && loop.Body.Statements().Length == 1 && loop.Body.Statements()[0] == fold.Parent && WideTypes.IsCount(test.RightOperand)
        && loop.AtLoopBottom[0] is IExpressionStatementOperation { Operation.Kind: OperationKind.Increment }
        && loop.Before.SelectMany(start => start.Descendants()).OfType<IVariableInitializerOperation>().Select(start => start.Value.IntegerConstant()).SequenceEqual([0L])
        && lane.ChildOperations.Last() is IArgumentOperation index && Expressions.AreSame(index.Value, test.LeftOperand);

    private static IOperation? FoldOf(IOperation lane) => lane.Parent switch
    {
        ICompoundAssignmentOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Or or BinaryOperatorKind.ExclusiveOr, IsChecked: false } sum => sum,
        IArgumentOperation { Parent: IInvocationOperation { TargetMethod: { Name: "Min" or "Max" } method, Parent: ISimpleAssignmentOperation best } } when method.IsFramework() => best,
        _ => null,
    };

    private bool IsFromOutside(IOperation reference) =>
        reference.Variable() is { } variable
            ? IsOwn ? !AddedPath.Copied(kernel.Site).Any(region => region.Syntax.Span.Contains(variable.Locations[0].SourceSpan)) : !part.Function.Syntax.Span.Contains(variable.Locations[0].SourceSpan)
            : reference is not IPropertyReferenceOperation { Property.IsIndexer: true };

    /// <summary>A wide constant from outside serves the narrow path too, if all its parts are the same.</summary>
    private bool UseLowerPart(IOperation reference)
    {
        if (!WideTypes.Is(reference.Type) || _values.Definition(reference) is not { } value || !IsUniform(value, swaps: false))
        {
            return false;
        }

        plan.InCopies.Add(new TextSwap(reference.Syntax.SyntaxTree, reference.Syntax.Span, reference.Syntax + (kernel.Width == 256 ? ".GetLower()" : ".GetLower().GetLower()")));
        return true;
    }

    /// <summary>Whether each 128 bits of a new vector are the same, or come from memory.</summary>
    /// <param name="swaps">Whether the code is being copied, so that the repeats have to go.</param>
    private bool IsUniform(IOperation value, bool swaps)
    {
        Operations.GuardStack();
        if (value is not IInvocationOperation { TargetMethod: var method, Arguments: var arguments } || !WideTypes.Is(method.ContainingType))
        {
            return value is IPropertyReferenceOperation { Property.Name: "Zero" or "One" or "AllBitsSet" };
        }

        if (method.Name != "Create")
        {
            return method.Name.StartsWith("As", StringComparison.Ordinal) && IsUniform(arguments[0].Value, swaps: false);
        }

        var first = method.Parameters[0].Type;
        if (!first.IsSimple() && Lane.WidthOf(first) == 0 && first.TypeKind != TypeKind.TypeParameter)
        {
            return swaps;
        }

        int kept = Math.Max(1, arguments.Length * 128 / kernel.Width);
        if (Lane.WidthOf(first) is not (0 or 128) || Enumerable.Range(kept, arguments.Length - kept).Any(i => !Expressions.AreSame(arguments[i].Value, arguments[i - kept].Value) || !Porter.IsPure(arguments[i])))
        {
            return false;
        }

        var syntax = value.Syntax;
        if (swaps && Lane.WidthOf(first) == 128)
        {
            plan.InCopies.Add(TextSwap.Of(syntax, arguments[0].Value.Syntax.ToString()));
        }
        else if (swaps && arguments.Length > 1)
        {
            plan.InCopies.Add(new TextSwap(syntax.SyntaxTree, TextSpan.FromBounds(arguments[kept - 1].Syntax.Span.End, arguments.Last().Syntax.Span.End), ""));
        }

        return true;
    }

    /// <summary>Whether a mask with one bit for each lane is used in a way that works for any number of lanes.</summary>
    private bool IsMaskUse(IOperation mask, IInvocationOperation source)
    {
        Operations.GuardStack();
        var user = mask.Parent;
        switch (user)
        {
            case IConversionOperation:
                return Lane.Of(user.Type)?.Bits >= 32 && IsMaskUse(user, source);
            case IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator }:
                return Body.Of(mask).References(declarator.Symbol).All(use => IsClearingLowestBit(use) || IsMaskUse(use, source));
            case IUnaryOperation { OperatorKind: UnaryOperatorKind.BitwiseNegation }:
                return user.Nearest(outer => outer is not IConversionOperation) is IArgumentOperation { Parent: IInvocationOperation { TargetMethod.Name: "TrailingZeroCount" } };
            case IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var method } }:
                return method.IsFramework() && method.Name is "TrailingZeroCount" or "PopCount" or "Log2";
            case IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } comparison:
                var other = comparison.LeftOperand == mask ? comparison.RightOperand : comparison.LeftOperand;
                int lanes = kernel.Width / (Lane.Of(source.Arguments[0].Value.Type)?.Bits ?? 8);
                bool isFull = lanes == 64 ? other.ConstantValue.Value is ulong.MaxValue : other.IntegerConstant() == (1L << lanes) - 1 || (lanes == 32 && other.IntegerConstant() == -1);
                if (isFull)
                {
                    plan.InCopies.Add(TextSwap.Of(other.Syntax, $"0x{(1 << (lanes * 128 / kernel.Width)) - 1:X}"));
                }

                return isFull || other.IntegerConstant() == 0;
            default:
                return false;
        }
    }

    /// <summary>Either mention of the mask in <c>mask &amp;= mask - 1</c>.</summary>
    private static bool IsClearingLowestBit(IOperation use) =>
        (use.Parent as ICompoundAssignmentOperation ?? use.Parent?.Parent as ICompoundAssignmentOperation) is
        { OperatorKind: BinaryOperatorKind.And, Value: IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract } less } clear
        && less.RightOperand.IntegerConstant() == 1 && clear.Target.Variable().IsSameAs(use.Variable()) && less.LeftOperand.Variable().IsSameAs(use.Variable());
}
