using System.Diagnostics;
using System.Text;
using Headroom.Tool.Reports;
using Headroom.Tool.Workspace;
using Spectre.Console;

namespace Headroom.Tool.Commands;

/// <summary>Where a command runs, and where its output goes.</summary>
/// <param name="Output">Takes bytes, as a patch has those of its files.</param>
internal sealed record Terminal(string Folder, Stream Output, TextWriter Errors)
{
    private static readonly TimeSpan LogInterval = TimeSpan.FromSeconds(10);
    private static readonly TimeSpan SpinnerInterval = TimeSpan.FromMilliseconds(200);

    public bool ShowsOutput { get; init; }

    public bool ShowsErrors { get; init; }

    /// <summary>Writes to <see cref="Output"/>.</summary>
    public TextWriter Text { get; } = new StreamWriter(Output, new UTF8Encoding(false)) { AutoFlush = true };

    public IAnsiConsole OutputConsole => ConsoleOn(Text, ShowsOutput);

    public IAnsiConsole ErrorConsole => ConsoleOn(Errors, ShowsErrors);

    public static Terminal OfProcess()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        return new(Environment.CurrentDirectory, Console.OpenStandardOutput(), Console.Error)
        {
            ShowsOutput = !Console.IsOutputRedirected,
            ShowsErrors = !Console.IsErrorRedirected,
        };
    }

    /// <summary>Paths in reports start from the current folder, unless the target lies outside it.</summary>
    public string RootFor(Target target) =>
        target.Folder.IsIn(Folder) ? Folder : ChangedLines.RepositoryOf(target.Folder) ?? target.Folder;

    /// <summary>Shows a spinner on a terminal. A log gets a line now and then, and none if the work is short.</summary>
    /// <param name="describe">Adds to the current step what changes while it runs.</param>
    public async Task<T> WithProgressAsync<T>(
        Func<IProgress<string>, Task<T>> work, Func<string, string>? describe = null)
    {
        var clock = Stopwatch.StartNew();
        string current = "Starting";
        return ShowsErrors
            ? await ErrorConsole.Status().StartAsync(current, status =>
                ShowAsync(text => status.Status(Markup.Escape(text)), SpinnerInterval))
            : await ShowAsync(text => Errors.WriteLine($"{clock.Elapsed:mm\\:ss} {text}"), LogInterval);

        async Task<T> ShowAsync(Action<string> show, TimeSpan interval)
        {
            await using var timer = new Timer(
                _ => show(Words.OneLine(describe?.Invoke(current) ?? current)), null, interval, interval);
            return await work(new DirectProgress<string>(step => current = step));
        }
    }

    private static IAnsiConsole ConsoleOn(TextWriter writer, bool isShown) => AnsiConsole.Create(new()
    {
        Out = new AnsiConsoleOutput(writer),
        Ansi = isShown ? AnsiSupport.Detect : AnsiSupport.No,
        ColorSystem = isShown ? ColorSystemSupport.Detect : ColorSystemSupport.NoColors,
        Interactive = isShown ? InteractionSupport.Yes : InteractionSupport.No,

        // Spectre would turn colour on in CI.
        Enrichment = { UseDefaultEnrichers = false },
    });
}
