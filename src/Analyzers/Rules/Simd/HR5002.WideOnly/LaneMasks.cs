namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Narrows the uses of an integer that has one bit for each lane, such as the result of <c>MoveMask</c>.
/// </summary>
internal sealed class LaneMasks(WidePart part)
{
    /// <summary>False unless each use works for any number of lanes.</summary>
    public bool TryNarrowUses(IInvocationOperation mask) =>
        TryNarrowUse(mask, lanes: part.Kernel.Width / (Lane.Of(mask.Arguments[0].Value.Type)?.Bits ?? 8));

    private static bool IsArgumentOf(IOperation? user, params string[] methods) =>
        user is IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var method } }
        && method.IsFramework()
        && methods.Contains(method.Name);

    private static bool HasAllBits(IOperation constant, int lanes) => lanes switch
    {
        64 => constant.ConstantValue.Value is ulong.MaxValue,
        32 => constant.IntegerConstant() is -1 or uint.MaxValue,
        _ => constant.IntegerConstant() == (1L << lanes) - 1,
    };

    /// <summary>Whether this is either mention of the mask in <c>mask &amp;= mask - 1</c>.</summary>
    private static bool ClearsLowestBit(IOperation use)
    {
        var update = SelfUpdate.Read(use.Parent) ?? SelfUpdate.Read(use.Parent?.Parent);
        if (update is not { Kind: BinaryOperatorKind.And, Operand: IBinaryOperation less })
        {
            return false;
        }

        return less.OperatorKind == BinaryOperatorKind.Subtract
            && less.RightOperand.IntegerConstant() == 1
            && new[] { update.Target, less.LeftOperand }.All(other => Expressions.AreSame(other, use));
    }

    private bool TryNarrowUse(IOperation mask, int lanes)
    {
        Operations.GuardStack();
        return mask.Parent switch
        {
            IConversionOperation conversion => Lane.Of(conversion.Type)?.Bits >= 32 && TryNarrowUse(conversion, lanes),
            IVariableInitializerOperation { Parent: IVariableDeclaratorOperation local } =>
                Body.Of(mask).References(local.Symbol).All(use => ClearsLowestBit(use) || TryNarrowUse(use, lanes)),
            IUnaryOperation { OperatorKind: UnaryOperatorKind.BitwiseNegation } inverse =>
                IsArgumentOf(inverse.Nearest(outer => outer is not IConversionOperation), "TrailingZeroCount"),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test =>
                TryNarrowComparand(test.LeftOperand == mask ? test.RightOperand : test.LeftOperand, lanes),
            var user => IsArgumentOf(user, "TrailingZeroCount", "PopCount", "Log2"),
        };
    }

    /// <summary>A mask may be compared with no lane, and with all lanes.</summary>
    private bool TryNarrowComparand(IOperation value, int lanes)
    {
        if (!HasAllBits(value, lanes))
        {
            return value.IntegerConstant() == 0;
        }

        part.Replace(new ExpressionReplacement(value.Syntax, $"0x{(1 << (lanes / part.Ratio)) - 1:X}"));
        return true;
    }
}
