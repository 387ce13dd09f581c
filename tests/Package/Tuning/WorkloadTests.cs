using System.Diagnostics;
using Headroom.Package.Tests.Tool;
using Headroom.Tool;
using Headroom.Tool.Commands;
using Headroom.Tool.Profiling;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Package.Tests.Tuning;

public sealed class WorkloadTests(Feed feed) : IClassFixture<Feed>
{
    private const string Program = """
        switch (args[0])
        {
            case "input":
                _ = Console.ReadLine() ?? throw new EndOfStreamException("Nothing to read");
                break;
            case "hang":
                File.WriteAllText(args[1], $"{Environment.ProcessId}\n{AppContext.BaseDirectory}\n");
                Thread.Sleep(-1);
                break;
            case "leave":
                System.Diagnostics.Process.Start("dotnet", [typeof(Program).Assembly.Location, "hang", args[1]]);
                SpinWait.SpinUntil(() => new FileInfo(args[1]) is { Exists: true, Length: > 0 });
                break;
            case "lock":
                File.Create("lock").Dispose();
                break;
            case "socket":
                new System.Net.Sockets.TcpClient().Dispose();
                break;
            default:
                Console.WriteLine(Environment.GetEnvironmentVariable("GREETING") ?? throw new("No launch settings"));
                break;
        }
        """;

    private static readonly TimeSpan Long = TimeSpan.FromMinutes(2);

    [Fact]
    public async Task Each_kind_of_workload_is_recognised_and_none_runs_in_the_users_tree()
    {
        var folder = Project();
        folder.Write("Properties/launchSettings.json", """
            { "profiles": { "App": { "commandName": "Project", "environmentVariables": { "GREETING": "Hi" } } } }
            """);
        var request = new WorkloadRequest(Target.Find(folder.Folder), folder.Folder);
        using var program = await UserProgram.LoadAsync(request, new DirectProgress<string>(_ => { }), default);
        var copy = await program.CopyAsync(default);
        var launch = (await Workload.CreateAsync(program, copy, default)).In(copy);
        var runner = new Runner(program.Scratch, program.Assemblies);

        Assert.Matches("gets no input, ended with exit code .*Nothing to read", await ProblemAsync(Long, "input"));
        Assert.StartsWith("The workload did not end", await ProblemAsync(TimeSpan.FromSeconds(1), "hang", "id"));
        Assert.Null((await runner.RunAsync(launch with { Command = ["git", "--version"] }, Long, default)).Cost);

        Assert.Null((await runner.RunAsync(With("leave", folder["left"]), Long, default)).Failure);
        AssertEnds(int.Parse(folder.Read("left").Split('\n')[0]));

        Assert.Null(await SharedAsync("print"));
        Assert.Equal("files", await SharedAsync("lock"));
        Assert.Equal("sockets", await SharedAsync("socket"));
        Assert.False(File.Exists(folder["lock"]));

        Launch With(params string[] arguments) => launch with { Command = [.. launch.Command, .. arguments] };

        async Task<string> ProblemAsync(TimeSpan limit, params string[] arguments)
        {
            var run = await runner.RunAsync(With(arguments), limit, default);
            return Assert.Throws<UserException>(() => Fitness.RequireSuccess(run, limit)).Message;
        }

        async Task<string?> SharedAsync(string mode)
        {
            var (run, code) = await new Profiler(program).RunAsync(With(mode), copy, Long, default);
            Assert.Null(run.Failure);
            return code.Trace.SharedResource;
        }
    }

    [Fact]
    public void A_kill_ends_the_workload_and_the_next_run_clears_the_copies()
    {
        var folder = Project();
        using var tool = folder.StartHeadroom("tune", "--", "hang", feed.Source + "/started");
        var started = new FileInfo(feed.Source + "/started");
        SpinWait.SpinUntil(() => tool.HasExited || new FileInfo(started.FullName) is { Exists: true, Length: > 0 });
        tool.Kill();
        tool.WaitForExit();

        string[] workload = File.ReadAllLines(started.FullName);
        AssertEnds(int.Parse(workload[0]));
        new Headroom.Tool.Workspace.Scratch().Dispose();

        // Another test's run may be in the middle of clearing it.
        Assert.True(SpinWait.SpinUntil(() => !Directory.Exists(workload[1]), Long));
        Assert.Equal(Program, folder.Read("Program.cs"));
    }

