using System.Diagnostics;
using System.Runtime.Versioning;
using System.Text;
using Headroom.Tool;
using Headroom.Tool.Commands;
using Headroom.Tool.Workspace;

namespace Headroom.Package.Tests.Tool;

[UnsupportedOSPlatform("windows")]
public sealed class UserFileTests(Feed feed) : IClassFixture<Feed>
{
    private const UnixFileMode Private = UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute;

    [UnixFact]
    public async Task Each_file_keeps_its_form_and_no_edit_of_the_users_is_lost()
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        Array.ForEach(["Plain", "Locked", "Edited", "Hidden"], name => project.Write($"{name}.cs", Tools.Lookup(name)));
        project.Write("Real.txt", Tools.Lookup("Linked"));
        File.CreateSymbolicLink(project["Linked.cs"], "Real.txt");
        File.SetUnixFileMode(project["Locked.cs"], UnixFileMode.UserRead);
        File.SetUnixFileMode(project["Hidden.cs"], Private);
        File.WriteAllBytes(project["Marked.cs"], Bytes(Encoding.UTF8, Tools.Lookup("Marked")));
        File.WriteAllBytes(project["Wide.cs"], Bytes(Encoding.Unicode, Tools.Lookup("Wide")));
        File.WriteAllBytes(project["Latin.cs"], Bytes(Encoding.Latin1, Tools.Lookup("Latin")));
        var user = new DirectProgress<string>(step =>
        {
            if (step.StartsWith("Checking"))
            {
                project.Write("Edited.cs", "An hour of work");
            }
        });

        var request = new FixRequest(Target.Find(project.Folder)) { Fixes = true, Writes = true };
        var report = await new Fixer(request, user, default).RunAsync(project.Folder);

        string plain = project.Read("Plain.cs");
        Assert.Contains("TryGetValue", plain);
        Assert.Equal(Bytes(Encoding.UTF8, plain.Replace("Plain", "Marked")), File.ReadAllBytes(project["Marked.cs"]));
        Assert.Equal(Bytes(Encoding.Unicode, plain.Replace("Plain", "Wide")), File.ReadAllBytes(project["Wide.cs"]));
        Assert.Equal(Bytes(Encoding.Latin1, Tools.Lookup("Latin")), File.ReadAllBytes(project["Latin.cs"]));
        Assert.Equal(plain.Replace("Plain", "Linked"), project.Read("Real.txt"));
        Assert.Equal("Real.txt", new FileInfo(project["Linked.cs"]).LinkTarget);
        Assert.Equal(plain.Replace("Plain", "Hidden"), project.Read("Hidden.cs"));
        Assert.Equal(Private, File.GetUnixFileMode(project["Hidden.cs"]));
        Assert.Equal(Tools.Lookup("Locked"), project.Read("Locked.cs"));
        Assert.Equal("An hour of work", project.Read("Edited.cs"));
        Assert.Contains("Skipped Edited.cs: it was changed while the fixes were being worked out.", report.Omissions);
        Assert.Contains("Skipped Locked.cs: it is read-only.", report.Omissions);
        Assert.Empty(Directory.GetFiles(project.Folder, "*.headroom"));

