namespace Headroom.Package.Tests;

/// <summary>A temporary folder with projects in it.</summary>
public sealed record Scratch(string Folder, string Host = "dotnet")
{
    public string this[string file] => Path.GetFullPath(file, Folder);

    public void Write(string file, string text)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(this[file])!);
        File.WriteAllText(this[file], text);
    }

    public string Read(string file) => File.ReadAllText(this[file]);

    public Result Dotnet(params string[] arguments) => Shell.Run(Folder, Host, arguments);

    public Result Build(params string[] arguments) => Dotnet(["build", "--no-incremental", .. arguments]);

    public string RunProgram() => Dotnet("run", "--no-build").Succeeded();

    public string Git(params string[] arguments)
    {
        string[] settings =
            ["user.name=Test", "user.email=test@example.org", "core.autocrlf=false", "commit.gpgsign=false"];
        return Shell.Run(Folder, "git", [.. settings.SelectMany(setting => new[] { "-c", setting }), .. arguments])
            .Succeeded();
    }

    public void Commit()
    {
        Git("init", "--quiet");
        Git("add", "--all");
        Git("commit", "--quiet", "--message", "Work");
    }
}
