using Headroom.Analyzers.Rules.Runtime;

namespace Headroom.CodeFixes.Rules.Runtime;

/// <summary>Names cached options after what they do, since methods may share them, and then after the method.</summary>
internal static class JsonOptionsNames
{
    public static IEnumerable<string> For(JsonOptionsPerCall found)
    {
        var settings = found.MovedCode.OfType<IMemberReferenceOperation>().ToList();
        string summary = string.Concat(settings.Select(WordFor).OfType<string>().Distinct().Take(2));
        string? member = HomeEdits.MemberAround(found.Creation.Syntax);
        var details = settings.OfType<IPropertyReferenceOperation>().Select(setting => setting.Property.Name);
        string?[] stems = [summary, member, member + summary, .. details.Select(detail => summary + detail)];
        return stems.Select(stem => $"{stem}JsonOptions");
    }

    private static string? WordFor(IMemberReferenceOperation setting)
    {
        bool isOn = (setting.Parent as ISimpleAssignmentOperation)?.Value.ConstantValue.Value is not false;
        return setting.Member.Name switch
        {
            "WriteIndented" => isOn ? "Indented" : "Compact",
            "PropertyNameCaseInsensitive" when isOn => "CaseInsensitive",
            "AllowTrailingCommas" when isOn => "Lenient",
            "Web" or "CamelCase" => setting.Member.Name,
            "SnakeCaseLower" or "SnakeCaseUpper" => "SnakeCase",
            _ => null,
        };
    }
}
