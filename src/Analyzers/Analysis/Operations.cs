using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Small views of the operation tree that most matchers need.</summary>
internal static class Operations
{
    /// <summary>
    /// <c>AggressiveOptimization</c>, for the few methods that run for every operation. A compiler process is so busy loading code
    /// that it would leave them unoptimised for a whole build.
    /// </summary>
    public const MethodImplOptions Hot = (MethodImplOptions)512;

    /// <summary>Called by every recursive function over user code. The analyzer bases catch what it throws and skip the site.</summary>
    public static void GuardStack() => RuntimeHelpers.EnsureSufficientExecutionStack();

    [MethodImpl(Hot)]
    public static IOperation Root(this IOperation operation)
    {
        while (operation.Parent is { } parent)
        {
            operation = parent;
        }

        return operation;
    }

    public static IEnumerable<IOperation> Ancestors(this IOperation operation)
    {
        for (var parent = operation.Parent; parent is not null; parent = parent.Parent)
        {
            yield return parent;
        }
    }

    /// <summary>Adds an operation and all around it to a set that is filled in no other way.</summary>
    public static void AddWithAncestors(this HashSet<IOperation> holders, IOperation? operation)
    {
        while (operation is not null && holders.Add(operation))
        {
            operation = operation.Parent;
        }
    }

    /// <summary>The first of the <see cref="Ancestors"/> that is of this kind, or null.</summary>
    [MethodImpl(Hot)]
    public static IOperation? Nearest(this IOperation operation, OperationKind kind)
    {
        var outer = operation.Parent;
        while (outer is not null && outer.Kind != kind)
        {
            outer = outer.Parent;
        }

        return outer;
    }

    [MethodImpl(Hot)]
    public static bool IsWithin(this IOperation operation, IOperation? container)
    {
        var outer = operation;
        while (outer is not null && outer != container)
        {
            outer = outer.Parent;
        }

        return outer is not null;
    }

    public static bool IsFunction(this IOperation operation) => operation.Kind is OperationKind.AnonymousFunction or OperationKind.LocalFunction;

    /// <summary>The lambda, local function, method or field whose code this is.</summary>
    public static ISymbol? Owner(this IOperation operation)
    {
        // The code around it mostly knows, while asking by position builds a binder.
        for (var outer = operation.Parent; outer is not null; outer = outer.Parent)
        {
            switch (outer.Kind)
            {
                case OperationKind.Block when ((IBlockOperation)outer).Locals is { IsEmpty: false } locals: return locals[0].ContainingSymbol;
                case OperationKind.AnonymousFunction: return ((IAnonymousFunctionOperation)outer).Symbol;
                case OperationKind.LocalFunction: return ((ILocalFunctionOperation)outer).Symbol;
                case OperationKind.FieldInitializer when ((IFieldInitializerOperation)outer).InitializedFields is { Length: 1 } fields: return fields[0];
                case OperationKind.MethodBody: return Memo.Of(outer).Method;
            }
        }

        return operation.SemanticModel?.GetEnclosingSymbol(operation.Syntax.SpanStart);
    }

    /// <summary>Whether this can run more than once in one call of its own function.</summary>
    public static bool IsInLoop(this IOperation operation)
    {
        var outer = operation.Parent;
        while (outer is { Kind: not OperationKind.Loop } && !outer.IsFunction())
        {
            outer = outer.Parent;
        }

        return outer?.Kind == OperationKind.Loop;
    }

    public static bool IsInExpressionTree(this IOperation operation)
    {
        for (var lambda = operation.Nearest(OperationKind.AnonymousFunction); lambda is not null; lambda = lambda.Nearest(OperationKind.AnonymousFunction))
        {
            if ((lambda.Parent?.Type ?? lambda.Parent?.Parent?.Type)?.IsInNamespace("System.Linq.Expressions") == true)
            {
                return true;
            }
        }

        return false;
    }

    /// <summary>Strips the conversions that the source does not spell out and that run no user code. They may widen or box.</summary>
    public static IOperation WithoutImplicitConversions(this IOperation operation)
    {
        while (operation is IConversionOperation { IsImplicit: true, OperatorMethod: null } conversion)
        {
            operation = conversion.Operand;
        }

        return operation;
    }

    /// <summary>The local or parameter that this is, or null.</summary>
    [MethodImpl(Hot)]
    public static ISymbol? Variable(this IOperation? operation) => operation?.Kind switch
    {
        OperationKind.LocalReference => ((ILocalReferenceOperation)operation).Local,
        OperationKind.ParameterReference => ((IParameterReferenceOperation)operation).Parameter,
        _ => null,
    };

    /// <summary>The value of an integer or character constant that fits a <c>long</c>.</summary>
    [MethodImpl(Hot)]
    public static long? IntegerConstant(this IOperation? operation) => operation is { ConstantValue: { HasValue: true } constant }
        ? constant.Value switch
        {
            int or long or short or sbyte or byte or ushort or uint or char => Convert.ToInt64(constant.Value, null),
            ulong value when value <= long.MaxValue => (long)value,
            _ => null,
        }
        : null;

    public static bool IsNullConstant(this IOperation operation) => operation.WithoutImplicitConversions().ConstantValue is { HasValue: true, Value: null };

    /// <summary>The statements of a block, or the one statement that stands in place of a block.</summary>
    public static ImmutableArray<IOperation> Statements(this IOperation? statement) => statement switch
    {
        null => ImmutableArray<IOperation>.Empty,
        IBlockOperation block => block.Operations,
        _ => ImmutableArray.Create(statement),
    };

    /// <summary>The variables that a declaration statement declares. Any other statement stands for itself.</summary>
    public static IOperation[] Declarators(this IOperation statement) =>
        statement is not IVariableDeclarationGroupOperation { Declarations: var declarations } ? [statement]
        : declarations.Length == 1 ? [.. declarations[0].Declarators]
        : [.. declarations.SelectMany(declaration => declaration.Declarators)];

    /// <summary>The argument for a parameter, wherever the source names it. For an extension method, 0 is the receiver.</summary>
    public static IOperation? For(this ImmutableArray<IArgumentOperation> arguments, int parameter)
    {
        foreach (var argument in arguments)
        {
            if (argument.Parameter?.Ordinal == parameter)
            {
                return argument.Value;
            }
        }

        return null;
    }

    /// <summary>The code in single quotes, on one line and cut short, for a message.</summary>
    public static string Quote(this IOperation operation) => operation.Syntax.Quote();

    /// <inheritdoc cref="Quote(IOperation)"/>
    public static string Quote(this SyntaxNode node)
    {
        const int Longest = 40;
        string start = node.SyntaxTree.GetText().ToString(new TextSpan(node.SpanStart, Math.Min(node.Span.Length, 4 * Longest)));
        string text = string.Join(" ", start.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries));
        return text.Length <= Longest && start.Length == node.Span.Length ? $"'{text}'" : $"'{text.Substring(0, Math.Min(text.Length, Longest - 3))}...'";
    }
}
