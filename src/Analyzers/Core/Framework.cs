using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Core;

internal enum FrameworkFamily
{
    Unknown,
    Core,
    Standard,
    Framework,
}

/// <summary>A target framework, as far as its name tells. .NET Framework 4.7.2 has the version 4.72.</summary>
internal readonly record struct Framework(FrameworkFamily Family, double Version)
{
    private static readonly Regex Name = new(@"^\.?(?<family>[a-z]+?)v?(?<number>\d{1,4}(\.\d{1,4})*)(-|$)");

    private static readonly Regex Symbol =
        new(@"^(?<name>NET[1-4]\d\d?|NET(STANDARD|COREAPP)?\d+_\d)(?<orGreater>_OR_GREATER)?$");

    public LanguageVersion DefaultLanguage => (Family, Version) switch
    {
        (FrameworkFamily.Core, >= 5) => (LanguageVersion)(((int)Version + 4) * 100),
        (FrameworkFamily.Core, >= 3) or (FrameworkFamily.Standard, >= 2.1) => LanguageVersion.CSharp8,
        _ => LanguageVersion.CSharp7_3,
    };

    /// <summary>Reads a name as NuGet does: <c>net8.0-windows</c>, <c>netstandard20</c>, <c>net4.7.2</c>.</summary>
    public static Framework Parse(string name)
    {
        var parts = Name.Match(name.Trim().ToLowerInvariant());
        if (!parts.Success)
        {
            return default;
        }

        // With no dot, each digit is a part of the version: net50 is .NET 5, and net10 is .NET Framework 1.0.
        string number = parts.Groups["number"].Value;
        int majorLength = Math.Max(number.IndexOf('.'), 1);
        double version = double.Parse(
            number.Replace(".", "").Insert(majorLength, "."), CultureInfo.InvariantCulture);
        return parts.Groups["family"].Value switch
        {
            "netstandard" => new(FrameworkFamily.Standard, version),
            "netcoreapp" => new(FrameworkFamily.Core, version),
            "net" when version >= 5 => new(FrameworkFamily.Core, version),
            "net" or "netframework" => new(FrameworkFamily.Framework, version),
            _ => default,
        };
    }

    /// <summary>Whether the SDK defines a symbol for this target, or null if it is not one of the SDK's.</summary>
    public bool? Defines(string symbol) => symbol switch
    {
        _ when Family == FrameworkFamily.Unknown => null,
        "NET" => Family == FrameworkFamily.Core && Version >= 5,
        "NETCOREAPP" => Family == FrameworkFamily.Core,
        "NETSTANDARD" => Family == FrameworkFamily.Standard,
        "NETFRAMEWORK" => Family == FrameworkFamily.Framework,
        _ => DefinesVersioned(symbol),
    };

    private bool? DefinesVersioned(string symbol)
    {
        var parts = Symbol.Match(symbol);
        if (!parts.Success)
        {
            return null;
        }

        var named = Parse(parts.Groups["name"].Value.Replace('_', '.'));
        return parts.Groups["orGreater"].Success ? named.Family == Family && Version >= named.Version : named == this;
    }
}
