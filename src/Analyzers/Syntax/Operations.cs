using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Syntax;

/// <summary>Small views of the operation tree that most matchers need.</summary>
internal static class Operations
{
    /// <summary>Called by every recursive function over user code. The site is skipped if it throws.</summary>
    public static void GuardStack() => RuntimeHelpers.EnsureSufficientExecutionStack();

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
    public static IOperation? Nearest(this IOperation operation, OperationKind kind) =>
        operation.Nearest(outer => outer.Kind == kind);

    /// <summary>The innermost operation that holds a name, or null if the name is not in code that runs.</summary>
    public static IOperation? OperationAround(this SimpleNameSyntax name, SemanticModel model) =>
        name.AncestorsAndSelf()
            .TakeWhile(node => node is not MemberDeclarationSyntax)
            .Select(node => model.GetOperation(node))
            .FirstOrDefault(outer => outer is not null);

    public static bool IsWithin(this IOperation operation, IOperation? container) =>
        operation == container || operation.Nearest(outer => outer == container) is not null;

    public static bool IsFunction(this IOperation operation) =>
        operation.Kind is OperationKind.AnonymousFunction or OperationKind.LocalFunction;

    /// <summary>The lambda, local function, method or field whose code this is.</summary>
    public static ISymbol? Owner(this IOperation code) => (code.Nearest(IsFunction) ?? code.Root()) switch
    {
        IAnonymousFunctionOperation lambda => lambda.Symbol,
        ILocalFunctionOperation function => function.Symbol,
        IMethodBodyOperation body => body.SemanticModel?.GetDeclaredSymbol(body.Syntax),
        _ => code.SemanticModel?.GetEnclosingSymbol(code.Syntax.SpanStart),
    };

    /// <summary>Whether this can run more than once in one call of its own function.</summary>
    public static bool IsInLoop(this IOperation operation) =>
        operation.Nearest(outer => outer is ILoopOperation || outer.IsFunction()) is ILoopOperation;

    public static bool IsInExpressionTree(this IOperation operation) =>
        operation.Ancestors().OfType<IAnonymousFunctionOperation>().Any(lambda =>
            (lambda.Parent?.Type ?? lambda.Parent?.Parent?.Type)?.IsInNamespace("System.Linq.Expressions") == true);

    /// <summary>Strips the implicit conversions that run no user code. They may widen or box.</summary>
    public static IOperation WithoutImplicitConversions(this IOperation operation)
    {
        while (operation is IConversionOperation { IsImplicit: true, OperatorMethod: null } conversion)
        {
            operation = conversion.Operand;
        }

        return operation;
    }

    /// <summary>The local or parameter that this is, or null.</summary>
    public static ISymbol? Variable(this IOperation? operation) => operation?.Kind switch
    {
        OperationKind.LocalReference => ((ILocalReferenceOperation)operation).Local,
        OperationKind.ParameterReference => ((IParameterReferenceOperation)operation).Parameter,
        _ => null,
    };

    /// <summary>The value of an integer or character constant that fits a <c>long</c>.</summary>
    public static long? IntegerConstant(this IOperation? operation) => operation?.ConstantValue.Value switch
    {
        (int or long or short or sbyte or byte or ushort or uint or char) and var value => Convert.ToInt64(value, null),
        ulong value when value <= long.MaxValue => (long)value,
        _ => null,
    };

    public static bool IsNullConstant(this IOperation operation) =>
        operation.WithoutImplicitConversions().ConstantValue is { HasValue: true, Value: null };

    /// <summary>The statements of a block, or the one statement that stands in place of a block.</summary>
    public static ImmutableArray<IOperation> Statements(this IOperation? statement) => statement switch
    {
        null => ImmutableArray<IOperation>.Empty,
        IBlockOperation block => block.Operations,
        _ => ImmutableArray.Create(statement),
    };

    /// <summary>The variables that a declaration statement declares. Any other statement stands for itself.</summary>
    public static IOperation[] Declarators(this IOperation statement) =>
        statement is IVariableDeclarationGroupOperation group
            ? [.. group.Declarations.SelectMany(declaration => declaration.Declarators)]
            : [statement];

    /// <summary>The argument for a parameter, wherever it stands. An extension method's receiver is number 0.</summary>
    public static IOperation? For(this ImmutableArray<IArgumentOperation> arguments, int parameter) =>
        arguments.FirstOrDefault(argument => argument.Parameter?.Ordinal == parameter)?.Value;

    /// <summary>The code in single quotes, on one line and cut short, for a message.</summary>
    public static string Quote(this IOperation operation) => operation.Syntax.Quote();

    /// <inheritdoc cref="Quote(IOperation)"/>
    public static string Quote(this SyntaxNode node)
    {
        const int Longest = 40;
        var start = new TextSpan(node.SpanStart, Math.Min(node.Span.Length, 4 * Longest));
        string text = Regex.Replace(node.SyntaxTree.GetText().ToString(start), @"\s+", " ").Trim();
        return text.Length <= Longest && start == node.Span
            ? $"'{text}'"
            : $"'{text.Substring(0, Math.Min(text.Length, Longest - 3))}...'";
    }
}
