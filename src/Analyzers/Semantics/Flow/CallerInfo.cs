namespace Headroom.Analyzers.Semantics;

/// <summary>The arguments in which the compiler tells a callee where its call stands.</summary>
internal static class CallerInfo
{
    private const string Namespace = "System.Runtime.CompilerServices";

    /// <summary>A line can be the identity of a call, and a fix may join, split or copy a member's lines.</summary>
    /// <remarks>No fix joins lines across an <c>#if</c>, and a build that hides the call must decide alike.</remarks>
    public static bool MayShowLinesAround(IOperation site) =>
        Body.Of(site).LineNumbers.Exists(line => BranchesAround(line).TrueForAll(BranchesAround(site).Contains));

    public static bool IsLineNumber(IOperation operation) =>
        IsFilledIn(operation, $"{Namespace}.CallerLineNumberAttribute");

    /// <summary>Whether it differs in a copy of its method, which has another name and perhaps another file.</summary>
    public static bool NamesItsPlace(IOperation operation) =>
        IsLineNumber(operation)
        || IsFilledIn(operation, $"{Namespace}.CallerMemberNameAttribute")
        || IsFilledIn(operation, $"{Namespace}.CallerFilePathAttribute");

    private static List<Branch> BranchesAround(IOperation code) =>
        Branch.Around(code.Syntax.SyntaxTree, code.Syntax.SpanStart);

    private static bool IsFilledIn(IOperation operation, string attribute) =>
        operation is IArgumentOperation { ArgumentKind: ArgumentKind.DefaultValue, Parameter: { } parameter }
        && parameter.HasAttribute(attribute);
}
