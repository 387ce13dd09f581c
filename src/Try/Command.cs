namespace Headroom.Try;

/// <summary>The command behind <c>try.cs</c>: build, list, fix, rebuild.</summary>
public static class Command
{
    /// <summary>One fix can uncover another rule's site, but chains are short.</summary>
    private const int MostPasses = 6;

    public static int Run(string[] arguments, string repository)
    {
        var scratch = Directory.CreateTempSubdirectory("headroom-");
        var interrupt = new CancellationTokenSource();
        Console.CancelKeyPress += (_, press) =>
        {
            press.Cancel = true;
            interrupt.Cancel();
        };
        try
        {
            return Run(Options.Parse(arguments), repository, scratch.FullName, interrupt.Token);
        }
        catch (Exception problem) when (problem is TryException or OperationCanceledException or IOException or UnauthorizedAccessException)
        {
            Console.Error.WriteLine(problem is OperationCanceledException ? "Interrupted." : problem.Message);
            return 1;
        }
        finally
        {
            Delete(scratch);
        }
    }

    private static int Run(Options options, string repository, string scratch, CancellationToken cancellation)
    {
        if (options.Help)
        {
            Console.WriteLine(Options.Usage);
            return 0;
        }

        var target = Target.Find(options.Path ?? CopySample(repository, scratch));
        var injection = new Injection(Path.Combine(scratch, "analyzers"), target, options.Generated, cancellation);
        Report.Step("Building Headroom", () => injection.Prepare(repository));
        var findings = Build("Analysing", "does not build, so nothing was changed.");
        Report.Findings(findings, target);
        if (options.Fix || options.Path is null)
        {
            var original = new Snapshot(injection.Sources);
            var left = Fix(findings, original);
            Report.Changes(findings, left, original.Changed(), target);
            findings = left;
            if (options.Path is null)
            {
                Report.Diffs(original, target);
            }
        }
        else if (findings.Any(finding => !finding.NeedsReview))
        {
            Console.WriteLine("Add --fix to apply the fixes that are proven safe.");
        }

        return options.Check && findings.Any(finding => finding.IsWarning) ? 2 : 0;

        List<Finding> Build(string title, string failure)
        {
            List<Finding> found = [];
            Report.Step($"{title} {(target.Files is [var file] ? target.Relative(file) : $"{target.Files.Length} projects")}", () => found = injection.Build(failure));
            return found.FindAll(finding => options.Includes(finding.Rule));
        }

        List<Finding> Fix(List<Finding> left, Snapshot original)
        {
            try
            {
                for (int pass = 1; pass <= MostPasses; pass++)
                {
                    string[] rules = [.. left.Where(finding => finding is { NeedsReview: false, Path: not null }).Select(finding => finding.Rule).Distinct().Order()];
                    var previous = new Snapshot(injection.Sources);
                    if (rules.Length > 0)
                    {
                        Report.Step($"Fixing with dotnet format, pass {pass}", () => injection.Format(rules));
                    }

                    if (previous.Changed().Count == 0)
                    {
                        break;
                    }

                    left = Build("Rebuilding", "does not build with the fixes.");
                }

                return left;
            }
            catch
            {
                original.Restore();
                Console.Error.WriteLine("The files were put back as they were.");
                throw;
            }
        }
    }

    private static string CopySample(string repository, string scratch)
    {
        string copy = Directory.CreateDirectory(Path.Combine(scratch, "Sample")).FullName;
        foreach (string file in Directory.GetFiles(Path.Combine(repository, "tests", "Sample")))
        {
            File.Copy(file, Path.Combine(copy, Path.GetFileName(file)));
        }

        return copy;
    }

    private static void Delete(DirectoryInfo scratch)
    {
        try
        {
            scratch.Delete(recursive: true);
        }
        catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
        {
            // On Windows the compiler server may still hold the analyzers. They stay in the temporary folder.
        }
    }
}
