namespace Headroom.Analyzers.Rules.Queries;

/// <summary>
/// A recursive iterator that can keep the enumerators of its levels on a stack. Each is still moved at the same moment,
/// so the walk sees the same changes to the tree.
/// </summary>
/// <param name="Entry">The statements before the loop over the children, which run again for each child.</param>
/// <param name="Condition">The test of an <c>if</c> around that loop.</param>
/// <param name="Enumerator">What the children are enumerated with.</param>
internal sealed record RecursiveIterator(
    Recursion Recursion, IReadOnlyList<IOperation> Entry, IOperation? Condition, ITypeSymbol Enumerator)
    : Finding(((ForEachStatementSyntax)Recursion.Relay.Syntax).Expression.GetLocation(), Recursion.Method.Name)
{
    /// <summary>The children of the node.</summary>
    public IOperation Collection => Recursion.Children.Collection.WithoutImplicitConversions();

    /// <summary>Whether the enumerator is a struct of the framework's, whose <c>Dispose</c> does nothing.</summary>
    public bool IsPlainStruct => Enumerator.IsValueType;

    /// <summary>Whether the call threw for a null child where the code of the node may not.</summary>
    public bool NeedsNullCheck { get; init; }

    /// <summary>An operator or an indexer may decide the children's type, and the fix negates a condition.</summary>
    public override Reliance Reliance =>
        Condition is null && Collection.HasOnly(IsNamedPlainly) ? Reliance.Headers : Reliance.Meanings;

    private IEnumerable<IOperation> NodeCode => [.. Entry, .. new[] { Condition, Collection }.OfType<IOperation>()];

    public static RecursiveIterator? Match(Recursion recursion, RuleContext context)
    {
        var loop = recursion.Children;
        var (last, condition) = WithTestAround(loop);
        if (last.Parent is not IBlockOperation { Parent: IMethodBodyOperation or ILocalFunctionOperation } body
            || body.Operations.Last(statement => !statement.IsImplicit) != last)
        {
            return null;
        }

        if (Directives.AreInside(body.Syntax) || EnumeratorOf(loop, context) is not { } enumerator)
        {
            return null;
        }

        var walk = new RecursiveIterator(
            recursion, [.. body.Operations.TakeWhile(statement => statement != last)], condition, enumerator);
        if (!walk.KeepsItsVariables() || !walk.NodeCode.All(walk.CanRunForChild) || !walk.NeedsNoParent())
        {
            return null;
        }

        return !context.Supports(Capability.CSharp7, loop.Syntax) ? null : walk with
        {
            NeedsNullCheck = walk.MayMissNullChild(),
            Payoff = Payoff.CanLose,
            BreakEven = "13 nodes",
            ReviewReason = walk.Obstacle(context),
        };
    }

    private static (IOperation Statement, IOperation? Condition) WithTestAround(IOperation loop)
    {
        var branch = loop.Parent is IBlockOperation { Operations.Length: 1 } block ? block.Parent : loop.Parent;
        return branch is IConditionalOperation { WhenFalse: null } test ? (test, test.Condition) : (loop, null);
    }

    private static ITypeSymbol? EnumeratorOf(IForEachLoopOperation loop, RuleContext context)
    {
        var info = loop.SemanticModel.GetForEachStatementInfo((ForEachStatementSyntax)loop.Syntax);
        if (loop.IsAsynchronous || !info.ElementConversion.IsIdentity || info.GetEnumeratorMethod.IsExtension())
        {
            return null;
        }

        var child = loop.Locals[0].Type;
        var contract = context.Compilation.GetSpecialType(SpecialType.System_Collections_Generic_IEnumerator_T)
            .Construct(ImmutableArray.Create(child), ImmutableArray.Create(info.ElementType!.NullableAnnotation));
        if (loop.Collection.WithoutImplicitConversions().Type is IArrayTypeSymbol array)
        {
            return array.IsSZArray ? contract : null;
        }

        var type = info.GetEnumeratorMethod?.ReturnType;
        bool isPlainStruct = type is { IsValueType: true } && type.IsInNamespace("System.Collections.Generic");
        return (isPlainStruct && type!.IsFramework()) || type.IsSameAs(contract) ? type : null;
    }

    /// <summary>A collection holds its items, so that its enumerator has no work left when it is disposed of.</summary>
    private static bool IsCollection(ITypeSymbol type) =>
        type is IArrayTypeSymbol
        || (type.IsFramework() && type.AllInterfaces.Concat<ITypeSymbol>([type]).Any(contract =>
            contract.OriginalDefinition.SpecialType is SpecialType.System_Collections_Generic_ICollection_T
                or SpecialType.System_Collections_Generic_IReadOnlyCollection_T));

    private static bool IsInLambda(IOperation part, IOperation code) =>
        part.Nearest(Operations.IsFunction)?.IsWithin(code) == true;

    /// <summary>In <c>new { node }</c>, the name itself counts.</summary>
    private static bool CanBeRenamed(IOperation use) =>
        use.Syntax is not BaseExpressionSyntax && (use.IsImplicit || !Renaming.Shows(use.Syntax));

    private static bool IsNamedPlainly(IOperation part) =>
        part is IFieldReferenceOperation or IPropertyReferenceOperation { Property.IsIndexer: false }
            or IInstanceReferenceOperation or IParameterReferenceOperation;

    private string? Obstacle(RuleContext context)
    {
        var loop = (ForEachStatementSyntax)Recursion.Children.Syntax;
        var start = Collection.SemanticModel.GetForEachStatementInfo(loop).GetEnumeratorMethod!;
        if (Configurations.Varies(start, loop, context, Reliance.Headers))
        {
            return $"the enumerator of {Collection.Quote()} may differ in another configuration";
        }

        return IsPlainStruct || IsCollection(Collection.Type!)
            ? null
            : $"if disposing of {Collection.Quote()} throws, the levels above are not disposed of";
    }

    /// <summary>Each level had its own copy of the parameters, and all will share one.</summary>
    private bool KeepsItsVariables()
    {
        var body = Body.Of(Recursion.Relay);
        return !body.HasGoto
            && Recursion.Method.Parameters.All(body.IsNeverReassigned)
            && body.IsNeverReassigned(Recursion.Child);
    }

    /// <summary>Whether a copy of the code means the same with the child in the node's place.</summary>
    private bool CanRunForChild(IOperation code) =>
        !code.Syntax.DescendantNodes().OfType<SingleVariableDesignationSyntax>().Any()
        && !Shadows(code.Syntax)
        && code.HasOnly(part => part switch
        {
            IVariableDeclaratorOperation or ILocalFunctionOperation => false,
            { Kind: OperationKind.YieldBreak } => part.Nearest(OperationKind.Loop)?.IsWithin(code) != true,
            _ when part.Nearest(OperationKind.NameOf) is not null => true,
            _ when Recursion.IsNode(part) => CanBeRenamed(part),
            _ when Recursion.IsDepth(part) => CanBeRenamed(part) && !IsInLambda(part, code),
            _ => !HidesUseOfNode(part),
        });

    /// <summary>Whether the code has a name that the loop over the children declares as well.</summary>
    private bool Shadows(SyntaxNode code)
    {
        var declared = Recursion.Children.Body.DescendantsAndSelf()
            .Where(part => !part.IsWithin(Recursion.Relay))
            .Select(part => part.Variable() as ILocalSymbol ?? (part as IVariableDeclaratorOperation)?.Symbol)
            .Append(Recursion.Child)
            .Select(local => local?.Name)
            .ToList();
        return code.DescendantTokens().Any(token => declared.Contains(token.ValueText));
    }

    /// <summary>A primary constructor's parameter is state of <c>this</c> that has no name from outside.</summary>
    private bool HidesUseOfNode(IOperation part) =>
        Recursion.Node is null && part.Variable() is { } variable && Places.IsState(variable);

    /// <summary>The stack keeps only a node's enumerator, and a jump cannot leave just one level.</summary>
    private bool NeedsNoParent()
    {
        var body = Recursion.Children.Body;
        return body.HasOnly(part => part.IsWithin(Recursion.Relay) || part switch
        {
            IBranchOperation jump => !jump.Target.IsSameAs(Recursion.Children.ExitLabel),
            { Kind: OperationKind.YieldBreak } or ILocalFunctionOperation or IUsingDeclarationOperation => false,
            _ when Recursion.IsDepth(part) => CanBeRenamed(part) && !IsInLambda(part, body),
            _ => !Recursion.IsNode(part) && !HidesUseOfNode(part),
        });
    }

    private bool MayMissNullChild()
    {
        var call = (IInvocationOperation)Recursion.Relay.Collection.WithoutImplicitConversions();
        if (Recursion.Node is not null || Nullness.IsNotNull(call.Instance!))
        {
            return false;
        }

        // Using one of the child's members throws as the call did, if that comes first.
        var first = NodeCode.First();
        while (first.ChildOperations.FirstOrDefault() is { } part && part.RunsWithParent())
        {
            first = part;
        }

        return !Recursion.IsNode(first)
            || first.Parent is not (IFieldReferenceOperation or IPropertyReferenceOperation { Arguments.IsEmpty: true })
            || Places.IsStoredTo(first.Parent)
            || first.Parent.Callee().IsExtension();
    }
}
