namespace Headroom.Analyzers.Semantics;

/// <summary>The arguments in which the compiler tells a callee where its call stands.</summary>
internal static class CallerInfo
{
    private const string Namespace = "System.Runtime.CompilerServices";

    /// <summary>A line can be the identity of a call, and a fix may join, split or copy a member's lines.</summary>
    public static bool IsLineNumber(IOperation operation) =>
        IsFilledIn(operation, $"{Namespace}.CallerLineNumberAttribute");

    /// <summary>Whether it differs in a copy of the method, which has another name and may be in another file.</summary>
    public static bool NamesItsPlace(IOperation operation) =>
        IsLineNumber(operation)
        || IsFilledIn(operation, $"{Namespace}.CallerMemberNameAttribute")
        || IsFilledIn(operation, $"{Namespace}.CallerFilePathAttribute");

    private static bool IsFilledIn(IOperation operation, string attribute) =>
        operation is IArgumentOperation { ArgumentKind: ArgumentKind.DefaultValue, Parameter: { } parameter }
        && parameter.HasAttribute(attribute);
}
