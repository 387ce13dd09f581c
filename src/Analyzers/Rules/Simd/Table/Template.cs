namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// An expression that a fix writes. <c>_0</c>, <c>_1</c> and <c>_2</c> stand for operands, and the framework's types go
/// by their simple names.
/// </summary>
internal sealed class Template(string text)
{
    /// <summary>Where the vector types and their extension methods are declared.</summary>
    public const string VectorNamespace = "System.Runtime.Intrinsics";

    private static readonly Dictionary<string, string> NamespaceOfType = new()
    {
        ["Vector64"] = VectorNamespace,
        ["Vector128"] = VectorNamespace,
        ["Vector256"] = VectorNamespace,
        ["Vector512"] = VectorNamespace,
        ["BitOperations"] = "System.Numerics",
        ["BitConverter"] = "System",
        ["Math"] = "System",
    };

    private readonly ExpressionSyntax _syntax = SyntaxFactory.ParseExpression(text);

    /// <summary>Each use of an operand, from left to right, which is also the order of evaluation.</summary>
    public IEnumerable<(SimpleNameSyntax Name, int Operand)> Holes =>
        from name in Find<SimpleNameSyntax>()
        let spelling = name.Identifier.Text
        where spelling is "_0" or "_1" or "_2"
        select (name, spelling[1] - '0');

    /// <summary>Each mention of a framework type, from left to right.</summary>
    public IEnumerable<(SyntaxToken Name, string MetadataName)> Types =>
        from name in Find<SimpleNameSyntax>()
        where IsTypeName(name)
        let spelling = name.Identifier.Text
        select (name.Identifier, $"{NamespaceOfType[spelling]}.{spelling}{(name.Arity > 0 ? "`1" : "")}");

    /// <summary>The methods that it calls on a vector, all of which are extension methods.</summary>
    public IEnumerable<string> ExtensionCalls =>
        from access in Find<MemberAccessExpressionSyntax>()
        where access.Parent is InvocationExpressionSyntax
        where access.Expression is not PredefinedTypeSyntax && !IsTypeName(access.Expression)
        select access.Name.Identifier.Text;

    /// <summary>Whether it holds a <c>?:</c>, and so may skip an operand.</summary>
    public bool HasBranch => Find<ConditionalExpressionSyntax>().Any();

    private static bool IsTypeName(ExpressionSyntax expression) =>
        expression is SimpleNameSyntax name
        && name.WithQualifier() == name
        && NamespaceOfType.ContainsKey(name.Identifier.Text);

    private IEnumerable<T> Find<T>() => _syntax.DescendantNodesAndSelf().OfType<T>();
}
