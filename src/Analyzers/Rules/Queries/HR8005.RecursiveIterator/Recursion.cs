namespace Headroom.Analyzers.Rules.Queries;

/// <summary>
/// <c>foreach (var item in child.Walk()) yield return item;</c> in <c>Walk</c>, as the last thing that a loop over
/// children does with each.
/// </summary>
/// <param name="Relay">The loop that passes the items up.</param>
/// <param name="Children">The loop over the children.</param>
/// <param name="Node">The parameter that gets the child, or null if the method is called on it.</param>
/// <param name="Depths">The parameters that grow by one on each level. All others are passed on as they are.</param>
internal sealed record Recursion(
    IMethodSymbol Method,
    IForEachLoopOperation Relay,
    IForEachLoopOperation Children,
    IParameterSymbol? Node,
    IReadOnlyList<IParameterSymbol> Depths)
{
    public ILocalSymbol Child => Children.Locals[0];

    public static Recursion? Of(IForEachLoopOperation relay)
    {
        if (!YieldsEachItem(relay)
            || relay.Collection.WithoutImplicitConversions() is not IInvocationOperation call
            || !call.TargetMethod.IsSameAs(relay.Owner()))
        {
            return null;
        }

        // An override may walk otherwise.
        var method = call.TargetMethod;
        if (method.IsAsync || (call.IsVirtual && method is { IsSealed: false, ContainingType.IsSealed: false }))
        {
            return null;
        }

        if (LoopEndingWith(relay) is not { Syntax: ForEachStatementSyntax, Locals.Length: 1 } children)
        {
            return null;
        }

        var child = children.Locals[0];
        var changed = call.Arguments.Where(argument => !Is(argument.Value, argument.Parameter)).ToList();
        var depths = changed.FindAll(IsOneDeeper).ConvertAll(argument => argument.Parameter!);
        var nodes = changed.FindAll(argument => Is(argument.Value, child));
        bool isCalledOnChild = Is(call.Instance, child);
        if (nodes.Count != (isCalledOnChild ? 0 : 1) || changed.Count != depths.Count + nodes.Count)
        {
            return null;
        }

        // The code of a node runs for a child as it is, so its names must mean the same for both.
        var node = nodes.FirstOrDefault()?.Parameter;
        bool isSameType = child.Type.IsSameAs(node?.Type ?? method.ContainingType);
        bool keepsReceiver = call.Instance is null or IInstanceReferenceOperation;
        return isSameType && (isCalledOnChild ? child.Type.IsReferenceType : keepsReceiver)
            ? new(method, relay, children, node, depths)
            : null;
    }

    /// <summary>Whether this is a use of the node that the call is for.</summary>
    public bool IsNode(IOperation part) => Node is null
        ? part is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
        : Node.IsSameAs(part.Variable());

    public bool IsDepth(IOperation part) => part.Variable() is { } variable && Depths.Any(variable.IsSameAs);

    private static bool YieldsEachItem(IForEachLoopOperation loop) =>
        loop.Body.Statements() is { Length: 1 } statements
        && statements[0] is IReturnOperation { Kind: OperationKind.YieldReturn } yield
        && loop is { Syntax: ForEachStatementSyntax syntax, Locals.Length: 1 }
        && Is(yield.ReturnedValue, loop.Locals[0])
        && loop.SemanticModel.GetForEachStatementInfo(syntax).ElementConversion.IsIdentity;

    private static IForEachLoopOperation? LoopEndingWith(IOperation statement)
    {
        while (statement.Parent is IConditionalOperation
            || (statement.Parent is IBlockOperation block && block.Operations.Last() == statement))
        {
            statement = statement.Parent;
        }

        return statement.Parent as IForEachLoopOperation;
    }

    private static bool Is(IOperation? value, ISymbol? variable) =>
        value.Variable() is { } used && used.IsSameAs(variable);

    private static bool IsOneDeeper(IArgumentOperation argument) =>
        argument.Value is IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, IsChecked: false } sum
        && sum.Type?.SpecialType == SpecialType.System_Int32
        && Is(sum.LeftOperand, argument.Parameter)
        && sum.RightOperand is ILiteralOperation { ConstantValue.Value: 1 };
}
