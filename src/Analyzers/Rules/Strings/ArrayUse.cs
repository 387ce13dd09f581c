namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A use of an array that a span can serve too, without the span getting away.</summary>
/// <param name="Slice">
/// Null if the use stays as it is written. Otherwise the code, starting with the array, that becomes a slice of the span.
/// </param>
/// <param name="Bounds">The start, or start and length, of that slice.</param>
internal sealed record ArrayUse(TextSpan? Slice, SyntaxNode Array, IReadOnlyList<ArgumentSyntax> Bounds)
{
    /// <param name="mayWrite">False if the span will be read-only.</param>
    public static ArrayUse? Of(IOperation array, bool mayWrite, RuleContext context)
    {
        var unchanged = new ArrayUse(null, array.Syntax, []);
        return array.Parent switch
        {
            _ when array.Syntax.Parent is PostfixUnaryExpressionSyntax => null,
            IArrayElementReferenceOperation element =>
                HasPlainIndex(element) && !Places.IsAddressTaken(element) && (mayWrite || !Places.MayBeWritten(element)) ? unchanged : null,
            IPropertyReferenceOperation { Property.Name: "Length" } => unchanged,
            IConversionOperation { IsImplicit: true, Parent: IForEachLoopOperation } or IForEachLoopOperation => array.IsInStateMachine() ? null : unchanged,
            IConversionOperation { Parent: IArgumentOperation argument } conversion when conversion == SpanPlaces.Conversion(array) =>
                (mayWrite || conversion.Type!.Name == "ReadOnlySpan") && array.Syntax.Parent is ArgumentSyntax && StaysWithCall(argument) ? unchanged : null,
            IArgumentOperation { Parent: IInvocationOperation call } when call.TargetMethod.Is("System.MemoryExtensions", "AsSpan") => mayWrite ? OfAsSpan(call) : null,
            IArgumentOperation { Parent: { } call, Syntax: ArgumentSyntax { Parent: ArgumentListSyntax list } } argument
                when list.Arguments.All(other => other.NameColon is null) && argument.Parameter is { Ordinal: 0, ContainingSymbol: IMethodSymbol method }
                    && !Directives.AreInside(list) && context.Supports(Capability.TextSpans, list) => OfTwin(call, method, list.Arguments, unchanged),
            _ => null,
        };
    }

    /// <summary>Whether a span or a string takes the same index. They have no <c>long</c> or <c>uint</c> indexer, and a range would not copy.</summary>
    public static bool HasPlainIndex(IArrayElementReferenceOperation element) =>
        element.Indices[0].Type is { } index && (index.SpecialType == SpecialType.System_Int32 || index.Is("System.Index"));

    /// <summary>The framework's methods that do the same for a span as for an array, or for an array with bounds.</summary>
    private static ArrayUse? OfTwin(IOperation call, IMethodSymbol method, SeparatedSyntaxList<ArgumentSyntax> arguments, ArrayUse whole)
    {
        int bounds = !method.IsFramework() ? -1 : (method.ContainingType.Name, method.Name, arguments.Count) switch
        {
            ("String", ".ctor", 1 or 3) or ("Convert", "ToHexString" or "ToBase64String", 1 or 3) => arguments.Count - 1,
            ("StringBuilder", "Append", 1) or ("Guid", ".ctor", 1) or (_, "HashData", 1) when method.Parameters[0].Type is IArrayTypeSymbol => 0,
            ("Encoding", "GetString", 1 or 3) when IsBuiltInEncoding(((IInvocationOperation)call).Instance) => arguments.Count - 1,
            ("BitConverter", not "ToString", 2) when method.Name.StartsWith("To", StringComparison.Ordinal) => 1,
            _ => -1,
        };
        return bounds < 0 || call.Syntax is ImplicitObjectCreationExpressionSyntax || !SpanPlaces.AllowValue(call) ? null
            : bounds == 0 ? whole
            : new(TextSpan.FromBounds(arguments[0].SpanStart, arguments[bounds].Span.End), whole.Array, [.. arguments.Skip(1)]);
    }

    private static bool IsBuiltInEncoding(IOperation? encoding) => encoding is IPropertyReferenceOperation { Instance: null, Property.ContainingType: var type } && type.Is("System.Text.Encoding");

    private static ArrayUse? OfAsSpan(IInvocationOperation call)
    {
        var span = SpanPlaces.Conversion(call) ?? (IOperation)call;
        bool stays = span.Parent switch
        {
            IArgumentOperation argument => StaysWithCall(argument, isSpanAlready: true),
            IInvocationOperation user => user.Type?.IsRefLikeType != true && user.TargetMethod.RefKind == RefKind.None,
            _ => false,
        };
        return stays && SpanPlaces.PlainCall(call) is var (syntax, member) && member.Expression == call.Arguments[0].Value.Syntax
            && call.TargetMethod.Parameters.Skip(1).All(parameter => parameter.Type.SpecialType == SpecialType.System_Int32)
                ? new(syntax.Span, member.Expression, syntax.ArgumentList.Arguments)
                : null;
    }

    /// <summary>Whether the callee has no way to keep a span, and is still the one that is called.</summary>
    private static bool StaysWithCall(IArgumentOperation argument, bool isSpanAlready = false)
    {
        if (argument is not { Parameter: { ContainingSymbol: IMethodSymbol method, RefKind: RefKind.None }, Parent: IInvocationOperation or IObjectCreationOperation }
            || argument.Parent.Type?.IsRefLikeType == true || method.RefKind != RefKind.None || (!method.IsStatic && method.ContainingType.IsRefLikeType && !method.IsReadOnly && !method.ContainingType.IsReadOnly)
            || method.Parameters.Any(parameter => parameter.RefKind != RefKind.None && parameter.Type.IsRefLikeType))
        {
            return false;
        }

        // A span may prefer another overload than an array does. The framework's overloads agree with each other.
        var call = argument.Parent.Syntax;
        return isSpanAlready || HasNoForeignRival(method, argument.Parent) || argument.SemanticModel!.GetMemberGroup((call as InvocationExpressionSyntax)?.Expression ?? call).OfType<IMethodSymbol>().All(other =>
            other.IsFramework() || (other.ReducedFrom ?? other).OriginalDefinition.IsSameAs(method.OriginalDefinition) || !other.Parameters.Any(parameter => parameter.Type.IsSpan()));
    }

    /// <summary>A method of the framework that is called on one of its types hides all extensions, so they need not be looked up.</summary>
    private static bool HasNoForeignRival(IMethodSymbol method, IOperation call) =>
        method.IsFramework() && !method.IsExtensionMethod && (call is IObjectCreationOperation || (call as IInvocationOperation)?.Instance?.Type?.IsFramework() == true);
}
