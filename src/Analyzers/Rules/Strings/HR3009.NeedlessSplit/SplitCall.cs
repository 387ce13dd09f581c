namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A call of <c>string.Split</c> that sets no limit on the number of pieces.</summary>
internal sealed record SplitCall(IInvocationOperation Operation, PlainCall Code, StringSplitOptions Options)
{
    /// <summary>The option that .NET 5 added.</summary>
    public const StringSplitOptions TrimEntries = (StringSplitOptions)2;

    public IOperation Text => Operation.Instance!;

    /// <summary>The separators, or null if they are in an array from elsewhere.</summary>
    public IReadOnlyList<IOperation>? Separators =>
        Operation.Arguments[0] is var first && first.Parameter!.Type.IsSimple() ? [first.Value] : first.Items();

    /// <summary>The one separator, if it is a character that never changes or a constant that is not empty.</summary>
    public IOperation? Separator => Separators is { Count: 1 } all && IsFixed(all[0]) ? all[0] : null;

    public static SplitCall? Of(IInvocationOperation call)
    {
        if (!call.TargetMethod.ContainingType.IsString() || PlainCall.Of(call) is not { } code)
        {
            return null;
        }

        var options = call.Arguments.For(1);
        if (options is null)
        {
            return new(call, code, StringSplitOptions.None);
        }

        return options is { Type.TypeKind: TypeKind.Enum, ConstantValue.Value: int flags and >= 0 and <= 3 }
            ? new(call, code, (StringSplitOptions)flags)
            : null;
    }

    private static bool IsFixed(IOperation separator) => separator switch
    {
        IConversionOperation { IsImplicit: true } => false,
        { ConstantValue.Value: char or string { Length: > 0 } } => true,
        { Type.SpecialType: SpecialType.System_Char } =>
            separator.Variable() is { } variable && Body.Of(separator).IsNeverReassigned(variable),
        _ => false,
    };
}
