namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>What a scratch collection starts with, as the calls that put it into a cleared one.</summary>
/// <param name="Values">The argument of each call of <paramref name="Method"/>.</param>
internal sealed record FirstContents(string Method, IReadOnlyList<SyntaxNode> Values)
{
    public static readonly FirstContents None = new("Add", []);

    /// <summary>Whether the one value is the constructor's argument, and not an item of the initialiser.</summary>
    public bool IsArgument => Method != "Add";

    /// <summary>Null unless making the empty collection early can neither fail nor show.</summary>
    public static FirstContents? Of(NewCollection collection)
    {
        // A constant of the loop's body is out of reach before the loop.
        if (collection.HasFixedArguments)
        {
            bool isMovable = !collection.Arguments.Any(argument => argument.Has(part => part.Variable() is not null));
            return isMovable ? OfItems(collection) : null;
        }

        if (collection is not { Items.Count: 0, Arguments: { Length: 1 } arguments }
            || arguments[0].Syntax is not ArgumentSyntax { Expression: var value })
        {
            return null;
        }

        // A builder has an Append for many types, and takes the one that the value has before its conversion.
        return arguments[0].Parameter?.Name switch
        {
            "collection" when collection.IsList => new("AddRange", [value]),
            "value" when arguments[0].Value is { Kind: not OperationKind.Conversion } text && text.Type.IsString() =>
                new("Append", [value]),
            _ => null,
        };
    }

    private static FirstContents? OfItems(NewCollection collection)
    {
        if (collection.Items.Count == 0)
        {
            return None;
        }

        bool isAdded = collection is { HasPlainItems: true, Type.Name: "List" or "HashSet" };
        bool isTable = collection.Items.Count > 1 && ConstantTables.LevelsOf(collection.Value) is not null;
        return isAdded && !isTable ? new("Add", collection.Items) : null;
    }
}
