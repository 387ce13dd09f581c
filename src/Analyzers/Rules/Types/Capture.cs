namespace Headroom.Analyzers.Rules.Types;

/// <summary>A variable that lambdas take from the code around them, or <c>this</c>, and where they use it.</summary>
/// <param name="Variable">Null for <c>this</c>.</param>
internal sealed record Capture(ISymbol? Variable, List<IOperation> Uses)
{
    public ITypeSymbol Type => Uses[0].Type!;

    /// <summary>What the lambdas capture, or null if some of it could not be handed to them as a value.</summary>
    public static List<Capture>? Of(IEnumerable<IAnonymousFunctionOperation> functions)
    {
        var captures = new List<Capture>();
        foreach (var function in functions)
        {
            bool IsOuter(ISymbol symbol) => !symbol.Locations.Any(place => place.SourceTree == function.Syntax.SyntaxTree && function.Syntax.Span.Contains(place.SourceSpan));
            foreach (var step in function.Descendants().Where(step => !step.ConstantValue.HasValue))
            {
                if (((step as IInvocationOperation)?.TargetMethod ?? (step as IMethodReferenceOperation)?.Method) is { MethodKind: MethodKind.LocalFunction, IsStatic: false } local && IsOuter(local))
                {
                    return null;
                }

                var variable = step.Variable();
                if ((variable is null ? !IsThis(step) : !IsOuter(variable)) || step.Nearest(OperationKind.NameOf) is not null)
                {
                    continue;
                }

                // The range variables of a query are parts of one variable that has no name in the source.
                bool isNamed = step.Syntax is SimpleNameSyntax name ? variable is null || variable.Name == name.Identifier.ValueText : step.Syntax is ThisExpressionSyntax;
                if (!isNamed || step.Type?.TypeKind is null or TypeKind.Dynamic or TypeKind.Pointer or TypeKind.FunctionPointer)
                {
                    return null;
                }

                if (captures.Find(known => known.Variable.IsSameAs(variable)) is not { } capture)
                {
                    captures.Add(capture = new(variable, []));
                }

                capture.Uses.Add(step);
            }
        }

        return captures;
    }

    /// <summary>Whether a copy that is taken at the call has the value that the lambda would have seen.</summary>
    /// <param name="finished">The lambdas that have run, if at all, by the time the call returns.</param>
    public bool CanBeCopied(IEnumerable<IOperation> finished)
    {
        if (Variable is null)
        {
            return true;
        }

        var body = Body.Of(Uses[0]);
        static bool IsDeclaration(IOperation write) => write.Ancestors().SkipWhile(outer => outer is ITupleOperation).First() is IDeclarationExpressionOperation;
        return !Places.IsMutableState(Variable) && !body.IsExposed(Variable) && !body.IsInDisabledCode(Variable)
            && (body.Writes(Variable).All(IsDeclaration) || Uses.TrueForAll(use => finished.Contains(use.Ancestors().First(outer => outer.IsFunction()))));
    }

    /// <summary>A call of a local function has a receiver in the tree, though it uses none.</summary>
    private static bool IsThis(IOperation step) =>
        step is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance }
        && step.Parent is not (IInvocationOperation { TargetMethod.MethodKind: MethodKind.LocalFunction } or IMethodReferenceOperation { Method.MethodKind: MethodKind.LocalFunction });
}
