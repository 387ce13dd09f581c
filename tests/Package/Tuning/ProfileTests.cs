using System.Text.RegularExpressions;
using Headroom.Analyzers.Core;
using Headroom.Package.Tests.Tool;
using Headroom.Tool.Profiling;

namespace Headroom.Package.Tests.Tuning;

public sealed class ProfileTests(Feed feed) : IClassFixture<Feed>
{
    /// <summary>It works for a fixed time, so that any machine gives enough samples.</summary>
    private const string Program = """
        new Thread(Idle.Wait) { IsBackground = true }.Start();
        Text.Cold('a');
        for (var clock = System.Diagnostics.Stopwatch.StartNew(); clock.ElapsedMilliseconds < 2500;)
        {
            _ = args[0] == "letters" ? Text.Letters(new string('x', 50_000)) : await Work<string>.SumAsync();
        }

        static class Idle
        {
            public static void Wait() => Thread.Sleep(-1);
        }

        static class Work<T>
        {
            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            public static async Task<int> SumAsync()
            {
                await Task.CompletedTask;
                return Enumerable.Range(0, 50_000).Sum(number => $"{number}".Length);
            }
        }
        """;

    private const string Text = """
        using System.Runtime.CompilerServices;

        public static class Text
        {
            [MethodImpl(MethodImplOptions.NoInlining)]
            public static int Letters(string text)
            {
                int count = 0;
                foreach (char c in text)
                {
                    count += IsLetter(c) ? 1 : 0;
                }

                return count;
            }

            public static bool Cold(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');

            private static bool IsLetter(char c) => (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        }
        """;

    [Fact]
    public async Task Workloads_add_up_to_a_profile_that_makes_the_package_warn_in_hot_code_only()
    {
        var folder = feed.AppAndLibrary(Tools.Net10, referencesPackage: true);
        folder.Write("App/Program.cs", Program);
        folder.Write("Lib/Text.cs", Text);

        string letters = (await folder.HeadroomAsync("profile", "App", "--", "letters")).Succeeded();
        Assert.Matches(@"HR3002 +proven +Text\.IsLetter +Lib/Text\.cs\(19,", letters);
        Assert.DoesNotMatch("Cold|Idle", letters);

        // A trace from elsewhere, of a Debug build.
        folder.Dotnet("build", "App").Succeeded();
        string[] tracing =
        [
            "DOTNET_EnableEventPipe=1", $"DOTNET_EventPipeOutputPath={folder["sum.nettrace"]}",
            $"DOTNET_EventPipeConfig={Profiler.Providers}",
        ];
        var options = tracing.SelectMany(variable => new[] { "--environment", variable });
        folder.Dotnet(["run", "--project", "App", "--no-build", .. options, "--", "sum"]).Succeeded();
        string sum = (await folder.HeadroomAsync("profile", "App", "--trace", "sum.nettrace")).Succeeded();
        Assert.Matches(@"no finding\n.*\n.* Work\.SumAsync ", sum.ReplaceLineEndings("\n"));

        string stored = folder.Read("App/headroom.profile");
        Assert.Equal(stored, ProfileFile.Parse(stored)!.ToString());
        Assert.Matches(@"(?s)hot M:Text\.Letters.*hot M:Work`1\.SumAsync", stored);
        Assert.DoesNotMatch(@"[/\\]", stored);

        folder.Write("Lib/Text.cs", $"// Every line has moved.\n{Text}");
        var warnings = Regex.Matches(folder.Build("App").Succeeded(), @"Text\.cs\((\d+),.*warning HR3002.*\[hot: ");
        Assert.Equal(["20"], warnings.Select(warning => warning.Groups[1].Value).Distinct());
        folder.Dotnet("format", "analyzers", "Lib/Lib.csproj", "--no-restore").Succeeded();
        Assert.Contains("IsLetter(char c) => char.IsAsciiLetter(c);", folder.Read("Lib/Text.cs"));
        Assert.Contains("Cold(char c) => (c >= 'a'", folder.Read("Lib/Text.cs"));
    }

    [Fact]
    public void Losses_are_noted_only_in_a_profile_that_exists()
    {
        var folder = feed.Folder();
        var store = new ProfileStore(folder.Folder);
        Loss[] losses = [new("App", "M:Text.Skip", "HR4003")];
        store.AddLosses(losses);
        Assert.Empty(Directory.GetFiles(folder.Folder));

        folder.Write(ProfileFile.Name, "headroom profile 1\ncovers App-1 App\n");
        store.AddLosses(losses);
        store.AddLosses(losses);
        Assert.Equal(
            "headroom profile 1\ncovers App-1 App\nlost M:Text.Skip HR4003 App\n", folder.Read(ProfileFile.Name));
    }

    [Fact]
    public async Task A_newer_profile_is_not_overwritten()
    {
        var folder = feed.Project(Programs.Exe, referencesPackage: false);
        folder.Write(ProfileFile.Name, "headroom profile 2\nmore\n");
        Assert.StartsWith("A newer Headroom wrote", (await folder.HeadroomAsync("profile")).Problem());
        Assert.Equal("headroom profile 2\nmore\n", folder.Read(ProfileFile.Name));
    }
}
