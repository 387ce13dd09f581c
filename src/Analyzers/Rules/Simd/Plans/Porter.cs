namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Looks up the forms of intrinsics for a plan, and decides whether each can stand where its call does.</summary>
/// <param name="shared">Another porter's descriptions of the same calls.</param>
internal sealed class Porter(PortPlan plan, Guards guards, RuleContext context, bool narrows = false, Instructions? shared = null)
{
    private readonly Instructions _instructions = shared ?? new(guards.Source);

    /// <summary>The newest version of .NET whose vector APIs every target of this code has, or 0.</summary>
    public static int RuntimeAt(SyntaxNode site, RuleContext context)
    {
        foreach (var (version, apis) in Capability.VectorApis)
        {
            if (context.Supports(apis, site))
            {
                return version;
            }
        }

        return 0;
    }

    /// <summary>The port of a call, or null after telling the plan why there is none.</summary>
    /// <param name="inPlace">Whether machines that have the intrinsic will run this code, and so must keep a faster instruction.</param>
    public PortSwap? Port(IInvocationOperation call, bool inPlace)
    {
        int runtime = RuntimeAt(call.Syntax, context);
        string Name() => Instructions.NameOf(call.TargetMethod);
        if (_instructions.Translate(call, runtime, narrows) is not var (instruction, form))
        {
            bool needsConstant = call.Arguments.Any(argument => !argument.Value.ConstantValue.HasValue && argument.Parameter!.HasAttribute("System.Diagnostics.CodeAnalysis.ConstantExpectedAttribute"));
            plan.Refuse($"{Name()} has no cross-platform form{(needsConstant ? " for a control value that is not constant" : "")}");
            return null;
        }

        bool keeps = inPlace && form.IsSlower;
        var port = new PortSwap(call, instruction, form, keeps, call.Syntax);
        string? obstacle = form.Since > runtime ? $"the cross-platform form of {Name()} needs .NET {form.Since}"
            : Directives.AreInside(call.Syntax) ? $"a directive stands inside the call of {Name()}"
            : call.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>()?.Parent is not TypeDeclarationSyntax && port.NeedsMethod ? $"the form of {Name()} needs a method of its own"
            : null;
        if (obstacle is not null)
        {
            plan.Refuse(obstacle);
            return null;
        }

        plan.Hazard ??= form.Hazard;
        return Merged(call, form.Template) is { } merged && !port.NeedsMethod && !Directives.AreInside(call.Syntax.Parent!)
            ? new(call, instruction, form with { Template = merged }, keeps, call.Syntax.Parent!)
            : port;
    }

    /// <summary>Whether a port in place would keep the call, because its form is slower.</summary>
    public bool Keeps(IInvocationOperation call) =>
        _instructions.Translate(call, RuntimeAt(call.Syntax, context), narrows) is { Form.IsSlower: true } && Port(call, inPlace: true) is not null;

    /// <summary>The template with the operator around the call folded in, which avoids <c>!(a == b)</c> and <c>(int)(uint)count</c>.</summary>
    private static string? Merged(IInvocationOperation call, string template) => call.Syntax.Parent switch
    {
        PrefixUnaryExpressionSyntax { RawKind: (int)SyntaxKind.LogicalNotExpression } when template.Contains(" == ") => template.Replace(" == ", " != "),
        CastExpressionSyntax when call.Parent?.Type?.SpecialType == SpecialType.System_Int32 && template.EndsWith("Count(_0)", StringComparison.Ordinal) =>
            template.Substring(template.IndexOf("BitOperations", StringComparison.Ordinal)),
        CastExpressionSyntax when call.Parent?.Type?.SpecialType == SpecialType.System_UInt32 && template.StartsWith("(int)", StringComparison.Ordinal) => template.Substring("(int)".Length),
        _ => null,
    };

