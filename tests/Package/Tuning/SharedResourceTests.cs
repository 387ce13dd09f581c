using Headroom.Tool.Profiling;

namespace Headroom.Package.Tests.Tuning;

public sealed class SharedResourceTests
{
    private const string Open = "Microsoft.Win32.SafeHandles.SafeFileHandle.Open";
    private const string LocalTime = "System.TimeZoneInfo.GetLocalTimeZoneCore";

    [Theory]
    [InlineData(null, "System.Console.WriteLine")]
    [InlineData(null, Open, LocalTime, "System.IO.Strategies.FileStreamHelpers.ValidateArguments")]
    [InlineData("files", Open)]
    [InlineData("files", Open, LocalTime, "System.IO.Strategies.OSFileStreamStrategy..ctor")]
    [InlineData("files", Open, LocalTime, "System.IO.RandomAccess.WriteAtOffset")]
    [InlineData("sockets", "System.Net.Sockets.Socket.Bind", Open)]
    [InlineData("locks", "System.Threading.Mutex..ctor")]
    public void Only_the_programs_own_resources_rule_a_duet_out(string? expected, params string[] methods)
    {
        var resources = new SharedResources();
        Array.ForEach(methods, resources.Add);
        Assert.Equal(expected, resources.Used);
    }
}