    [Theory]
    [InlineData(0.2, 0.3, "too short")]
    [InlineData(0.9, 0.9, "too short")]
    [InlineData(0.1, 4.0, "mostly waits")]
    [InlineData(1.1, 1.1, null)]
    [InlineData(2.0, 30.0, null)]
    public void A_workload_needs_a_second_of_work(double working, double elapsed, string? problem)
    {
        var thrown = Record.Exception(() => Fitness.RequireEnoughWork(working, elapsed));
        Assert.Equal(problem is null, thrown is null);
        Assert.Contains(problem ?? "", thrown?.Message ?? "");
    }

    [Theory]
    [InlineData("""dotnet test "My Tests" --filter 'A|B' $HOME *""", "dotnet,test,My Tests,--filter,A|B,$HOME,*")]
    [InlineData("""C:\tools\load.exe --name="a b" ''""", @"C:\tools\load.exe,--name=a b,")]
    [InlineData("sh -c 'a && b'", "sh,-c,a && b")]
    public void A_command_is_split_but_not_expanded(string command, string words) =>
        Assert.Equal(words.Split(','), CommandLine.Parse(command, "--run"));

    [Theory]
    [InlineData("--run uses no shell", "tune", "--run", "make && make test")]
    [InlineData("--test needs a command", "tune", "--test", "echo 'open")]
    [InlineData("--budget takes a number", "tune", "--budget", "0")]
    [InlineData("--budget takes a number", "tune", "--budget", "NaN")]
    [InlineData("There is no option --fix", "tune", "--fix")]
    [InlineData("'input.txt' is one path too many", "tune", ".", "input.txt")]
    [InlineData("Choose one of", "tune", "--duet", "--no-duet")]
    [InlineData("There is no file none.nettrace", "profile", "--trace", "none.nettrace")]
    [InlineData("--trace runs nothing", "profile", "--trace", "Program.cs", "--", "x")]
    public async Task A_bad_option_gets_one_line(string message, params string[] arguments) =>
        Assert.StartsWith(message, (await Project().HeadroomAsync(arguments)).Problem());

    [UnixFact]
    public void A_copy_has_the_build_files_above_it_and_no_link_back_to_the_sources()
    {
        var folder = feed.Folder();
        string[] files =
            ["Directory.Build.props", "notes.txt", "App/App.csproj", "App/obj/x", "App/data/bin/x", "Out/A.cs"];
        Array.ForEach(files, file => folder.Write(file, file));
        File.CreateSymbolicLink(folder["App/B.cs"], "../Out/A.cs");
        File.CreateSymbolicLink(folder["App/broken"], "nowhere");
        Directory.CreateSymbolicLink(folder["App/Linked"], "../Out");
        Directory.CreateSymbolicLink(folder["App/loop"], ".");
        var copy = feed.Folder();

        var tree = new SourceTree(folder["App"], [folder["App/App.csproj"], folder["App/Linked/A.cs"]]);
        tree.CopyTo(copy.Folder, default);
        copy.Write("App/B.cs", "changed");
        copy.Write("App/loop/Linked/A.cs", "changed");

        Assert.Equal("Out/A.cs", folder.Read("Out/A.cs"));
        Assert.Equal([files[0], files[2], files[4]], files.Where(file => File.Exists(copy[file])));
    }

    private static void AssertEnds(int id) =>
        Assert.True(SpinWait.SpinUntil(() => !Process.GetProcesses().Any(p => p.Id == id && p.WorkingSet64 > 0), Long));

    private Scratch Project()
    {
        var folder = feed.Project(Programs.Exe, referencesPackage: false);
        folder.Write("Program.cs", Program);
        return folder;
    }
}
