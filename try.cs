// Runs the headroom command from a clone. For help: dotnet run try.cs -- --help
#:project src/Tool/Headroom.Tool.csproj
#:property PublishAot=false
#:property TieredPGO=false
#:property ConcurrentGarbageCollection=false

string clone = (string)AppContext.GetData("EntryPointFileDirectoryPath")!;
return await Headroom.Tool.Commands.Cli.RunAsync(args, samples: Path.Combine(clone, "tests"));
