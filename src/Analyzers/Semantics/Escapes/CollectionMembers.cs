namespace Headroom.Analyzers.Semantics;

/// <summary>The framework members that are known not to keep the collection that they are given.</summary>
internal static class CollectionMembers
{
    private static readonly HashSet<string> Readers =
    [
        "BinarySearch", "Contains", "ContainsKey", "ContainsValue", "ConvertAll", "CopyTo", "Count", "Exists", "Find",
        "FindAll", "FindIndex", "FindLast", "FindLastIndex", "ForEach", "GetLength", "GetLowerBound", "GetRange",
        "GetUpperBound", "GetValue", "IndexOf", "IsEmpty", "IsProperSubsetOf", "IsProperSupersetOf", "IsSubsetOf",
        "IsSupersetOf", "LastIndexOf", "Length", "LongLength", "Overlaps", "Peek", "Rank", "SetEquals", "ToArray",
        "ToString", "TrueForAll", "TryGetValue", "TryPeek",
    ];

    private static readonly HashSet<string> Writers =
    [
        "Add", "AddRange", "Append", "AppendFormat", "AppendJoin", "AppendLine", "Clear", "Dequeue", "Enqueue",
        "ExceptWith", "Fill", "Insert", "InsertRange", "IntersectWith", "Pop", "Push", "Remove", "RemoveAll",
        "RemoveAt", "RemoveRange", "RemoveWhere", "Replace", "Reverse", "Sort", "SymmetricExceptWith", "TryAdd",
        "TryDequeue", "TryPop", "UnionWith",
    ];

    private static readonly HashSet<string> Views = ["AsReadOnly", "Keys", "Slice", "Values"];

    /// <summary>The use of a value whose parent is one of its own methods or properties.</summary>
    public static CollectionUse UseAsReceiver(IOperation value)
    {
        var (user, member) = (value.Parent!, value.Parent.Callee()!);
        if (!IsCollection(member.ContainingType))
        {
            return new(value, UseKind.Escape);
        }

        if (member is IPropertySymbol { IsIndexer: true })
        {
            return new(value, CollectionUse.OfElement(user));
        }

        // The methods of a builder return the builder.
        if (Writers.Contains(member.Name) || Places.IsStoredTo(user))
        {
            return new(value, UseKind.Write, user.Type.Is("System.Text.StringBuilder") ? user : null);
        }

        return Views.Contains(member.Name)
            ? new(value, UseKind.Read, user)
            : new(value, Readers.Contains(member.Name) ? UseKind.Read : UseKind.Escape);
    }

    public static CollectionUse UseAsArgument(IArgumentOperation argument)
    {
        var (value, call) = (argument.Value, argument.Parent!);
        if (argument.Parameter?.OriginalDefinition is not { RefKind: RefKind.None } parameter
            || call.Callee() is not IMethodSymbol method)
        {
            return new(value, UseKind.Escape);
        }

        if (parameter.Type.IsSpan())
        {
            return UseAsSpan(argument, method);
        }

        // A parameter of type T or object takes the collection as an item.
        if (!method.IsFramework() || !IsSequence(parameter.Type))
        {
            return new(value, UseKind.Escape);
        }

        return IsLazyOperator(method) || method.Is("System.MemoryExtensions", "AsSpan")
            ? new(value, UseKind.Read, call)
            : new(value, OfSequenceArgument(method, parameter));
    }

    /// <summary>Whether a lambda is called only while the expression that holds it runs.</summary>
    public static bool IsCalledAtOnce(IOperation function)
    {
        if (function.Parent is not IDelegateCreationOperation { Parent: IArgumentOperation argument })
        {
            return false;
        }

        var call = argument.Parent!;
        while (call is IInvocationOperation query && IsLazyOperator(query.TargetMethod))
        {
            if (CollectionUse.Of(CodeMotion.Outermost(query)) is not { Kind: UseKind.Read } use)
            {
                return false;
            }

            if (use.View is null)
            {
                return true;
            }

            call = use.View;
        }

        // `list.Add(() => x)` keeps its lambda.
        return call is IInvocationOperation { TargetMethod.ContainingType: var type }
            && (type.Is("System.Linq.Enumerable") || KnownApis.IsSelfContained(type))
            && argument.Parameter?.OriginalDefinition.Type.TypeKind == TypeKind.Delegate;
    }

    private static CollectionUse UseAsSpan(IArgumentOperation argument, IMethodSymbol method)
    {
        if (!SpanArguments.StaysWithCall(argument))
        {
            return new(argument.Value, UseKind.Escape);
        }

        // Other code can write even through a read-only span.
        bool onlyReads = method.IsFramework() && argument.Parameter!.Type.Is("System.ReadOnlySpan`1");
        return new(argument.Value, onlyReads ? UseKind.Read : UseKind.Write);
    }

    private static UseKind OfSequenceArgument(IMethodSymbol method, IParameterSymbol parameter)
    {
        var type = method.ContainingType;
        if (type.Is("System.Array"))
        {
            bool isSource = parameter.Ordinal == 0 && method.IsStatic;
            return method.Name switch
            {
                "Copy" or "CopyTo" => isSource ? UseKind.Read : UseKind.Write,
                _ when Readers.Contains(method.Name) => UseKind.Read,
                _ => Writers.Contains(method.Name) ? UseKind.Write : UseKind.Escape,
            };
        }

        bool copies = type.IsString() || type.Is("System.Linq.Enumerable") || KnownApis.IsSelfContained(type);
        if (copies || method.Is("System.Collections.Generic.CollectionExtensions", "GetValueOrDefault"))
        {
            return method.Name == "CopyTo" ? UseKind.Write : UseKind.Read;
        }

        return UseKind.Escape;
    }

    private static bool IsLazyOperator(IMethodSymbol method) =>
        method.ContainingType.Is("System.Linq.Enumerable")
        && method.OriginalDefinition.ReturnType.Name is "IEnumerable" or "IOrderedEnumerable";

    private static bool IsSequence(ITypeSymbol type) =>
        type is IArrayTypeSymbol
        || type.SpecialType == SpecialType.System_Collections_IEnumerable
        || type.AllInterfaces.Any(other => other.SpecialType == SpecialType.System_Collections_IEnumerable)
        || type.Is("System.Text.StringBuilder");

    private static bool IsCollection(INamedTypeSymbol type) =>
        KnownApis.IsSelfContained(type)
        || type.IsSpan()
        || type.SpecialType == SpecialType.System_Array
        || (type.IsFramework() && IsSequence(type) && type.ContainingNamespace.Name is "Generic" or "ObjectModel");
}
