namespace Headroom.Package.Tests;

public sealed record Scratch(string Folder, string Host = "dotnet")
{
    public string this[string file] => Path.Combine(Folder, file);

    public void Write(string file, string text) => File.WriteAllText(this[file], text);

    public string Read(string file) => File.ReadAllText(this[file]);

    public Result Dotnet(params string[] arguments) => Shell.Run(Folder, Host, arguments);

    public Result Build(params string[] arguments) => Dotnet(["build", "--no-incremental", .. arguments]);

    public string RunProgram() => Dotnet("run", "--no-build").Succeeded();
}
