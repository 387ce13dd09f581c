return await Headroom.Tool.Commands.Cli.RunAsync(args);