        static byte[] Bytes(Encoding encoding, string text) =>
            [.. encoding.GetPreamble(), .. encoding.GetBytes(text.ReplaceLineEndings("\r\n"))];
    }

    [Fact]
    public void No_file_is_written_if_one_was_saved_at_the_last_moment_or_cannot_be_written()
    {
        var folder = feed.Folder();
        folder.Write("A.cs", "old");
        folder.Write("B.cs", "saved");
        FileChange Change(string file) => new(folder[file], [.. "old"u8], [.. "new"u8]);

        Assert.False(SourceWriter.TryWrite([Change("A.cs"), Change("B.cs")], default));
        Assert.Throws<UserException>(() => SourceWriter.TryWrite([Change("A.cs"), Change("gone/C.cs")], default));

        Assert.Equal(["old", "saved"], Directory.GetFiles(folder.Folder).Order().Select(File.ReadAllText));
    }

    /// <summary>A limit on file sizes fails a write half-way, as a full disk does, and needs no root.</summary>
    [UnixFact]
    public void A_disk_that_fills_up_changes_no_file()
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        string large = $"{Tools.Lookup("Large")}\n/*{new string(' ', 5_000_000)}*/";
        project.Write("A.cs", Tools.Lookup("A"));
        project.Write("Large.cs", large);

        // The runtime would map its code through a large file.
        const string Limited = "trap '' XFSZ; ulimit -f 2000; DOTNET_EnableWriteXorExecute=0 exec dotnet \"$0\" --fix";
        var result = Shell.Run(project.Folder, "sh", "-c", Limited, Tools.Assembly);

        Assert.Contains("so no file was changed", result.Problem());
        Assert.Equal((Tools.Lookup("A"), large), (project.Read("A.cs"), project.Read("Large.cs")));
        Assert.Empty(Directory.GetFiles(project.Folder, "*.headroom"));
    }

    [UnixFact]
    public Task Ctrl_C_leaves_no_process_behind() => AssertStopsAsync("INT", during: "Restore");

    [UnixFact]
    public Task A_closed_terminal_leaves_no_process_behind() => AssertStopsAsync("HUP", during: "CoreCompile");

    [UnixFact]
    public Task A_kill_during_the_restore_leaves_no_process_behind() => AssertStopsAsync("KILL", during: "Restore");

    [UnixFact]
    public Task A_kill_during_the_load_leaves_no_process_behind() => AssertStopsAsync("KILL", during: "CoreCompile");

    [UnixFact]
    public async Task A_kill_among_the_writes_leaves_each_file_whole_and_the_next_run_finishes()
    {
        var project = feed.Project(Tools.Net10, referencesPackage: false);
        string[] names = [.. Enumerable.Range(0, 100).Select(number => $"C{number}")];
        Array.ForEach(names, name => project.Write($"{name}.cs", Tools.Lookup(name)));
        using var watcher = new FileSystemWatcher(project.Folder, "*.headroom") { EnableRaisingEvents = true };
        using var tool = project.StartHeadroom("--fix");
        watcher.Created += (_, _) => tool.Kill();
        Shell.Finish(tool);
        watcher.EnableRaisingEvents = false;
        string[] left = [.. names.Select(name => project.Read($"{name}.cs"))];

        (await project.HeadroomAsync("--fix", "--check")).Succeeded();

        Assert.All(names.Zip(left), file =>
            Assert.Contains(file.Second, new[] { Tools.Lookup(file.First), project.Read($"{file.First}.cs") }));
        Assert.Empty(Directory.GetFiles(project.Folder, "*.headroom"));
    }

    private static async Task UntilAsync(Func<bool> isDone, string what)
    {
        for (var clock = Stopwatch.StartNew(); !isDone(); await Task.Delay(50))
        {
            Assert.True(clock.Elapsed < TimeSpan.FromSeconds(100), $"Waited in vain for {what}.");
        }
    }

    /// <summary>The project stalls in a target, and notes the id of the MSBuild process that runs it.</summary>
    private async Task AssertStopsAsync(string signal, string during)
    {
        // The workspace's own MSBuild process cannot be guarded. It ends when it has loaded the project.
        int seconds = during == "Restore" ? 200 : 2;
        var project = feed.Project(Tools.Net10, referencesPackage: false, $"""
            <Target Name="Stall" BeforeTargets="{during}">
              <Exec Command="echo $PPID > id; mv id stalled; exec sleep {seconds}" />
            </Target>
            """);
        project.Write("A.cs", Tools.Lookup("A"));
        using var tool = project.StartHeadroom("--fix");
        await UntilAsync(() => File.Exists(project["stalled"]), "the project to stall");

        Shell.Run(project.Folder, "sh", "-c", $"kill -{signal} {tool.Id}").Succeeded();

        await UntilAsync(() => tool.HasExited && !IsRunning(project.Read("stalled").Trim()), "the processes to end");
        Assert.Equal(Tools.Lookup("A"), project.Read("A.cs"));
        Assert.True(signal == "KILL" || Shell.Finish(tool).Problem() == "Interrupted.");

        bool IsRunning(string id) =>
            Shell.Run(project.Folder, "ps", "-o", "stat=", "-p", id).Output.Trim() is [not 'Z', ..];
    }
}
