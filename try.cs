// Tries Headroom on a project without editing it. For help: dotnet run try.cs -- --help
#:project src/Try/Headroom.Try.csproj
#:property PublishAot=false

return Headroom.Try.Command.Run(args, repository: (string)AppContext.GetData("EntryPointFileDirectoryPath")!);
