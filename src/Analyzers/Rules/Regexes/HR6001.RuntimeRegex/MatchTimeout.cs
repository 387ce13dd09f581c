using System.Globalization;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A valid timeout that is a whole number of milliseconds at compile time.</summary>
/// <param name="Milliseconds">The timeout, or -1 for none. With a named constant, what to multiply it by.</param>
/// <param name="NamedConstant">The <c>Limit</c> in <c>TimeSpan.FromSeconds(Limit)</c>.</param>
internal sealed record MatchTimeout(int Milliseconds, IOperation? NamedConstant = null)
{
    public static MatchTimeout? Of(IOperation? argument)
    {
        var value = argument is null ? null : FixedValues.Source(argument);
        var member = value.Callee();
        if (member.Is(RegexCall.TypeName, "InfiniteMatchTimeout")
            || member.Is("System.Threading.Timeout", "InfiniteTimeSpan"))
        {
            return new(-1);
        }

        return member is IMethodSymbol method && method.ContainingType.Is("System.TimeSpan")
            && value is IObjectCreationOperation or IInvocationOperation { Instance: null }
                ? Sum([.. value.ChildOperations.OfType<IArgumentOperation>().Where(IsWritten)], method)
                : null;
    }

    private static bool IsWritten(IArgumentOperation part) => part.ArgumentKind != ArgumentKind.DefaultValue;

    private static MatchTimeout? Sum(List<IArgumentOperation> parts, IMethodSymbol method)
    {
        double total = parts.Sum(part => Amount(part.Value) * MillisecondsPerUnit(part, method));
        if (!IsWholeAndPositive(total))
        {
            return null;
        }

        if (!parts.Any(part => FixedValues.NamesConstant(part.Value)))
        {
            return new((int)total);
        }

        // The constant keeps its name, so it has to be an int that the attribute can scale.
        var constant = parts[0].Value.WithoutImplicitConversions();
        double unit = MillisecondsPerUnit(parts[0], method);
        return parts.Count == 1 && constant.Type?.SpecialType == SpecialType.System_Int32 && IsWholeAndPositive(unit)
            ? new((int)unit, constant)
            : null;
    }

    private static bool IsWholeAndPositive(double number) =>
        number is >= 1 and < int.MaxValue && number == Math.Floor(number);

    private static double Amount(IOperation value) =>
        value.ConstantValue.HasValue && FixedValues.Of(value) is IConvertible number and (int or long or double)
            ? number.ToDouble(CultureInfo.InvariantCulture)
            : double.NaN;

    private static double MillisecondsPerUnit(IArgumentOperation part, IMethodSymbol method)
    {
        string unit = part.Parameter!.Name == "value" ? method.Name.Replace("From", "") : part.Parameter.Name;
        return unit.ToLowerInvariant() switch
        {
            "days" => 86_400_000,
            "hours" => 3_600_000,
            "minutes" => 60_000,
            "seconds" => 1000,
            "milliseconds" => 1,
            "microseconds" => 0.001,
            _ => double.NaN,
        };
    }
}
