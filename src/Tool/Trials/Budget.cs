namespace Headroom.Tool.Trials;

/// <summary>The time that a command may take, counted from now.</summary>
internal sealed class Budget(TimeSpan total, TimeProvider clock, CancellationToken interrupt)
{
    private readonly long _start = clock.GetTimestamp();

    public TimeSpan Total => total;

    public TimeSpan Left => total - clock.GetElapsedTime(_start);

    /// <summary>Runs some work, and stops it when only a reserve of the budget is left.</summary>
    /// <returns>Whether it ran to its end.</returns>
    public async Task<bool> TryAsync(TimeSpan reserve, Func<CancellationToken, Task> work)
    {
        if (Left <= reserve)
        {
            return false;
        }

        using var timer = new CancellationTokenSource((Left - reserve).Duration(), clock);
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(timer.Token, interrupt);
        try
        {
            await work(stop.Token);
            return true;
        }
        catch (OperationCanceledException) when (!interrupt.IsCancellationRequested)
        {
            return false;
        }
    }

    /// <summary>Adds the time left to each step.</summary>
    public string Describe(string step) => $"{step} ({Math.Max((int)Left.TotalMinutes, 0)}:{Left:ss} left)";
}
