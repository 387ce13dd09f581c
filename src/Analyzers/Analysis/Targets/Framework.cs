using System.Globalization;

namespace Headroom.Analyzers.Analysis;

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
    public LanguageVersion DefaultLanguage => (Family, Version) switch
    {
        (FrameworkFamily.Core, >= 5) => (LanguageVersion)(((int)Version + 4) * 100),
        (FrameworkFamily.Core, >= 3) or (FrameworkFamily.Standard, >= 2.1) => LanguageVersion.CSharp8,
        _ => LanguageVersion.CSharp7_3,
    };

    /// <summary>Reads a name such as <c>net8.0-windows</c>, <c>netstandard2.0</c> or <c>net472</c>.</summary>
    public static Framework Parse(string name)
    {
        name = name.Split('-')[0];
        string prefix = new([.. name.TakeWhile(char.IsLetter)]);
        string number = name.Substring(prefix.Length);
        var family = prefix switch
        {
            "netstandard" => FrameworkFamily.Standard,
            "netcoreapp" => FrameworkFamily.Core,
            "net" => number.Contains('.') || number.Length == 1 || number.StartsWith("1", StringComparison.Ordinal) ? FrameworkFamily.Core : FrameworkFamily.Framework,
            _ => FrameworkFamily.Unknown,
        };
        if (family == FrameworkFamily.Framework && number.Length > 1)
        {
            number = number.Insert(1, ".");
        }

        return double.TryParse(number, NumberStyles.AllowDecimalPoint, CultureInfo.InvariantCulture, out double version) ? new(family, version) : default;
    }

    /// <summary>Whether the SDK defines a preprocessor symbol for this target, or null if the symbol is not one of the SDK's.</summary>
    public bool? Defines(string symbol)
    {
        const string OrGreater = "_OR_GREATER";
        if (Family == FrameworkFamily.Unknown)
        {
            return null;
        }

        switch (symbol)
        {
            case "NET": return Family == FrameworkFamily.Core && Version >= 5;
            case "NETCOREAPP": return Family == FrameworkFamily.Core;
            case "NETSTANDARD": return Family == FrameworkFamily.Standard;
            case "NETFRAMEWORK": return Family == FrameworkFamily.Framework;
        }

        bool orGreater = symbol.EndsWith(OrGreater, StringComparison.Ordinal);
        var named = Parse(symbol.Replace(OrGreater, "").Replace('_', '.').ToLowerInvariant());
        return named.Family == FrameworkFamily.Unknown ? null : orGreater ? named.Family == Family && Version >= named.Version : named == this;
    }
}
