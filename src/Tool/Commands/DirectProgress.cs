namespace Headroom.Tool.Commands;

/// <summary>Reports at once. <see cref="Progress{T}"/> would report on other threads, out of order.</summary>
internal sealed class DirectProgress<T>(Action<T> report) : IProgress<T>
{
    public void Report(T value) => report(value);
}