    /// <summary>Whether evaluating it changes nothing. The general analysis of effects does not know the vector APIs.</summary>
    public static bool IsPure(IOperation value) => value.HasOnly(part => part switch
    {
        IInvocationOperation { TargetMethod: var method } => !method.ReturnsVoid && !method.Name.StartsWith("Try", StringComparison.Ordinal) && method.Name != "MultiplyNoFlags"
            && (Instructions.IsIntrinsic(part) || Lane.WidthOf(method.ContainingType) > 0 || (method.IsFramework() && method.ContainingType.Name is "Unsafe" or "MemoryMarshal" or "Math" or "BitOperations")
                || (method.IsFramework() && method.Name is "Slice" or "AsSpan" or "Overlaps")),
        IPropertyReferenceOperation { Property: var property } => property.IsFramework() && !property.IsVirtual && !property.IsAbstract,
        IAssignmentOperation or IIncrementOrDecrementOperation or IObjectCreationOperation or IAwaitOperation or IThrowOperation or IDeclarationExpressionOperation
            or IDeclarationPatternOperation or IRecursivePatternOperation or IFunctionPointerInvocationOperation => false,
        _ => part.Type?.TypeKind != TypeKind.Dynamic && (Kernel.CalleeOf(part) is not IMethodSymbol user || user.IsFramework()),
    });

    /// <summary>Whether the form can stand where the call does, and still evaluate each argument as the call did.</summary>
    public static bool FitsInPlace(IInvocationOperation call, Form form)
    {
        var operands = call.Arguments.Select(argument => argument.Value).ToList();
        if ((!call.TargetMethod.ReturnsVoid && call.Parent is IExpressionStatementOperation) || operands.Any(HasNoTypeOfItsOwn))
        {
            return false;
        }

        var order = form.Order;
        var changing = Enumerable.Range(0, operands.Count).Where(i => !operands[i].ConstantValue.HasValue).ToList();
        if (order.FindAll(changing.Contains).SequenceEqual(changing))
        {
            return true;
        }

        // What is repeated or left out must be plain, and no operand may change what another one reads.
        var impure = operands.FindAll(operand => !IsPure(operand));
        return changing.All(i => order.Count(used => used == i) == 1 || IsPlain(operands[i]))
            && (impure.Count == 0 || (impure.Count == 1 && operands.Except(impure).All(other => IsSafeFrom(impure[0], other))));
    }

    private static bool HasNoTypeOfItsOwn(IOperation operand) =>
        operand.Syntax is LiteralExpressionSyntax { RawKind: (int)SyntaxKind.DefaultLiteralExpression or (int)SyntaxKind.NullLiteralExpression } or ImplicitObjectCreationExpressionSyntax
        || operand is IConversionOperation { IsImplicit: true, OperatorMethod: not null };

    /// <summary>A variable or a constant vector, as it is or viewed as other lanes.</summary>
    private static bool IsPlain(IOperation value) => value.HasOnly(part => part.ConstantValue.HasValue || part switch
    {
        IInvocationOperation { TargetMethod: var method } => Lane.WidthOf(method.ContainingType) > 0
            && (method.Name.StartsWith("As", StringComparison.Ordinal) || (method.Name == "Create" && method.Parameters.All(parameter => parameter.Type.IsSimple()))),
        IPropertyReferenceOperation property => property.Instance is null && Lane.WidthOf(property.Property.ContainingType) > 0,
        IFieldReferenceOperation field => field.Instance is null or IInstanceReferenceOperation,
        _ => part is ILocalReferenceOperation or IParameterReferenceOperation or IArgumentOperation or IInstanceReferenceOperation or IConversionOperation { OperatorMethod: null },
    });

    /// <summary>Whether <paramref name="other"/> is arithmetic on locals that <paramref name="impure"/> cannot write.</summary>
    private static bool IsSafeFrom(IOperation impure, IOperation other) => other.HasOnly(part => part.ConstantValue.HasValue || part switch
    {
        ILocalReferenceOperation or IParameterReferenceOperation => part.Variable() is { } variable && !Places.IsReference(variable) && !Body.Of(part).IsExposed(variable)
            && !Body.Of(part).Writes(variable).Any(write => write.IsWithin(impure)),
        IBinaryOperation binary => !binary.IsChecked && binary.OperatorKind is not (BinaryOperatorKind.Divide or BinaryOperatorKind.Remainder),
        IConversionOperation conversion => !conversion.IsChecked,
        _ => part is IPropertyReferenceOperation { Instance: null, Property.Name: "Count" } && IsPure(part),
    });
}
