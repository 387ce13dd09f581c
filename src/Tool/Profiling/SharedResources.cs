using System.Text.RegularExpressions;

namespace Headroom.Tool.Profiling;

/// <summary>Tells from the framework methods that a workload ran whether two runs of it could clash.</summary>
internal sealed partial class SharedResources
{
    private string? _used;
    private bool _opensHandle;
    private bool _readsTimeZone;

    /// <summary>What the workload uses, or null. For <c>DateTime.Now</c>, the runtime itself opens a file.</summary>
    public string? Used => _used ?? (_opensHandle && !_readsTimeZone ? "files" : null);

    public void Add(string method)
    {
        _opensHandle |= OpensHandle().IsMatch(method);
        _readsTimeZone |= method.StartsWith("System.TimeZoneInfo.GetLocalTimeZone", StringComparison.Ordinal);
        if (_used is null && Entrances().Match(method) is { Success: true } match)
        {
            _used = match.Groups.Values.Last(group => group.Success).Name;
        }
    }

    [GeneratedRegex(@"^Microsoft\.Win32\.SafeHandles\.SafeFileHandle\.(?:Open|CreateFile)")]
    private static partial Regex OpensHandle();

    [GeneratedRegex(
        """
        ^(?:(?<files>
            System\.IO\.Strategies\.\w+Strategy\.
          | System\.IO\.RandomAccess\.(?:Write|Set)
          | System\.IO\.File\.(?:Write|Append)
          | System\.IO\.(?:FileSystem|File|Directory|Path)\.(?:Create|Delete|Remove|Move|Copy|Replace|GetTemp)
          | System\.IO\.MemoryMappedFiles\.
          | Microsoft\.Win32\.RegistryKey\.(?:Set|Create|Delete))
        | (?<sockets>System\.Net\.(?:Sockets|Quic|HttpListener)|System\.IO\.(?:Pipes|Ports)\.)
        | (?<processes>System\.Diagnostics\.Process\.Start)
        | (?<locks>System\.Threading\.(?:Mutex\.|\w+\.(?:Try)?OpenExisting))
        | (?<databases>System\.Data\.Common\.DbConnection\.))
        """,
        RegexOptions.IgnorePatternWhitespace)]
    private static partial Regex Entrances();
}
